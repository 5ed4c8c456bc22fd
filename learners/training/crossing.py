"""One agent at the crossing: see, propose, review, act, learn."""

from functools import cached_property
from typing import Self

from msgspec import Struct

from learners.agents import AnyDriver, AnySupervisor, crossing_agent
from learners.commands import Command, Edit, Role, Steer, Supervise, TakeOver
from learners.crossing.records import Proposal, Review
from learners.crossing.tree import TreeSupervisor
from learners.crossing.untaught import HumanDriver
from learners.learner import Learner
from sim.crossing.observation import Action, Experience, Outcome, View
from sim.crossing.road import Road
from sim.crossing.world import REWARDS, Crossing
from sim.dice import Dice
from sim.errors import InputError


class CrossingRecord(Struct, frozen=True, gc=False):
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

    @property
    def outcome(self) -> Outcome | None:
        return self.experience.outcome

    @property
    def steps(self) -> int:
        return self.step + 1

    @property
    def vetoed(self) -> bool:
        return self.experience.action != self.proposal.action


class CrossingLoop(Struct, dict=True, tag="crossing"):
    world: Crossing
    driver: AnyDriver
    supervisor: AnySupervisor
    driver_dice: Dice
    supervisor_dice: Dice
    """Its own, so that a supervisor that only watches leaves the driver's draws as they were."""
    supervising: bool
    by_hand: bool
    steered: Action = 0
    vetoes: int = 0

    @classmethod
    def begin(cls, road: Road, agent: str, seed: int) -> Self:
        driver, supervisor = crossing_agent(agent)
        dice = Dice.seeded("driver", seed), Dice.seeded("supervisor", seed)
        world = Crossing.begin(road, seed, 0)
        return cls(world, driver, supervisor, *dice, supervisor is not None, isinstance(driver, HumanDriver))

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

        outcome, hit = world.advance(action)
        self.view = world.view()
        experience = Experience(view, action, REWARDS[outcome], self.view, outcome, hit)
        self.driver.learn(experience)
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
        )
        if outcome:
            self._start(world.road, world.episode + 1)
        return record

    def apply(self, command: Command) -> None:
        match command:
            case Supervise(on):
                if on and self.supervisor is None:
                    self.supervisor = TreeSupervisor()
                self.supervising = on
            case TakeOver(on):
                self.by_hand = on or isinstance(self.driver, HumanDriver)
            case Steer(choice) if choice in self.view.actions:
                self.steered = choice
            case Edit(Road() as road):
                self.driver.abandon()
                if self.supervisor:
                    self.supervisor.abandon()
                self._start(road, self.world.episode)
            case _:
                raise InputError(f"{type(command).__name__} does not apply to this crossing.")

    def _start(self, road: Road, episode: int) -> None:
        self.world = Crossing.begin(road, self.world.seed, episode)
        self.view, self.vetoes, self.steered = self.world.view(), 0, 0
