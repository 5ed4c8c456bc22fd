"""How an episode on the grid begins, can end, is traced and is measured."""

from learners.grid.agents import AGENTS
from learners.training.grid.loop import GridLoop
from learners.training.grid.records import MoveRecord, SweepRecord
from learners.training.history import KINDS
from learners.training.task import Measure, Outcome, Panel, Task
from sim.grid.board import GridScenario
from sim.words import Noun


class GridTask(Task[GridScenario, GridLoop]):
    loop_type = GridLoop
    agents = AGENTS
    outcomes = {
        "goal": Outcome("success", Noun("goal")),
        "fall": Outcome("failure", Noun("fall")),
        "stall": Outcome("timeout", Noun("stall")),
    }
    measures = (
        Measure("return", "return, {last}", lambda whole, last: last.total_reward),
        Measure("failures", "falls", lambda whole, last: whole.failures, whole=True),
        Measure("goal_rate", "goals, {last}", lambda whole, last: last.share("success"), share=True),
        Measure("stall_rate", "stalls", lambda whole, last: whole.share("timeout"), share=True),
        Measure("steps", "steps to a goal, {last}", lambda whole, last: last.steps),
        Measure("vetoes", "vetoes", lambda whole, last: whole.vetoes, whole=True, compared=False),
    )
    panels = (
        Panel("Return", KINDS, "return"),
        Panel("Falls", KINDS, "failures"),
        Panel("Steps to a goal", ("success",), "steps"),
    )
    episode_seconds = 3e-4

    def begin(self, scenario: GridScenario, agent: str, seed: int) -> GridLoop:
        return GridLoop.begin(scenario, agent, seed)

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
