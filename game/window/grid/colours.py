"""The grid's colours."""

from functools import cache
from typing import NamedTuple

from game.session.grid.picture import FAR_BELOW, SHADES, UNKNOWN
from game.window.ui.ramps import INK, PAPER, RAMP, along
from sprites.theme import DARK, Colour, Theme

FAR_BELOW_COLOUR = "#a3263f"
GOLD = "#ffc444"
UPDATED, NEXT = "#ffc444", "#ff9ad8"
"""Of S and S′, on the board."""


class Scenery(NamedTuple):
    sky: Colour
    earth: Colour
    """Between the tiles."""
    plain: Colour
    """A tile of which nothing is known."""


def scenery(theme: Theme) -> Scenery:
    if theme.page == DARK.page:
        return Scenery("#161d2b", "#0b0f17", "#323c50")
    return Scenery("#f7f9fd", "#5d6a82", "#dde3ee")


@cache
def palette(theme: Theme) -> tuple[Colour, ...]:
    """By shade."""
    colours = {UNKNOWN: scenery(theme).plain, FAR_BELOW: FAR_BELOW_COLOUR}
    for shade in SHADES:
        colours[shade] = along(RAMP, (shade - SHADES[0]) / (len(SHADES) - 1))
    return tuple(colours[shade] for shade in sorted(colours))


@cache
def ink_on(colour: Colour) -> Colour:
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.25 * red + 0.68 * green + 0.07 * blue > 132 else PAPER
