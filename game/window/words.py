"""Numbers and names as they are written on screen."""

from pathlib import PurePath

from game.session.picture import EntrantPicture, Picture
from learners.training.history import Outcome
from sim.scenarios import BUILT_IN, World

EPISODE: dict[World, tuple[str, str]] = {"crossing": ("crossing", "crossings"), "maze": ("try", "tries")}
OUTCOMES: dict[World, dict[Outcome, tuple[str, str]]] = {
    "crossing": {
        "goal": ("arrival", "arrivals"),
        "crash": ("crash", "crashes"),
        "stall": ("stall", "stalls"),
    },
    "maze": {"exit": ("exit", "exits"), "dead_end": ("dead end", "dead ends"), "lost": ("lost", "lost")},
}
LETTERS = "ABCD"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def percent(share: float) -> str:
    return f"{share:.0%}"


def signed(number: float, digits: int = 1) -> str:
    return f"{number:+.{digits}f}".replace("-", "−") if round(number, digits) else "0"


def short(number: float) -> str:
    """For an axis."""
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= size:
            return f"{number / size:.3g}{suffix}"
    return f"{number:.3g}"


def scenario_title(picture: Picture) -> str:
    built_in = picture.name in BUILT_IN[picture.world]
    name = picture.name.capitalize() if built_in else PurePath(picture.name).name
    return f"{name}, edited" if picture.can_undo else name


def counters(world: World, entrant: EntrantPicture) -> list[str]:
    tally = entrant.tally
    parts = [
        counted(tally.episodes.get(outcome, 0), *names)
        for outcome, names in OUTCOMES[world].items()
        if outcome != "lost" or outcome in tally.episodes
    ]
    return [*parts, counted(tally.vetoes, "veto", "vetoes")] if len(entrant.parts) > 1 else parts
