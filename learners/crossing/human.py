"""The player as the supervisor. Their vetoes label a tree, the apprentice, which can take over."""

from typing import Annotated, Literal

from msgspec import Struct

from learners.learner import Dial, Value
from learners.roles import Review, Supervisor
from learners.trees import Classifier, Tree
from sim.counts import Count
from sim.crossing.observation import Action, Car, Drive, View
from sim.dice import Dice

MOST_NODES = 31
FAR = 20
"""The distance given for a car or a lane that there is not."""
LANES = 3
"""How many lanes ahead the apprentice can be shown."""
FEATURES = (
    "cells to the lane",
    "my speed",
    *(f"lane {lane}: {what}" for lane in range(1, LANES + 1) for what in ("car's distance", "speed", "cars")),
)
SIGHTS = {
    "one-car": (0, 1, 2, 3),
    "speeds": (0, 1, 3, 6, 9),
    "counts": (0, 1, 4, 7, 10),
    "distances": (0, 1, 2, 5, 8),
    "all": tuple(range(len(FEATURES))),
}
"""Which of the features each lets it see. The first is the paper's: the next car in the next lane."""
Situation = tuple[int, ...]


class ApprenticeEvidence(Struct, frozen=True, gc=False):
    by_player: bool
    """The player holds the veto, and the tree only looks on."""
    tree: Tree | None
    features: tuple[str, ...]
    leaf: int | None
    vetoes_seen: int

    @staticmethod
    def allows(certainty: float) -> bool:
        """Where the player allowed more moves than they vetoed."""
        return certainty > 0.5


def situation(view: View) -> Situation:
    coming: dict[int, list[Car]] = {}
    for car in view.cars:
        if car.lane > view.position and car.distance > 0:
            coming.setdefault(car.lane, []).append(car)
    lanes = sorted(coming)[:LANES]
    found = [lanes[0] - view.position if lanes else FAR, view.speed]
    for lane in lanes:
        first = min(coming[lane], key=lambda car: car.distance)
        found += [first.distance, first.speed, len(coming[lane])]
    return (*found, *(FAR, 0, 0) * (LANES - len(lanes)))


class HumanSupervisor(Supervisor, tag="human"):
    title = "You"
    about = "You hold the veto, and your vetoes teach a tree that can take over"
    human = True

    holder: Annotated[
        Literal["you", "apprentice"], Dial("Veto", "Who holds it: you, or the tree that you have taught")
    ] = "you"
    sees: Annotated[
        Literal["one-car", "speeds", "counts", "distances", "all"],
        Dial("Sees", "What the tree is shown: the paper's one car, or something of each lane"),
    ] = "one-car"

    pressed: bool = False
    """The player vetoes the coming step."""
    pending: list[tuple[Situation, bool]] = []
    """This crossing's situations, and whether the player allowed the move in each."""
    lessons: dict[tuple[Situation, bool], Count] = {}
    tree: Tree | None = None

    @property
    def label(self) -> str:
        return self.title if self.holds_veto else "Apprentice"

    @property
    def holds_veto(self) -> bool:
        return self.holder == "you"

    def veto(self) -> None:
        self.pressed = True

    def tune(self, name: str, value: Value) -> None:
        super().tune(name, value)
        self._refit()

    def review(self, view: View, proposed: Action, dice: Dice) -> Review:
        """A veto is the hardest braking."""
        tree = self.tree
        leaf = tree.leaf(self._seen(situation(view))) if tree else None
        certainty = tree.nodes[leaf].certainty if tree and leaf is not None else 1
        vetoes = sum(times for (_, allowed), times in self.lessons.items() if not allowed)
        features = tuple(FEATURES[index] for index in SIGHTS[self.sees])
        evidence = ApprenticeEvidence(self.holds_veto, tree, features, leaf, vetoes)
        vetoed = self.pressed if self.holds_veto else not evidence.allows(certainty)
        return Review(min(view.actions) if vetoed else proposed, evidence=evidence)

    def learn(self, experience: Drive) -> None:
        if self.holds_veto:
            self.pending.append((situation(experience.view), not self.pressed))
        self.pressed = False
        if experience.outcome and self.pending:
            for lesson in self.pending:
                self.lessons[lesson] = self.lessons.get(lesson, 0) + 1
            self.pending = []
            self._refit()

    def abandon(self) -> None:
        self.pending, self.pressed = [], False

    def _seen(self, whole: Situation) -> list[int]:
        return [whole[index] for index in SIGHTS[self.sees]]

    def _refit(self) -> None:
        if any(not allowed for _, allowed in self.lessons):
            classifier = Classifier()
            for (whole, allowed), times in self.lessons.items():
                classifier.add(self._seen(whole), allowed, times)
            classifier.refit(MOST_NODES)
            self.tree = classifier.tree
