"""What a crash looks like: a decision tree over our move and one cross car's."""

from array import array
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from msgspec import Struct

from learners.trees import Tree
from sim.counts import Count

FEATURES = ("lane ahead", "lane ahead after", "our move", "car away", "car away after")
FAR = 6
"""Distances and speeds beyond this many cells all look the same."""
SUSPICION = 0.5
"""The chance given to a crash that the tree fears, but that has never happened."""

Encounter = tuple[int, ...]
"""One step of our car and one cross car, as the values of FEATURES."""
Spans = tuple[tuple[int, int], ...]
"""For each feature, the lowest and the highest value that is told from its neighbours."""
SHARP: Spans = ((-FAR, FAR),) * len(FEATURES)


@lru_cache(maxsize=16_384)
def encounter_of(lane_ahead: int, our_move: int, car_away: int, car_away_after: int) -> Encounter:
    return blurred((lane_ahead, lane_ahead - our_move, our_move, car_away, car_away_after), SHARP)


def blurred(encounter: Encounter, focus: Spans) -> Encounter:
    return tuple([min(max(value, low), high) for value, (low, high) in zip(encounter, focus, strict=True)])


class CrashRule(Struct, frozen=True):
    """A fitted tree, and the crashes behind it. What else it calls a crash is only a suspicion."""

    tree: Tree
    focus: Spans
    crashes: tuple[Encounter, ...]
    """As the focus blurs them."""

    def suspects(self, encounter: Encounter) -> bool:
        return self.tree.certainty(encounter) <= 0.5

    def knows(self, encounter: Encounter) -> bool:
        """Whether it has crashed in an encounter that it cannot tell from this one."""
        return blurred(encounter, self.focus) in self.crashes

    def chance(self, encounter: Encounter, wary: bool) -> float:
        """That this encounter is a crash. A suspicion counts only while it is `wary`."""
        return 1.0 if self.knows(encounter) else SUSPICION if wary and self.suspects(encounter) else 0.0


class CrashMemory(Struct):
    """Every different encounter so far, and the rule that explains them."""

    harmless: dict[Encounter, bool] = {}
    rule: CrashRule | None = None
    calm_steps: Count = 0
    """The steps since the last crash of a new kind."""
    true_suspicions: Count = 0
    """Crashes of a new kind that the tree had foretold."""
    stalls: Count = 0
    """The stalls that the rule has caused since it was last found too strict."""

    def learn(self, encounters: Iterable[Encounter], harmless: bool, detail: int) -> None:
        """Take in one step's encounters, and refit if the rule did not expect them."""
        news = [encounter for encounter in encounters if self.harmless.get(encounter) is not harmless]
        if any(encounter in self.harmless for encounter in news):
            # The same encounter has ended otherwise before, so the rules have changed.
            self.harmless, self.rule, self.true_suspicions = {}, None, 0
        self.harmless.update(dict.fromkeys(news, harmless))
        self.calm_steps += 1

        rule = self.rule
        suspected = rule is not None and any(map(rule.suspects, news))
        if harmless and suspected:
            self.stalls = 0
            self.refit(detail)
        elif not harmless and (rule is None or not all(map(rule.knows, news))):
            self.calm_steps = 0
            self.true_suspicions += suspected
            self.refit(detail)

    def stalled(self) -> None:
        """The blur may hide a way through. So until the next refit, only the very same crash is known.

        That may cost a crash, and the road may really be shut, so this is tried only at stall 2, 4, 8...
        """
        self.stalls += 1
        if self.rule and self.stalls > 1 and self.stalls.bit_count() == 1:
            self.rule = CrashRule(self.rule.tree, SHARP, tuple(self._labelled(harmless=False)))
            self.true_suspicions = 0

    def refit(self, detail: int) -> None:
        crashes = self._labelled(harmless=False)
        if not crashes:
            return
        focus = _coarsest_focus(crashes, self._labelled(harmless=True), detail)
        examples = Counter((*blurred(e, focus), int(harmless)) for e, harmless in self.harmless.items())
        # Room for a leaf each, so that the tree suspects every crash that it has been shown.
        tree = Tree.fitted(
            array("f", chain.from_iterable(examples)), examples.values(), 2 * len(examples) + 1
        )
        self.rule = CrashRule(tree, focus, tuple(sorted({blurred(crash, focus) for crash in crashes})))

    def _labelled(self, harmless: bool) -> list[Encounter]:
        return [encounter for encounter, label in self.harmless.items() if label == harmless]


def _coarsest_focus(crashes: list[Encounter], others: list[Encounter], detail: int) -> Spans:
    """Occam's razor: blur each feature as far as still tells the crashes from the other encounters.

    Given exact distances, a tree fences in each crash by itself and needs many to see the rule. At its
    coarsest a feature only says whether it is above 0, so that one crash stands for all that are like it.
    Only a lane behind us is always told from the one we are on, or it would never dare to stop past one.
    """

    def separates(focus: Spans) -> bool:
        return {blurred(crash, focus) for crash in crashes}.isdisjoint(blurred(e, focus) for e in others)

    def evenly(reach: int) -> Spans:
        return (min(-reach, -1), reach + 1), *((-reach, reach + 1),) * (len(FEATURES) - 1)

    focus = next(filter(separates, map(evenly, range(detail, FAR + 1))))
    others = list({blurred(encounter, focus) for encounter in others})  # fewer, for speed
    for feature in reversed(range(len(FEATURES))):
        (low, high), (bottom, top) = focus[feature], evenly(detail)[feature]
        spans = [(least, most) for least in range(low, bottom + 1) for most in range(top, high + 1)]
        spans.sort(key=lambda span: span[1] - span[0])
        focus = next(filter(separates, ((*focus[:feature], span, *focus[feature + 1 :]) for span in spans)))
    return focus
