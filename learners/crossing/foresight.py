"""A supervisor that learns how the road works, and vetoes an action that leaves no safe way on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from msgspec import field

from learners.crossing.base import HoldUps, Supervisor
from learners.crossing.crashes import FAR, FEATURES, CrashMemory, CrashRule, half
from learners.crossing.lookahead import Lookahead, Route
from learners.crossing.motion import NEVER, Flow, Handling
from learners.crossing.records import ForesightEvidence, NoTreeYet, Review
from learners.learner import Dial, Value
from sim.crossing.observation import Action, Car, Experience, View
from sim.dice import Dice

CLEAR, SUSPECT, DOOMED = 1.0, 0.5, 0.0
"""An action's certainty: a route avoids all that the tree fears, only the crashes it has had, or neither."""
WARY, TESTING = 0.75, 0.25
"""The rigor, which keeps a suspect action out or lets it through."""


class Outlook(NamedTuple):
    """For each action, the best route that avoids every suspected crash, and every known one."""

    wary: list[Route]
    bold: list[Route]


@dataclass
class Workings:
    """What has been worked out from the fields, and for which of their values."""

    basis: tuple[object, ...] = ()
    lookaheads: tuple[Lookahead, Lookahead] | None = None
    question: tuple[object, ...] = ()
    outlook: Outlook | None = None


class Foresight(Supervisor, tag="foresight"):
    title = "Foresight"
    about = "Learns how the road works, and looks ahead for a safe way on"

    sight: Annotated[
        int | Literal["nearest"],
        Dial("Sight", "How many cells along each lane it sees, or only the paper's one car", 1, 100),
    ] = 60
    horizon: Annotated[int, Dial("Horizon", "How many steps it looks ahead", 1, 60)] = 30
    patience: Annotated[
        int, Dial("Patience", "Steps after a crash until it lets a mere suspicion be tested", 0, 1000)
    ] = 20
    detail: Annotated[
        int, Dial("Detail", "Cells around a crossing that its tree tells apart from the start", 0, FAR)
    ] = 0

    handling: Handling = field(default_factory=Handling)
    flow: Flow = field(default_factory=Flow)
    memory: CrashMemory = field(default_factory=CrashMemory)
    crashes_seen: int = 0

    def current_rigor(self) -> float:
        """Untested, a false suspicion would last for ever. Each true one doubles the wait for a test."""
        memory = self.memory
        return WARY if memory.calm_steps < self.patience << memory.true_suspicions else TESTING

    def review(self, view: View, proposed: Action, dice: Dice) -> Review:
        rule, rigor = self.memory.rule, self.current_rigor()
        if rule is None:
            return Review(proposed, rigor=rigor, evidence=NoTreeYet())
        wary, bold = self._outlook(view, rule)
        certainties = tuple(
            [CLEAR if w.steps else SUSPECT if b.steps else DOOMED for w, b in zip(wary, bold, strict=True)]
        )
        action, certainty = proposed, certainties[view.actions.index(proposed)]
        if certainty <= rigor and certainty < max(certainties):
            # Of the safest actions take the quickest, and of those the nearest to the driver's wish.
            routes = wary if rigor == WARY and CLEAR in certainties else bold
            options = zip(routes, view.actions, strict=True)
            *_, action = min((route.steps, abs(a - proposed), a) for route, a in options if route.steps)
        shown = [b if c == DOOMED else w for w, b, c in zip(wary, bold, certainties, strict=True)]
        futures = tuple([route.future for route in shown])
        leaves = tuple([rule.tree.leaf(route.crash) if route.crash else None for route in shown])
        evidence = ForesightEvidence(futures, self.crashes_seen, rule.tree, FEATURES, leaves)
        return Review(action, certainties, rigor, evidence)

    def hold_ups(self, view: View) -> HoldUps | None:
        if self.memory.rule is None:
            return None
        outlook = self._outlook(view, self.memory.rule)
        routes = outlook.wary if self.current_rigor() == WARY else outlook.bold
        unhindered = self.handling.steps_by_action(view)
        pairs = zip(routes, unhindered, strict=True)
        return tuple(
            [min(route.steps, NEVER) - min(least, NEVER) if route.steps else 0 for route, least in pairs]
        )

    def learn(self, experience: Experience) -> None:
        self.handling.learn(experience)
        start, end, hit = experience.view.position, experience.after.position, experience.hit
        later = {(car.lane, car.number): car for car in experience.after.cars}
        encounters = []
        # A crash says nothing of the other cars: one of them might have hit us too.
        for car in [hit] if hit else self._seen(experience.view):
            if after := later.get((car.lane, car.number)):
                self.flow.learn(car, after)
                ours = half(car.lane - start, car.lane - end, end - start)
                encounters.append(ours + half(car.distance, after.distance, car.speed))
        self.memory.learn(encounters, hit is None, self.detail)
        self.crashes_seen += hit is not None
        if experience.outcome == "stall" and self._sees_no_way_through(experience.view):
            self.memory.stalled()

    def tune(self, name: str, value: Value) -> None:
        super().tune(name, value)
        if name == "detail":
            self.memory.refit(self.detail)

    def _seen(self, view: View) -> list[Car]:
        if self.sight != "nearest":
            return [car for car in view.cars if abs(car.distance) <= self.sight]
        watched = view.position + view.state.to_collision, view.state.other_distance
        return [car for car in view.cars if car.distance > 0 and (car.lane, car.distance) == watched]

    def _sees_no_way_through(self, view: View) -> bool:
        """A driver that stalls while there is one has only itself to blame."""
        if self.memory.rule is None:
            return False
        routes = self._outlook(view, self.memory.rule).bold
        quickest = min(route.steps or NEVER for route in routes)
        return quickest > max(self.horizon, min(self.handling.steps_by_action(view)))

    def _outlook(self, view: View, rule: CrashRule) -> Outlook:
        workings = self._workings
        moves, goal = self.handling.moves(view.speed, view.actions), view.position + view.state.to_target
        basis = rule, moves, self.flow.seen, goal, self.horizon
        if workings.lookaheads is None or workings.basis != basis:
            road = moves, self.flow, goal, self.horizon
            workings.lookaheads = Lookahead(rule.suspects, *road), Lookahead(rule.knows, *road)
            workings.basis, workings.outlook = basis, None
        if workings.outlook is None or workings.question != (view, self.sight):
            (wary, bold), cars = workings.lookaheads, self._seen(view)
            suspected, known = wary.blocked(cars), bold.blocked(cars)
            routes = wary.routes(view, cars, suspected)
            workings.outlook = Outlook(
                routes, routes if known == suspected else bold.routes(view, cars, known)
            )
            workings.question = view, self.sight
        return workings.outlook

    @cached_property
    def _workings(self) -> Workings:
        return Workings()
