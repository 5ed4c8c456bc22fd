"""One agent at the crossing: see, propose, review, act, learn."""

from functools import cached_property
from typing import Self

from msgspec import Struct

from learners.commands import Command, Edit, Role, Steer, Supervise, TakeOver
from learners.crossing.agents import AGENTS, AnyDriver, AnySupervisor
from learners.crossing.foresight.evidence import Hindsight
from learners.crossing.paper.supervisor import TreeSupervisor
from learners.crossing.records import Proposal, Review
from learners.learner import Learner
from learners.td import Update
from learners.training.loop import Loop
from sim.counts import Count
from sim.crossing.coding import CrossingCoding
from sim.crossing.observation import Action, Car, Experience, Outcome, View
from sim.crossing.road import Road
from sim.crossing.world import REWARDS, Crossing
from sim.dice import Dice


class CrossingRecord(Struct, frozen=True):
    episode: int
    step: int
    proposal: Proposal
    review: Review | None
    """Also while the supervisor is off, when it says what it would have done."""
    supervising: bool
    by_hand: bool
    experience: Experience
    vetoes: int
    """In this episode, this step included."""
    slipped: bool = False
    """The pedal slipped, and that made a difference. This and the hidden cars are for the audience alone."""
    hidden: tuple[Car, ...] = ()
    """The cars that were out of sight before the step."""
    hidden_after: tuple[Car, ...] = ()
    hindsight: Hindsight | None = None
    update: Update | None = None
    """The driver's, of the action that was executed."""

    @property
    def outcome(self) -> Outcome | None:
        return self.experience.outcome

    @property
    def steps(self) -> int:
        return self.step + 1

    @property
    def total_reward(self) -> float:
        return self.step * REWARDS[None] + self.experience.reward

    @property
    def failures(self) -> int:
        return int(self.outcome == "crash")

    @property
    def proposed_index(self) -> int:
        """Among the view's actions, to which a review's tuples run parallel."""
        return self.experience.view.actions.index(self.proposal.action)

    @property
    def vetoed(self) -> bool:
        return self.experience.action != self.proposal.action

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
    world: Crossing
    driver: AnyDriver
    supervisor: AnySupervisor
    driver_dice: Dice
    supervisor_dice: Dice
    """Its own, so that a supervisor that only watches leaves the driver's draws as they were."""
    supervising: bool
    by_hand: bool
    steered: Action = 0
    vetoes: Count = 0

    @classmethod
    def begin(cls, road: Road, agent: str, seed: int) -> Self:
        dice = Dice.seeded("driver", seed), Dice.seeded("supervisor", seed)
        driver, supervisor = AGENTS.made(agent, dice[0].state, CrossingCoding(road))
        world = Crossing.begin(road, seed, 0)
        return cls(world, driver, supervisor, *dice, supervisor is not None, driver.human)

    @property
    def learners(self) -> dict[Role, Learner]:
        return (
            {"driver": self.driver, "supervisor": self.supervisor}
            if self.supervisor
            else {"driver": self.driver}
        )

    @cached_property
    def view(self) -> View:
        return self.world.view()

    @cached_property
    def hidden(self) -> tuple[Car, ...]:
        return self.world.hidden()

    def step(self) -> CrossingRecord:
        world, view, supervisor = self.world, self.view, self.supervisor
        if self.by_hand:
            proposal, self.steered = Proposal(self.steered), 0
        elif supervisor and self.supervising and (hold_ups := supervisor.hold_ups(view)):
            proposal = self.driver.propose_advised(view, hold_ups, self.driver_dice)
        else:
            proposal = self.driver.propose(view, self.driver_dice)
        review = supervisor.review(view, proposal.action, self.supervisor_dice) if supervisor else None
        action = review.action if review and self.supervising else proposal.action
        self.vetoes += action != proposal.action

        hidden, intended = self.hidden, world.road.move(world.position, world.speed, action)
        outcome, hit = world.advance(action)
        self.view, self.hidden = world.view(), world.hidden()
        experience = Experience(view, action, REWARDS[outcome], self.view, outcome, hit)
        hindsight = supervisor.hindsight(experience) if supervisor and hit else None
        update = self.driver.learn(experience)
        if supervisor:
            supervisor.learn(experience)

        record = CrossingRecord(
            world.episode,
            world.step - 1,
            proposal,
            review,
            self.supervising,
            self.by_hand,
            experience,
            self.vetoes,
            (world.position, world.speed) != intended,
            hidden,
            self.hidden,
            hindsight,
            update,
        )
        if outcome:
            self.enter(Crossing.begin(world.road, world.seed, world.episode + 1))
        return record

    def apply(self, command: Command) -> None:
        match command:
            case Supervise(on):
                if on and self.supervisor is None:
                    self.supervisor = TreeSupervisor()
                self.supervising = on
            case TakeOver(on):
                self.by_hand = on or self.driver.human
            case Steer(choice) if choice in self.view.actions:
                self.steered = choice
            case Edit(Road() as road):
                self.abandon()
                self.enter(Crossing.begin(road, self.world.seed, self.world.episode))
            case _:
                Loop.apply(self, command)

    def abandon(self) -> None:
        """The episode under way will not be finished."""
        self.driver.abandon()
        if self.supervisor:
            self.supervisor.abandon()

    def enter(self, world: Crossing) -> None:
        self.world = world
        self.view, self.hidden = self.world.view(), self.world.hidden()
        self.vetoes, self.steered = 0, 0
