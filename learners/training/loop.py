"""One agent in its world, and the one supervised step: see, propose, review, act, learn."""

from typing import Any, ClassVar, Self

from msgspec import Struct, field
from msgspec.structs import replace

from learners.agents import SUPERVISOR, Agents
from learners.commands import Command, Role, Steer, Supervise, TakeOver
from learners.general.agents import AGENTS
from learners.learner import Learner
from learners.roles import Actor, Proposal, Supervisor
from learners.training.records import Record, Step
from learners.training.vetoes import Failures
from sim.coding import Coded, Controls, Experience, GymCoding
from sim.counts import Count
from sim.dice import Dice
from sim.errors import InputError


class Loop(Struct, dict=True):
    """Plain data. Each world's own is tagged with its name, and gives the types of what it holds."""

    agents: ClassVar[Agents] = AGENTS

    world: Any
    """It has a `view`, counts its `episode` and `steps`, and can `advance` and begin the `next_episode`."""
    actor: Actor
    supervisor: Supervisor | None
    actor_dice: Dice
    supervisor_dice: Dice
    """Its own, so that a supervisor that only watches leaves the learner's draws as they were."""
    supervising: bool
    by_hand: bool
    steered: int | Controls | None = None
    """A player's next action."""
    vetoes: Count = 0
    total_reward: float = 0.0
    failures: Count = 0
    """These three are of the episode under way."""
    met: Failures = field(default_factory=Failures)

    @classmethod
    def begin(cls, world: Any, agent: str, seed: int, coding: GymCoding | None = None) -> Self:
        dice = Dice.seeded(cls.agents.actor, seed), Dice.seeded(SUPERVISOR, seed)
        actor, supervisor = cls.agents.made(agent, dice[0].state, coding)
        return cls(world, actor, supervisor, *dice, supervisor is not None, actor.human)

    @property
    def learners(self) -> dict[Role, Learner]:
        return {self.agents.actor: self.actor} | ({SUPERVISOR: self.supervisor} if self.supervisor else {})

    @property
    def view(self) -> Coded | None:
        """What the learner now sees. None where it has no choice to make."""
        view: Coded = self.world.view
        return view

    @property
    def code(self) -> str | None:
        """The file or module that its world would import."""
        return None

    @property
    def holds_veto(self) -> bool:
        """A player is the supervisor."""
        return self.supervisor is not None and self.supervisor.holds_veto

    @property
    def needs_player(self) -> bool:
        """The next step should wait for a `Steer`."""
        return self.by_hand and self.steered is None and self.view is not None

    def step(self, watched: bool = True) -> Record:
        """The step that ends an episode also begins the next. Unless `watched`, only its counts are read."""
        return Step(*self.take(self.world.view))

    def take(self, view: Coded, proposal: Proposal | None = None) -> tuple[Any, ...]:
        """Gives the fields of a `Step`, and after them whatever `advance` has for the audience."""
        world, actor, supervisor, dice = self.world, self.actor, self.supervisor, self.actor_dice
        if self.steered is not None:
            proposal, self.steered = Proposal(self.steered), None
        elif proposal is None:
            proposal = actor.propose(view, dice)
        review = supervisor.review(view, proposal.action, self.supervisor_dice) if supervisor else None
        action = review.action if review and self.supervising else proposal.action

        lived, shown = self.advance(view, action)
        self.total_reward += lived.reward
        if lived.failed:
            self.failures += 1
            self.met.add(lived)

        told = None
        if action != proposal.action:
            self.vetoes += 1
            as_failure = self.met.told(proposal.action, lived)
            lived = replace(lived, vetoed=proposal.action, penalty=lived.reward - as_failure.reward)
            told = as_failure if actor.told_of_vetoes else None
        lesson = actor.learn(told or lived, dice)
        if told and actor.off_policy:
            actor.abandon()  # the executed move does not follow from the vetoed one
            actor.learn(lived, dice)
        if supervisor:
            supervisor.learn(lived)

        outcome, episode, steps = lived.outcome, world.episode, world.steps
        counts = episode, outcome, steps, self.vetoes, self.total_reward, self.failures
        if outcome:
            self.next_episode()
        decision = proposal, review, self.supervising, self.by_hand, lived, told, lesson
        return counts + decision + shown

    def advance(self, view: Any, action: int) -> tuple[Experience, tuple[Any, ...]]:
        """Make the move. Gives what the learners are told, and what only the audience is shown."""
        return self.world.advance(action), ()

    def next_episode(self) -> None:
        self.world.next_episode()
        self.reset_counts()

    def reset_counts(self) -> None:
        self.vetoes, self.total_reward, self.failures = 0, 0.0, 0

    def abandon(self) -> None:
        """The learners' next step will not follow from their last."""
        for learner in self.learners.values():
            learner.abandon()

    def freeze(self) -> None:
        """For a test, on a copy: from now on nobody learns or explores."""
        for learner in self.learners.values():
            learner.freeze()

    def apply(self, command: Command) -> None:
        """Any command but `Tune` and `Veto`, which go straight to a learner."""
        match command:
            case Supervise(on):
                if on and self.supervisor is None:
                    self.supervisor = self.agents.new(next(iter(self.agents.roles[SUPERVISOR].values())))
                self.supervising = on
            case TakeOver(on):
                self.by_hand, self.steered = on or self.actor.human, None
            case Steer(choice) if self.view is not None and choice in self.view.actions:
                self.steered = choice
            case _:
                raise InputError(f"{type(command).__name__} does not apply to this world now.")
