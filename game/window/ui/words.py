"""Numbers and names as they are written on screen."""

import math
import re
from collections.abc import Mapping
from pathlib import PurePath

from game.session.showing.picture import EntrantPicture, Part, Picture
from learners.training.history import OutcomeKind
from sim.words import Noun, counted
from sim.worlds import WORLDS

LETTERS = "ABCD"
NEARLY_NOTHING = "≈0"


def percent(share: float) -> str:
    return f"{share:.0%}"


def signed(number: float, digits: int = 1) -> str:
    return f"{number:+.{digits}f}".replace("-", "−") if round(number, digits) else "0"


def figure(number: float, digits: int = 2) -> str:
    """With more digits if these would round it to nothing."""
    if math.isinf(number):
        return "∞" if number > 0 else "−∞"
    text = f"{number:.{digits}f}" if round(number, digits) and abs(number) < 1e5 else f"{number:z.2g}"
    return text.replace("-", "−")


def without_exponents(text: str) -> str:
    """A value that has faded to 6.8e−07 has nothing more to tell than that it is nearly 0."""
    return re.sub(r"−?[\d.]+e−\d+", NEARLY_NOTHING, text)


def exact(number: float) -> str:
    """A reward or a parameter, as it was typed."""
    return f"{number:z.4g}".replace("-", "−") if abs(number) < 1000 else figure(number, 0)


def brief(number: float) -> str:
    """About three digits, in a unit that nobody has told us."""
    if not 1e-4 <= abs(number) < 1e6:
        return f"{number:z.2g}".replace("-", "−")
    digits = min(max(2 - math.floor(math.log10(abs(number))), 0), 4)
    return re.sub(r"(\.\d*?)0+$", r"\1", f"{number:,.{digits}f}").rstrip(".").replace("-", "−")


def reward_text(reward: float) -> str:
    return "+" * (reward > 0) + exact(reward)


def operand(number: float) -> str:
    return f"({figure(number)})" if number < 0 else figure(number)


def short(number: float) -> str:
    """For an axis."""
    if number < 0:
        return "−" + short(-number)
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= size:
            return f"{number / size:.3g}{suffix}"
    return f"{number:.3g}"


def plainly(title: str, plain_names: Mapping[str, str]) -> str:
    """Everyday words first, and then the name that the papers use."""
    return f"{plain_names[title]} ({title})" if title in plain_names else title


def with_plain_name(text: str, entrant: EntrantPicture, plain_names: Mapping[str, str]) -> str:
    """The text, with the title of the entrant's first part put plainly."""
    title = entrant.parts[0].title
    return text.replace(title, plainly(title, plain_names), 1)


def explained(part: Part, plain_names: Mapping[str, str]) -> str:
    changed = [
        f" {f'{one.dial.title} {one.dial.symbol}'.strip()} is {value}."
        for one, value in part.settings
        if value != one.default
    ]
    return f"{plainly(part.title, plain_names)}. {part.about}.{''.join(changed)}"


def scenario_title(picture: Picture) -> str:
    built_in = picture.name in WORLDS[picture.world].built_in
    name = picture.name.capitalize() if built_in else PurePath(picture.name).name
    return f"{name}, edited" if picture.edited else name


def outcome_noun(picture: Picture, kind: OutcomeKind) -> Noun:
    return next((one.noun for one in picture.task.outcomes.values() if one.kind == kind), Noun(kind))


def counters(picture: Picture, entrant: EntrantPicture, rare: tuple[str, ...]) -> list[str]:
    tally, record = entrant.tally, entrant.record
    vetoes = tally.vetoes + (record.vetoes if record and not record.outcome else 0)
    parts = [
        counted(picture.count(entrant, name), *outcome.noun)
        for name, outcome in picture.task.outcomes.items()
        if name not in rare or picture.count(entrant, name)
    ]
    return [*parts, counted(vetoes, "veto", "vetoes")] if len(entrant.parts) > 1 else parts
