"""How an episode on the grid begins, can end, is traced and is measured."""

from math import isfinite

from learners.training.grid.loop import GridLoop, MoveRecord, SweepRecord
from learners.training.history import KINDS, Episode
from learners.training.task import RETURN, VETOES, Measure, NamedOutcome, Panel, Scores, Task
from sim.grid.board import Board, GridScenario
from sim.grid.coding import GridCoding
from sim.grid.world import GridWorld
from sim.words import Noun


class BestReturn:
    """The optimal value of the start, where it is a plain return and holds for all of the last episodes."""

    def __init__(self) -> None:
        self._boards: list[tuple[int, Board]] = []
        """Each with the first episode that is known to be played on it."""

    def note(self, loop: GridLoop, number: int, episode: Episode) -> None:
        if not self._boards or loop.world.board is not self._boards[-1][1]:
            self._boards = [*self._boards[-1:], (number + 1, loop.world.board)]

    def scores(self, episodes: int) -> Scores:
        from sim.grid.solver import best

        played = [(first, board) for first, board in self._boards if first < episodes]
        if not played or 3 * played[-1][0] > 2 * episodes or played[-1][1].gamma != 1:
            return {}
        value = best(played[-1][1])
        return {"best": value} if isfinite(value) else {}


class GridTask(Task[GridScenario, GridLoop]):
    loop_type = GridLoop
    outcomes = {
        "goal": NamedOutcome("success", Noun("goal")),
        "fall": NamedOutcome("failure", Noun("fall")),
        "stall": NamedOutcome("timeout", Noun("stall")),
    }
    measures = (
        Measure(
            "return",
            "return, {last}",
            lambda whole, last: last.total_reward,
            bound=("best", "the best possible"),
            signed=True,
        ),
        Measure("failures", "falls", lambda whole, last: whole.failures, whole=True),
        Measure("goal_rate", "goals, {last}", lambda whole, last: last.share("success"), share=True),
        Measure("stall_rate", "stalls", lambda whole, last: whole.share("timeout"), share=True),
        Measure("steps", "steps to a goal, {last}", lambda whole, last: last.steps),
        VETOES,
    )
    panels = (
        RETURN,
        Panel("Falls in an episode", KINDS, "failures"),
        Panel("Steps to a goal", ("success",), "steps"),
    )
    episode_seconds = 3e-4

    def begin(self, scenario: GridScenario, agent: str, seed: int) -> GridLoop:
        return GridLoop.begin(GridWorld.begin(scenario, seed), agent, seed, GridCoding(scenario.board.width))

    def trace(self, record: MoveRecord | SweepRecord) -> dict[str, object] | None:
        if isinstance(record, SweepRecord):
            return None
        return {
            "step": record.steps - 1,
            "cell": record.cell,
            "proposed": record.proposal.action,
            "action": record.experience.action,
            "landed": record.move.landed,
            "reward": record.move.reward,
            "failed": record.move.failed,
        }

    def judge(self, scenario_name: str, seed: int) -> BestReturn:
        return BestReturn()
