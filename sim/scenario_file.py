"""Read and write scenario files, which are TOML. Each world reads and writes its own keys."""

import re
from difflib import get_close_matches

from sim.errors import InputError
from sim.toml_structs import parsed, unfenced, written
from sim.world import Opened, Scenario
from sim.worlds import WORLDS, world_of

_TELLTALE = re.compile(
    r"""^[ \t]*(["']?(world|grid|rooms)["']?[ \t]*=(?![ \t]*(\[|np\.))|\[\[[ \t]*[a-z]+[ \t]*\]\])""",
    re.I | re.M,
)
"""Not `grid = [`, which is a maze copied out of a program."""


def is_scenario_text(text: str) -> bool:
    return _TELLTALE.search(text) is not None


def read_scenario(text: str, seed: int = 0, legend: str | None = None) -> Opened:
    settings = parsed(without_title(unfenced(text)))
    if "world" not in settings and (slips := get_close_matches("world", settings, n=1)):
        raise InputError(f"There is no key called {slips[0]!r}. Did you mean world?")
    typed, choices = settings.pop("world", None), " or ".join(map(written, WORLDS))
    if (name := str(typed).strip().lower()) not in WORLDS:
        fault = "is missing" if typed is None else f"cannot be {written(typed)[:40]}"
        raise InputError(f"world {fault}. Give {choices}.")
    return WORLDS[name].read(settings, text, seed, legend)


def scenario_text(scenario: Scenario) -> str:
    """A file that reads back as this scenario."""
    return "\n\n".join("\n".join(lines) for lines in world_of(scenario).paragraphs(scenario)) + "\n"


def without_title(text: str) -> str:
    """A first line of plain words becomes a comment, unless it may be a setting that lost its = sign."""
    title = re.match(r"\s*(\w+)[^=\n]*\n", text)
    keys = ["world", *(key for world in WORLDS.values() for key in world.keys)]
    if not title or get_close_matches(title[1].lower(), keys, cutoff=0.8):
        return text
    return f"{text[: title.start(1)]}# {text[title.start(1) :]}"
