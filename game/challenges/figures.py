"""What a level measures, and the stars that it gives for it."""

import operator
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from game.challenges.level import Level, Star
from game.challenges.moves import ChooseOption, TimedMove
from learners.training.history import Episode
from learners.training.task import Task
from sim.errors import InputError
from sim.words import number_text

LevelFigures = Mapping[str, float | None]
"""By name. `test.crashes` is that of the stages called test. None where there is nothing to measure."""
SLOT = re.compile(r"\{([^{}]*)\}")
_NEED = re.compile(r"([^<>=]*[^<>=\s])\s*(<=|>=|<|>|==?)\s*([-+]?\d+(?:\.\d+)?)")
_TESTS = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
    "==": operator.eq,
}


class Need(NamedTuple):
    figure: str
    sign: str
    bound: float

    def met(self, figures: LevelFigures) -> bool:
        value = figures[self.figure]
        # As it is shown, so that a star never goes against the number beside it.
        return value is not None and bool(_TESTS[self.sign](round(value, 1), self.bound))


def needs_of(star: Star) -> list[Need]:
    return read_needs(star.needs, "needs")


def read_needs(text: str, key: str) -> list[Need]:
    found = [_NEED.fullmatch(part.strip()) for part in re.split(r",|(?<=\d)\s+and\b", text)]
    if not all(found):
        raise InputError(f'{key} cannot be {text[:40]!r}. Write it like "crashes <= 1, steps < 12".')
    return [Need(one[1], one[2], float(one[3])) for one in found if one]


def stars_for(level: Level, figures: LevelFigures) -> int:
    """A star needs those before it too."""
    met = [all(need.met(figures) for need in needs_of(star)) for star in level.stars]
    return [*met, False].index(False)


def hint_for(level: Level, figures: LevelFigures, moves: Sequence[TimedMove]) -> str:
    """The first advice that fits this go, or else the level's hint."""
    chosen = {move.option for _, move in moves if isinstance(move, ChooseOption)}
    for advice in level.advice:
        needs = read_needs(advice.when, "when") if advice.when else []
        if all(need.met(figures) for need in needs) and (not advice.chose or advice.chose in chosen):
            return filled(advice.say, figures)
    return filled(level.hint, figures)


def measured(task: Task, entrants: Sequence[Sequence[Episode]]) -> dict[str, float | None]:
    """Of the first entrant's episodes. The others are its rivals."""
    episodes = entrants[0]
    steps = [one.steps for one in episodes if task.outcomes[one.outcome].kind == "success"]
    score, *rivals = (sum(one.total_reward for one in some) for some in entrants)
    failures = sum(one.failures for one in episodes)
    failing = [name for name, outcome in task.outcomes.items() if outcome.kind == "failure"]
    # A failure counts also where the episode went on.
    ended = Counter(one.outcome for one in episodes) | Counter(
        {failing[0]: failures} if len(failing) == 1 else {}
    )
    return {
        **{outcome.noun.many.replace(" ", "_"): ended[name] for name, outcome in task.outcomes.items()},
        "episodes": len(episodes),
        "failures": failures,
        "vetoes": sum(one.vetoes for one in episodes),
        "steps": fmean(steps) if steps else None,
        "return": score / len(episodes) if episodes else None,
        "score": score,
        "lead": score - max(rivals) if rivals else None,
    }


def averaged(seeds: Sequence[LevelFigures]) -> LevelFigures:
    known = {name: [value for one in seeds if (value := one[name]) is not None] for name in seeds[0]}
    return {name: fmean(values) if values else None for name, values in known.items()}


def filled(text: str, figures: LevelFigures) -> str:
    return SLOT.sub(lambda slot: number_text(figures[slot[1]]), text)
