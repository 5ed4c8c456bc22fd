"""How an episode of a Gymnasium environment begins, can end, is traced and is measured."""

from learners.general.networked import Networked
from learners.training.gym.loop import GymLoop
from learners.training.history import KINDS
from learners.training.records import Step
from learners.training.task import RETURN, VETOES, Measure, NamedOutcome, Panel, Task
from sim.gym.scenario import GymScenario
from sim.gym.world import GymWorld
from sim.words import Noun


class GymTask(Task[GymScenario, GymLoop]):
    loop_type = GymLoop
    # Only the return can say whether an ending is good: the time limit is the cart's aim, and the car's miss.
    outcomes = {
        "terminated": NamedOutcome("success", Noun("finish", "finishes")),
        "failure": NamedOutcome("failure", Noun("failure")),
        "truncated": NamedOutcome("timeout", Noun("time-out")),
    }
    measures = (
        Measure("return", "return, {last}", lambda whole, last: last.total_reward, signed=True),
        Measure("failures", "failures", lambda whole, last: whole.failures, whole=True),
        Measure("failure_rate", "failed, {last}", lambda whole, last: last.share("failure"), share=True),
        Measure("success_rate", "finished, {last}", lambda whole, last: last.share("success"), share=True),
        Measure("stall_rate", "time limit, {last}", lambda whole, last: last.share("timeout"), share=True),
        VETOES,
    )
    panels = (RETURN, Panel("Failures in an episode", KINDS, "failures"), Panel("Steps", KINDS, "steps"))
    most_judged = 20
    episode_seconds = 1e-2

    def begin(self, scenario: GymScenario, agent: str, seed: int) -> GymLoop:
        world = GymWorld.begin(scenario, seed)
        loop = GymLoop.begin(world, agent, seed, world.environment.spaces)
        loop.check_actor()
        if loop.supervisor or not isinstance(loop.actor, Networked):
            world.survey()
        if loop.supervisor:
            loop.check_supervisable()
        return loop

    def default_agent(self, scenario_name: str) -> str:
        """The book has tiles for the car, and a table serves the taxi far better than a network."""
        return {"mountain-car": "tiles", "taxi": "q"}.get(scenario_name, "ppo")

    def trace(self, record: Step) -> dict[str, object]:
        lived = record.experience
        return {
            "step": record.steps - 1,
            "observation": lived.view.numbers,
            "proposed": record.proposal.action,
            "action": lived.action,
            "reward": lived.reward,
            "failed": lived.failed,
        }
