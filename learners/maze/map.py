"""What `scout` remembers of a maze: its junctions, and where their ways lead."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import Literal

from msgspec import Struct

from learners.maze.records import Way
from sim.cells import OFFSETS, Cell, Direction
from sim.counts import Count
from sim.maze.observation import OPPOSITE, Junction, Passage, Reached

News = Literal["new", "same", "changed"]


class Place(Struct, gc=False, array_like=True):
    """A junction that it has stood at."""

    walls: tuple[Direction, ...]
    seen: int
    """When it last stood there, by the map's clock."""

    def admits(self, heading: Direction) -> bool:
        """Whether a robot can come in with this heading, and then have a choice."""
        return len(self.walls) < 2 and OPPOSITE[heading] not in self.walls


class Destination(Struct, gc=False, array_like=True):
    """Where a way leads."""

    reached: Reached
    cell: Cell
    heading: Direction | None
    """The direction of arrival, if at a junction."""
    length: Count
    checked: int
    """When this was last seen to be so, by the map's clock."""


class Map(Struct, dict=True):
    """Two junctions side by side, each open to the other, must be one step apart.

    Such a way is neither walked to find out nor stored. So an open room, where every cell is a junction,
    costs a visit and an entry for each cell, instead of one for each way.
    """

    places: dict[Cell, Place] = {}
    corridors: dict[Way, Destination] = {}
    """The walked ways that do not just lead to the junction next door."""
    untried: dict[Way, bool] = {}
    """The ways with no known destination: a set, but one that is always saved in the same order."""
    ways_seen: Count = 0
    """Tried or not. The window asks each frame, which is too often to count them."""
    looped: bool = False
    """Whether a new way has ever led to a junction that it knew."""
    clock: Count = 0
    """Ways walked so far."""
    corrections: Count = 0
    """How often something on the map has proved wrong."""

    @property
    def roomy(self) -> bool:
        """Whether it is mostly open floor. Among corridors there are about three to a junction."""
        return self.looped and len(self.corridors) < len(self.places)

    def destination(self, way: Way) -> Destination | None:
        if corridor := self.corridors.get(way):
            return corridor
        (column, row), side = way
        across, down = OFFSETS[side]
        place = self.places.get(there := (column + across, row + down))
        if place and (not place.walls or place.admits(side)):
            return Destination("junction", there, side, 1, place.seen)
        return None

    def onward(self, cell: Cell, heading: Direction | None) -> list[Way]:
        """The ways of a junction, for a robot that cannot turn round."""
        return [(cell, side) for side in open_sides(self.places[cell].walls, heading)]

    def see(self, junction: Junction) -> bool:
        """Note a junction's ways, and say whether they were redrawn."""
        cell, heading, ways = junction
        walls, old = _walls(heading, ways), self.places.get(cell)
        if old and old.walls == walls:
            old.seen = self.clock
            return False
        self.places[cell] = Place(walls, self.clock)
        if old:
            self._redraw(cell, old.walls)
        else:
            self._add(cell)
        if heading and not self.looped:
            opened = [(cell, side) for side in ways if not old or side in old.walls]
            self.looped = any(way not in self.untried for way in opened)
        return old is not None

    def record(self, passage: Passage) -> News:
        """Note a walk. Corridors run both ways, so it also tells where the way back leads."""
        self.clock += 1
        here, side, there = passage.junction.cell, passage.junction.ways[passage.way], passage.cell
        heading = passage.next.heading if passage.next else None
        found = Destination(passage.reached, there, heading, passage.length, self.clock)
        news = self._note((here, side), found)
        if heading:
            self.looped |= news == "new" and there in self.places
            back = (there, OPPOSITE[heading])
            # A start with only two ways is mere corridor to a robot that comes back to it.
            if (passage.length > 1 or back in self.corridors) and len(self.places[here].walls) < 2:
                self._note(back, Destination("junction", here, OPPOSITE[side], passage.length, self.clock))
        if news == "changed" or (news == "new" and not heading and there in self.places):
            self._tell_neighbours(passage)
        return news

    @cached_property
    def grown(self) -> set[Cell]:
        """The junctions that have gained a destination since a survey last looked."""
        return set()

    def _add(self, cell: Cell) -> None:
        """A new junction's ways are untried, except to the junctions next door, whose ways now lead here."""
        place = self.places[cell]
        for side in open_sides(place.walls, None):
            self.ways_seen += 1
            way, facing = (cell, side), _facing(cell, side)
            beside = self.places.get(facing[0])
            if not (beside and beside.admits(side)) and way not in self.corridors:
                self.untried[way] = True
            if beside and place.admits(facing[1]) and self.untried.pop(facing, False):
                self.grown.add(facing[0])

    def _redraw(self, cell: Cell, old_walls: tuple[Direction, ...]) -> None:
        walls = self.places[cell].walls
        self.ways_seen += len(old_walls) - len(walls)
        self.corrections += 1
        for side in walls:
            self.corridors.pop((cell, side), None)
        for side in OFFSETS:
            for way in (cell, side), _facing(cell, side):
                place = self.places.get(way[0])
                if place and way[1] not in place.walls and not self.destination(way):
                    self.untried[way] = True
                else:
                    self.untried.pop(way, None)

    def _tell_neighbours(self, passage: Passage) -> None:
        """A cell has become an end, or a junction. It is that from every side, not just from this one."""
        for side in passage.next.ways if passage.next else OFFSETS:
            way = _facing(passage.cell, side)
            if way in Known(self) and (old := self.destination(way)) and old.length == 1:
                heading = way[1] if passage.next else None
                self._note(way, Destination(passage.reached, passage.cell, heading, 1, self.clock))

    def _note(self, way: Way, found: Destination) -> News:
        if old := self.corridors.get(way) or (way not in self.untried and self.destination(way)):
            old.checked = found.checked
            if old == found:
                return "same"
            self.corrections += 1
        if found.heading and found.length == 1:
            self.corridors.pop(way, None)  # seeing the junction there says it all
        else:
            self.corridors[way] = found
        if self.untried.pop(way, False):
            self.grown.add(way[0])
        return "changed" if old else "new"


class Known(Mapping[Way, Reached]):
    """Where each way leads. It reads the map as it is now, since a large one is too much to copy."""

    def __init__(self, chart: Map) -> None:
        self._map = chart

    def __getitem__(self, way: Way) -> Reached:
        if way[1] not in self._map.places[way[0]].walls and (destination := self._map.destination(way)):
            return destination.reached
        raise KeyError(way)

    def __iter__(self) -> Iterator[Way]:
        chart = self._map
        return (way for cell in chart.places for way in chart.onward(cell, None) if way not in chart.untried)

    def __len__(self) -> int:
        return self._map.ways_seen - len(self._map.untried)


@cache
def open_sides(walls: tuple[Direction, ...], heading: Direction | None) -> tuple[Direction, ...]:
    """Without the one that `heading` came in by."""
    return tuple(side for ahead, side in OPPOSITE.items() if side not in walls and ahead != heading)


@cache
def _walls(heading: Direction | None, ways: tuple[Direction, ...]) -> tuple[Direction, ...]:
    """The sides that are neither a way on nor the way back."""
    return tuple(side for ahead, side in OPPOSITE.items() if side not in ways and ahead != heading)


def _facing(cell: Cell, side: Direction) -> Way:
    """The way into a cell, from next door on that side."""
    across, down = OFFSETS[side]
    return (cell[0] + across, cell[1] + down), OPPOSITE[side]


def apart(one: Cell, other: Cell) -> int:
    """No route between two cells is shorter than this."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
