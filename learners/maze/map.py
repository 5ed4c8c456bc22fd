"""What `scout` remembers of a maze: its junctions, where their ways led, and the routes between them."""

from collections.abc import Callable
from functools import cache, cached_property
from heapq import heappop, heappush
from typing import Literal

from msgspec import Struct

from learners.maze.records import Way
from sim.maze.observation import OPPOSITE, Cell, Direction, Junction, Passage, Reached

Route = tuple[Way, ...]


class Link(Struct, gc=False, array_like=True):
    """Where a way led."""

    reached: Reached
    cell: Cell
    heading: Direction | None
    """The direction of arrival, if at a junction."""
    length: int
    walked: int
    """When, by the map's clock."""


class Map(Struct, dict=True):
    sides: dict[Cell, tuple[Direction, ...]] = {}
    """The ways seen at each junction. One with no link is untried."""
    links: dict[Way, Link] = {}
    looped: bool = False
    """Whether a new way has ever led to a junction that it knew."""
    clock: int = 0
    """Ways walked so far."""
    corrections: int = 0
    """How often something on the map has proved wrong."""

    def see(self, junction: Junction) -> bool:
        """Note a junction's ways, and say whether they were redrawn."""
        cell, heading, ways = junction
        seen, known = _sides(heading, ways), self.sides.get(cell, ())
        if seen != known:
            self.sides[cell] = seen
            for side in set(known).difference(seen):
                self._forget((cell, side))
            if known:
                self.corrections += 1
                return True
        return False

    def record(self, passage: Passage) -> Literal["new", "same", "changed"]:
        """Note a walk. Corridors run both ways, so it also tells where the way back leads."""
        self.clock += 1
        here, there = passage.junction.cell, passage.cell
        side = passage.junction.ways[passage.way]
        heading = passage.next.heading if passage.next else None
        news = self._link((here, side), Link(passage.reached, there, heading, passage.length, self.clock))
        if heading:
            self.looped |= news == "new" and there in self.sides
            # A start with only two ways is mere corridor to a robot that comes back to it.
            if len(self.sides[here]) > 2:
                back = Link("junction", here, OPPOSITE[side], passage.length, self.clock)
                self._link((there, OPPOSITE[heading]), back)
        return news

    @cached_property
    def known(self) -> dict[Way, Reached]:
        """Where each way led. Later walks leave this copy as it is, so others may keep it."""
        return self._known.copy()

    def onward(self, cell: Cell, heading: Direction | None) -> list[Way]:
        """The ways of a junction, for a robot that cannot turn round."""
        back = heading and OPPOSITE[heading]
        return [(cell, side) for side in self.sides[cell] if side != back]

    def nearest(
        self, start: Junction, wanted: Callable[[Way], bool], toward: Cell | None = None
    ) -> list[Route]:
        """Routes to the wanted ways of the nearest junction that has any: Dijkstra's search.

        With `toward` it is A*, which looks in that cell's direction first.
        """
        before: dict[Way, Way | None] = {}
        queue: list[tuple[int, int, Cell, Direction | None, Way | None]] = [(0, 0, *start[:2], None)]
        while queue:
            estimate, left, cell, heading, via = heappop(queue)
            # A junction is worth a second visit from another side, since that opens the way back.
            ways = [way for way in self.onward(cell, heading) if way not in before]
            if found := [way for way in ways if wanted(way)]:
                route = []
                while via:
                    route.append(via)
                    via = before[via]
                return [(*reversed(route), way) for way in found]
            for way in ways:
                before[way] = via
                if (link := self.links.get(way)) and link.heading:
                    rest = apart(link.cell, toward) if toward else 0
                    heappush(
                        queue, (estimate - left + link.length + rest, rest, link.cell, link.heading, way)
                    )
        return []

    @cached_property
    def grown(self) -> list[Cell]:
        """The junctions that have gained a link since a survey last looked."""
        return []

    @cached_property
    def _known(self) -> dict[Way, Reached]:
        return {way: link.reached for way, link in self.links.items()}

    def _link(self, way: Way, link: Link) -> Literal["new", "same", "changed"]:
        old = self.links.get(way)
        if old:
            old.walked = link.walked
            if old == link:
                return "same"
            self.corrections += 1
        self.links[way] = link
        self._known[way] = link.reached
        self.__dict__.pop("known", None)
        self.grown.append(way[0])
        return "changed" if old else "new"

    def _forget(self, way: Way) -> None:
        if self.links.pop(way, None):
            self._known.pop(way, None)
            self.__dict__.pop("known", None)
            self.corrections += 1


@cache
def _sides(heading: Direction | None, ways: tuple[Direction, ...]) -> tuple[Direction, ...]:
    """The ways on and the way back, in an order that is the same from every side."""
    return tuple(side for ahead, side in OPPOSITE.items() if side in ways or ahead == heading)


def apart(one: Cell, other: Cell) -> int:
    """No route between two cells is shorter than this."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
