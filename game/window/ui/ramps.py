"""A value's colour. It is the same in every world and both themes, and brighter the better the value is."""

from collections.abc import Sequence

from sprites.theme import Colour, mixed

RAMP = ("#3d2c7d", "#3558a8", "#1c8fa0", "#35bd84", "#c6ec6e")
INK, PAPER = "#101826", "#ffffff"
"""For what is drawn on those."""


def along(stops: Sequence[Colour], share: float) -> Colour:
    place = share * (len(stops) - 1)
    stop = min(int(place), len(stops) - 2)
    return mixed(stops[stop], stops[stop + 1], place - stop)
