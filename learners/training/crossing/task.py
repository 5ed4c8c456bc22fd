"""How a crossing begins, can end, is traced and is measured."""

from learners.training.crossing.loop import CrossingLoop, CrossingRecord
from learners.training.task import RETURN, VETOES, Measure, NamedOutcome, Panel, Task
from sim.crossing.coding import CrossingCoding
from sim.crossing.limit import episode_limit
from sim.crossing.road import Road
from sim.crossing.world import Crossing
from sim.words import Noun


class CrossingTask(Task[Road, CrossingLoop]):
    loop_type = CrossingLoop
    outcomes = {
        "goal": NamedOutcome("success", Noun("arrival")),
        "crash": NamedOutcome("failure", Noun("crash", "crashes")),
        "stall": NamedOutcome("timeout", Noun("stall")),
    }
    # Crashes always come with stalls and crossing time, since a parked car is always safe.
    measures = (
        Measure("crashes", "crashes", lambda whole, last: whole.ended["failure"], whole=True),
        Measure("crash_rate", "crash rate, {last}", lambda whole, last: last.share("failure"), share=True),
        Measure("stall_rate", "stalls", lambda whole, last: whole.share("timeout"), share=True),
        Measure(
            "steps", "steps to cross, {last}", lambda whole, last: last.steps, bound=("limit", "the limit")
        ),
        VETOES,
    )
    panels = (
        Panel("Crashes", ("failure",)),
        Panel("Steps to cross", ("success",), "steps"),
        Panel("Stalls", ("timeout",)),
        RETURN,
    )
    episode_seconds = 2e-3

    def begin(self, scenario: Road, agent: str, seed: int) -> CrossingLoop:
        return CrossingLoop.begin(Crossing.begin(scenario, seed, 0), agent, seed, CrossingCoding(scenario))

    def default_agent(self, scenario_name: str) -> str:
        return "rls"

    def trace(self, record: CrossingRecord) -> dict[str, object]:
        view = record.experience.view
        return {
            "step": record.step,
            "position": view.position,
            "speed": view.speed,
            "cars": [(car.lane, car.distance, car.speed) for car in view.cars],
            "proposed": record.proposal.action,
            "action": record.experience.action,
        }

    def fewest_steps(
        self, scenario: Road, seed: int, episodes: range, changed: CrossingLoop | None
    ) -> list[int | None]:
        return [episode_limit(scenario, seed, episode) for episode in episodes]
