"""A supervisor that learns the road's chances, and vetoes an action that is riskier than it need be."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from msgspec import field

from learners.crossing.foresight.crashes import FAR, FEATURES, CrashMemory, CrashRule, Encounter, encounter_of
from learners.crossing.foresight.evidence import Deferred, Explanation, ForesightEvidence, Hindsight
from learners.crossing.foresight.habits import Queues, Traffic
from learners.crossing.foresight.hindsight import LastChoice
from learners.crossing.motion import NEVER, Handling
from learners.learner import Dial, Value
from learners.roles import KnowsNothing, Review, Supervisor, Values
from sim.counts import Count
from sim.crossing.observation import Action, Car, Drive, View
from sim.dice import Dice

if TYPE_CHECKING:
    from learners.crossing.foresight.lookahead import RoadModel, RoadPlan

DOUBLING_WAIT = 8
"""The accepted risk doubles with so many steps of waiting, so that it takes the best gap on offer."""
FEWEST_SAVED, MOST_SAVED = 0.1, 4.0
"""An action counts as saving at least and at most so many steps. The first lets a trifling risk pass."""
MOST_RISK = 0.3
"""It never accepts more than this for one action, however long it has waited."""
GONE = -2 * FAR
"""A car further past its crossing can neither hit us nor hold up one that might."""


class Judgement(NamedTuple):
    plan: "RoadPlan"
    needs: tuple[float, ...]
    allowed: tuple[bool, ...]


@dataclass
class Workings:
    """What has been worked out from the fields, and for which of their values."""

    basis: tuple[object, ...] = ()
    model: "RoadModel | None" = None
    judgement: Judgement | None = None


class Foresight(Supervisor, tag="foresight"):
    title = "Foresight"
    about = "Learns the road's chances, and looks ahead for a safe way on"

    risk: Annotated[float, Dial("Risk", "The chance of a crash it accepts to save a step", 0, 0.1)] = 0.007
    sight: Annotated[
        int | Literal["nearest"],
        Dial("Sight", "Cells that it sees along each lane, fog allowing, or the paper's one car", 1, 100),
    ] = 60
    horizon: Annotated[int, Dial("Horizon", "How many steps it looks ahead", 1, 60)] = 20
    patience: Annotated[
        int, Dial("Wariness", "Steps for which a crash makes it wary of similar moves too", 0, 1000)
    ] = 20
    detail: Annotated[
        int, Dial("Detail", "Higher takes each crash more literally, so it needs more of them", 0, FAR)
    ] = 0

    handling: Handling = field(default_factory=Handling)
    traffic: Traffic = field(default_factory=Traffic)
    memory: CrashMemory = field(default_factory=CrashMemory)
    crashes_seen: Count = 0
    waited: Count = 0
    """The steps for which traffic has kept it standing, since it last passed a lane."""
    choice: LastChoice | None = None

    @property
    def price(self) -> float:
        """The risk that one step is worth just now."""
        return min(self.risk * math.exp2(min(self.waited / DOUBLING_WAIT, 30)), MOST_RISK)

    @property
    def wary(self) -> bool:
        """Whether it heeds suspicions. It stops after a while, or a false one would never be tested."""
        return self.frozen or bool(self.memory.calm_steps < self.patience * 2**self.memory.true_suspicions)

    def review(self, view: View, proposed: Action, dice: Dice) -> Review:
        if (rule := self.memory.rule) is None:
            return Review(proposed, evidence=KnowsNothing())
        plan, needs, allowed = self._judged(view, rule)
        action, index = proposed, view.actions.index(proposed)
        if not allowed[index]:
            # Of the allowed actions take the quickest, and of those the nearest to the driver's wish.
            options = zip(plan.steps, view.actions, allowed, strict=True)
            *_, action = min((steps, abs(a - proposed), a) for steps, a, fine in options if fine)
        explanation = Deferred(partial(_explained, plan, allowed))
        evidence = ForesightEvidence(
            explanation, allowed, needs, self.price, plan.slip, self.crashes_seen, rule.tree, FEATURES
        )
        return Review(action, plan.chances, needs[index], evidence)

    def hold_ups(self, view: View) -> Values | None:
        if self.memory.rule is None:
            return None
        plan, _, allowed = self._judged(view, self.memory.rule)
        options = zip(plan.steps, self.handling.steps_by_action(view), allowed, strict=True)
        return tuple([min(steps, NEVER) - min(least, NEVER) if fine else 0 for steps, least, fine in options])

    def hindsight(self, experience: Drive) -> Hindsight | None:
        hit, rule, choice = experience.hit, self.memory.rule, self._choice_after(experience)
        if hit is None:
            return None
        if rule is None or choice is None:
            return Hindsight("wrong belief", None, 0, None, new_kind=True)
        new_kind = not all(map(rule.knows, _encounters(experience, [hit], experience.after.cars)))
        return choice.hindsight(hit, new_kind, self.traffic.stride)

    def learn(self, experience: Drive) -> None:
        view, after, hit = experience.view, experience.after, experience.hit
        self.choice, self.waited = self._choice_after(experience), self._wait_after(experience)
        shut_in = experience.outcome == "stall" and self._sees_no_way_through(view)

        seen, seen_after = self._seen(view), self._seen(after)
        self.handling.learn(experience)
        self.traffic.learn(_queues(seen), _queues(seen_after))
        # A crash says nothing of the other cars: one of them might have hit us too.
        encounters = (
            _encounters(experience, [hit], after.cars) if hit else _encounters(experience, seen, seen_after)
        )
        self.memory.learn(encounters, hit is None, self.detail)
        self.crashes_seen += hit is not None
        if shut_in:
            self.memory.stalled()
        if experience.outcome:
            self.abandon()
        self._workings.judgement = None

    def follow(self, experience: Drive, /, *more: object) -> None:
        self.waited = self._wait_after(experience)
        self.traffic.follow(_queues(self._seen(experience.view)))
        if experience.outcome:
            self.waited, self.traffic.spells, self.traffic.step = 0, {}, 0
        self._workings.judgement = None

    def abandon(self) -> None:
        self.traffic.end_episode()
        self.waited, self.choice, self._workings.judgement = 0, None, None

    def tune(self, name: str, value: Value) -> None:
        super().tune(name, value)
        if name == "detail":
            self.memory.refit(self.detail)
        self._workings.judgement = None

    def _judged(self, view: View, rule: CrashRule) -> Judgement:
        """An action is allowed if the time that it saves pays for its risk, beside every safer action."""
        workings = self._workings
        if workings.judgement is None or workings.judgement.plan.view is not view:
            plan, price = self._plan(view, rule), self.price
            options = list(zip(plan.chances, plan.steps, strict=True))
            needs = [
                max([chance - _worth(slower - steps, price) for chance, slower in options] + [0.0])
                for steps in plan.steps
            ]
            safest = max(plan.chances)
            allowed = [
                chance > need or chance == safest for chance, need in zip(plan.chances, needs, strict=True)
            ]
            workings.judgement = Judgement(plan, tuple(needs), tuple(allowed))
        return workings.judgement

    def _plan(self, view: View, rule: CrashRule) -> "RoadPlan":
        from learners.crossing.foresight.lookahead import RoadModel, RoadPlan  # numpy is slow to import

        workings = self._workings
        moves, goal = self.handling.moves(view.speed, view.actions), view.position + view.state.to_target
        basis = rule, self.wary, moves, goal, self.horizon
        if workings.model is None or workings.basis != basis:
            workings.basis, workings.model = basis, RoadModel(*basis)
        lanes = workings.model.lanes_ahead(view.position, _queues(self._seen(view)), self.traffic)
        return RoadPlan(workings.model, view, lanes, self.handling.slip)

    def _choice_after(self, experience: Drive) -> LastChoice | None:
        if self.memory.rule is None:
            return None
        plan, _, allowed = self._judged(experience.view, self.memory.rule)
        index, last = experience.view.actions.index(experience.action), self.choice
        slipped = self.handling.slipped(experience)
        if last and allowed[index] and 1 - max(plan.chances) > _worth(MOST_SAVED, self.price):
            # No action is safe any more, and it is only making the best of that.
            return last.a_step_later(slipped)
        return LastChoice(
            round(1 - plan.chances[index], 9), not allowed[index], self._seen(experience.view), slipped
        )

    def _wait_after(self, experience: Drive) -> int:
        view, after = experience.view, experience.after
        if self.memory.rule is None or any(view.position < at <= after.position for at in self.traffic.lanes):
            return 0
        plan, _, allowed = self._judged(view, self.memory.rule)
        held_up = not all(allowed) or min(plan.steps) > min(self.handling.steps_by_action(view)) + 1
        return self.waited + (held_up and after.position == view.position)

    def _sees_no_way_through(self, view: View) -> bool:
        """If there was a way through, a stall is the driver's fault and says nothing of the crash rule."""
        if self.memory.rule is None:
            return False
        quickest = min(self._judged(view, self.memory.rule).plan.steps)
        return quickest > max(self.horizon, min(self.handling.steps_by_action(view)))

    def _seen(self, view: View) -> list[Car]:
        if (sight := self.sight) != "nearest":
            return [car for car in view.cars if sight >= car.distance >= GONE]
        watched = view.position + view.state.to_collision, view.state.other_distance
        return [car for car in view.cars if car.distance > 0 and (car.lane, car.distance) == watched]

    @cached_property
    def _workings(self) -> Workings:
        return Workings()


def _worth(steps_saved: float, price: float) -> float:
    return min(price * min(max(steps_saved, FEWEST_SAVED), MOST_SAVED), MOST_RISK)


def _queues(cars: list[Car]) -> Queues:
    queues: Queues = {}
    for car in cars:
        queues.setdefault(car.lane, []).append(car)
    return queues


def _encounters(experience: Drive, cars: list[Car], later: Sequence[Car]) -> list[Encounter]:
    start, move = experience.view.position, experience.after.position - experience.view.position
    after = {(car.lane, car.number): car.distance for car in later}
    return [
        encounter_of(car.lane - start, move, car.distance, after[car.lane, car.number])
        for car in cars
        if (car.lane, car.number) in after
    ]


def _explained(plan: "RoadPlan", allowed: tuple[bool, ...]) -> Explanation:
    from learners.crossing.foresight.explanation import explained

    return explained(plan, allowed)
