"""How a try begins, can end, is traced and is measured."""

from learners.training.maze.loop import MazeLoop, MazeRecord
from learners.training.maze.shifting import ShiftingJudge
from learners.training.task import RETURN, VETOES, Measure, NamedOutcome, Panel, Task
from sim.maze.coding import MazeCoding
from sim.maze.layout import MazeScenario
from sim.maze.shifting import ROOMS, benchmark
from sim.maze.world import MazeWorld
from sim.words import Noun

PAPER_MAZES = ("simple", "switch", "nested")


class MazeTask(Task[MazeScenario, MazeLoop]):
    loop_type = MazeLoop
    outcomes = {
        "exit": NamedOutcome("success", Noun("exit")),
        "dead_end": NamedOutcome("failure", Noun("dead end")),
        "lost": NamedOutcome("timeout", Noun("lost", "lost")),
    }
    episode = Noun("try", "tries")
    # A benchmark's failed tries come with adoption, since they alone would punish exploring.
    measures = (
        Measure(
            "failed_tries",
            "failed tries",
            lambda whole, last: whole.ended["failure"] + whole.ended["timeout"],
            whole=True,
            bound=("search_limit", "search limit"),
        ),
        Measure("exit_rate", "exits, {last}", lambda whole, last: last.share("success"), share=True),
        Measure(
            "steps",
            "steps to an exit, {last}",
            lambda whole, last: last.steps,
            bound=("limit", "shortest route"),
        ),
        Measure("adopted", "adopts the nearer exit", share=True),
        VETOES,
    )
    panels = (
        Panel("Failed tries", ("failure", "timeout")),
        Panel("Steps to an exit", ("success",), "steps"),
        RETURN,
    )
    episode_seconds = 2e-4

    def begin(self, scenario: MazeScenario, agent: str, seed: int) -> MazeLoop:
        return MazeLoop.begin(MazeWorld.begin(scenario), agent, seed, MazeCoding(scenario.maze.grid.width))

    def default_agent(self, scenario_name: str) -> str:
        return "adaptive" if scenario_name in PAPER_MAZES else "scout"

    def trace(self, record: MazeRecord) -> dict[str, object] | None:
        if (turn := record.decision) is None:
            return None
        return {
            "step": turn.number,
            "junction": turn.junction.cell,
            "before": turn.before,
            "proposed": turn.proposal.action,
            "way": turn.way,
            "reached": record.reached,
            "after": turn.after,
        }

    def fewest_steps(
        self, scenario: MazeScenario, seed: int, episodes: range, changed: MazeLoop | None
    ) -> list[int | None]:
        if changed:
            return [changed.world.maze.shortest]
        world, routes = MazeWorld.begin(scenario), []
        while world.episode < episodes.stop:
            if world.episode in episodes:
                routes.append(world.maze.shortest)
            world.next_episode()
        return routes

    def judge(self, scenario_name: str, seed: int) -> ShiftingJudge | None:
        sizes = (junctions for junctions in ROOMS if scenario_name == f"shifting-{junctions}")
        return next((ShiftingJudge(benchmark(junctions, seed)) for junctions in sizes), None)
