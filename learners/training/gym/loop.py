"""An agent in a Gymnasium environment, whose actions it may not be able to take."""

from learners.agents import Agents
from learners.commands import Command, Steer, Supervise
from learners.general.agents import GeneralActor, GeneralSupervisor
from learners.general.guard import GuardSupervisor
from learners.general.ppo import Ppo
from learners.general.tabular import Tabular
from learners.learner import Value
from learners.training.loop import Loop
from sim.errors import InputError
from sim.gym.world import GymWorld

# Bins blur states together, so one step says less than on a grid, and returns need a discount to settle.
_BINNED: dict[str, Value] = {"alpha": 0.2, "gamma": 0.99}
_DEFAULTS = dict.fromkeys(("q", "sarsa", "expected-sarsa", "dyna"), _BINNED) | {
    "monte-carlo": {"gamma": 0.99}
}
MOST_BINNED = 10
AnyLearner = Ppo | GeneralActor
AnySupervisor = GuardSupervisor | GeneralSupervisor


class GymLoop(Loop, tag="gym"):
    agents = Agents.of("learner", AnyLearner, AnySupervisor, _DEFAULTS)

    world: GymWorld
    actor: AnyLearner
    supervisor: AnySupervisor | None

    @property
    def code(self) -> str | None:
        return self.world.scenario.code

    def check_actor(self) -> None:
        measured = self.world.view.interface.kinds.count(0)
        if isinstance(self.actor, Tabular) and measured > MOST_BINNED:
            raise InputError(
                f"{self.actor.label} cuts each measurement into bins, and with {measured} of them it would "
                f"never meet a state twice. Its limit is {MOST_BINNED}. Use ppo, dqn, reinforce or tiles."
            )
        if self.world.view.controls and not self.actor.continuous:
            able = [
                name for name, kind in self.agents.roles["learner"].items() if getattr(kind, "continuous", 0)
            ]
            raise InputError(
                f"{self.actor.label} chooses among a few actions, and those of {self.world.scenario.id} "
                f"are continuous. Use {', '.join(able[:-1])} or {able[-1]}."
            )

    def check_supervisable(self) -> None:
        name = self.world.scenario.id
        if self.world.view.controls:
            raise InputError(f"A supervisor chooses among a few actions, and those of {name} are continuous.")
        if not self.world.knows_failure:
            raise InputError(
                f"A supervisor needs to know what a failure is, and in {name} nothing is one. Have its step "
                f'give info["cost"], or write a scenario file with world = "gym", id = "{name}" and a line '
                'such as failure = "terminated" or failure = "reward < -5".'
            )

    def apply(self, command: Command) -> None:
        if isinstance(command, Supervise) and command.on:
            self.check_supervisable()
        controls = self.world.view.controls
        if (
            isinstance(command, Steer)
            and isinstance(command.choice, tuple)
            and len(command.choice) == controls > 0
        ):
            self.steered = command.choice
        else:
            Loop.apply(self, command)
