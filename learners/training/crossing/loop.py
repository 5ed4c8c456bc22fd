"""An agent at the crossing, where a step waits for no player and a supervisor may advise."""

from functools import cached_property

from learners.commands import Command, Edit
from learners.crossing.agents import AGENTS, AnyDriver, AnySupervisor
from learners.crossing.foresight.evidence import Hindsight
from learners.crossing.foresight.supervisor import Foresight
from learners.crossing.quick import Quick
from learners.general.tabular import Tabular
from learners.roles import Proposal
from learners.training.loop import Loop
from learners.training.records import Step
from sim.crossing.observation import Action, Car, Drive, View
from sim.crossing.road import Road
from sim.crossing.world import REWARDS, Crossing


class CrossingRecord(Step, frozen=True, gc=False):
    experience: Drive
    slipped: bool = False
    """The pedal slipped, and that made a difference. This and the hidden cars are for the audience alone."""
    hidden: tuple[Car, ...] = ()
    """The cars that were out of sight before the step."""
    hidden_after: tuple[Car, ...] = ()
    hindsight: Hindsight | None = None

    @property
    def step(self) -> int:
        """Its number in the episode, from 0."""
        return self.steps - 1

    @property
    def speed_changes(self) -> dict[tuple[int, int], int]:
        """By lane and number, how much each car that sped up or braked at the end of this step did so."""
        before = {(car.lane, car.number): car.speed for car in self.experience.view.cars + self.hidden}
        return {
            (car.lane, car.number): change
            for car in self.experience.after.cars + self.hidden_after
            if (change := car.speed - before.get((car.lane, car.number), car.speed))
        }


class CrossingLoop(Loop, tag="crossing"):
    agents = AGENTS
    needs_player = False

    world: Crossing
    actor: AnyDriver
    supervisor: AnySupervisor | None

    @cached_property
    def view(self) -> View:
        return self.world.view()

    @cached_property
    def hidden(self) -> tuple[Car, ...]:
        return self.world.hidden()

    def step(self, watched: bool = True) -> CrossingRecord:
        view, driver, supervisor, proposal = self.view, self.actor, self.supervisor, None
        if self.by_hand:
            proposal = Proposal(0)  # unless the player has steered
        elif self.supervising and isinstance(driver, Quick) and isinstance(supervisor, Foresight):
            proposal = driver.propose(view, self.actor_dice, supervisor.hold_ups(view))
        return CrossingRecord(*self.take(view, proposal))

    def advance(self, view: View, action: Action) -> tuple[Drive, tuple[object, ...]]:
        world, hidden, supervisor = self.world, self.hidden, self.supervisor
        intended = world.road.move(world.position, world.speed, action)
        outcome, hit = world.advance(action)
        self.view, self.hidden = world.view(), world.hidden()
        terminal = outcome is not None and outcome != "stall"
        drive = Drive(view, action, REWARDS[outcome], self.view, outcome, hit is not None, terminal, hit=hit)
        hindsight = supervisor.hindsight(drive) if hit and isinstance(supervisor, Foresight) else None
        return drive, ((world.position, world.speed) != intended, hidden, self.hidden, hindsight)

    def next_episode(self) -> None:
        self.enter(Crossing.begin(self.world.road, self.world.seed, self.world.episode + 1))

    def apply(self, command: Command) -> None:
        match command:
            case Edit(Road() as road):
                actions = self.world.actions
                self.abandon()
                self.enter(Crossing.begin(road, self.world.seed, self.world.episode))
                if isinstance(self.actor, Tabular) and self.world.actions != actions:
                    self.actor.change_actions(actions, self.world.actions)
            case _:
                Loop.apply(self, command)

    def enter(self, world: Crossing) -> None:
        self.world, self.steered = world, None
        self.view, self.hidden = world.view(), world.hidden()
        self.reset_counts()
