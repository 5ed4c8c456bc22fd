"""Shortest routes over `scout`'s map."""

from collections.abc import Callable, Collection, Iterator
from heapq import heappop, heappush
from math import inf

from learners.maze.map import Destination, Map, apart, open_sides
from learners.maze.records import Way
from sim.cells import Cell
from sim.maze.observation import Junction

Itinerary = tuple[Way, ...]
"""The ways to take, one after another."""


class Search:
    """Dijkstra's search from one junction. With `toward` it is A*, which looks in that direction first.

    It is not scipy's, which searches a whole, finished graph. This one is used thousands of times on a map
    that grows with each step, so it must stop at the first find, and take up again where the map grew.

    Ties go to the lesser way, never to the one found first, so a search taken up again equals a new one.
    """

    def __init__(
        self, chart: Map, start: Junction, toward: Cell | None = None, barred: Collection[Way] = ()
    ) -> None:
        self.map, self.start, self.toward, self.barred = chart, start, toward, barred
        self.distance: dict[Cell, int] = {start.cell: 0}
        self.via: dict[Cell, Way] = {}
        """The last way of the shortest route to each junction."""
        self.limit = inf
        """It leaves junctions this far away for later."""
        self._queue: list[tuple[int, int, Cell]] = []
        self.look_from(start.cell)

    def look_from(self, cell: Cell) -> None:
        left = apart(cell, self.toward) if self.toward else 0
        heappush(self._queue, (self.distance[cell] + left, left, cell))

    def __iter__(self) -> Iterator[tuple[Way, Destination | None]]:
        """The ways of each junction, the nearest junction first, and where they lead."""
        chart, queue, distance, via = self.map, self._queue, self.distance, self.via
        while queue and queue[0][0] < self.limit:
            estimate, left, cell = heappop(queue)
            so_far = estimate - left
            if so_far > distance[cell]:
                continue  # a shorter route to it was found since
            for side in open_sides(chart.places[cell].walls, None if so_far else self.start.heading):
                way = (cell, side)
                if way in self.barred:
                    continue
                destination = chart.destination(way)
                if destination and destination.heading:
                    there, further = destination.cell, so_far + destination.length
                    best = distance.get(there)
                    if best is None or further < best:
                        distance[there], via[there] = further, way
                        self.look_from(there)
                    elif further == best and way < via[there]:
                        via[there] = way
                yield way, destination

    def first(self, wanted: Callable[[Way], bool]) -> list[Itinerary]:
        """Routes to the wanted ways of the first junction that has any."""
        for way, _ in self:
            if wanted(way) and (ways := list(filter(wanted, self.onward(way[0])))):
                return [self.itinerary(way) for way in ways]
        return []

    def onward(self, cell: Cell) -> list[Way]:
        """The ways that are open to a robot that came to a junction by the shortest route."""
        arrival = self.map.destination(self.via[cell]) if cell in self.via else None
        ways = self.map.onward(cell, arrival.heading if arrival else self.start.heading)
        return [way for way in ways if way not in self.barred]

    def itinerary(self, way: Way) -> Itinerary:
        """The shortest route to a way, and the way."""
        ways = [way]
        while before := self.via.get(ways[-1][0]):
            ways.append(before)
        return tuple(reversed(ways))


def nearest(
    chart: Map, start: Junction, wanted: Callable[[Way], bool], toward: Cell | None = None
) -> list[Itinerary]:
    """Routes to the wanted ways of the nearest junction that has any."""
    routes: list[Itinerary] = [(way,) for side in start.ways if wanted(way := (start.cell, side))]
    if routes := routes or Search(chart, start, toward).first(wanted):
        return routes
    # They may lie behind the robot, which can turn round only by going round a loop.
    search = Search(chart, start)
    for way, to in search:
        if to and to.heading and search.via.get(to.cell) != way and way in search.onward(way[0]):
            turned = Search(chart, Junction(to.cell, to.heading, ()), toward)
            return [search.itinerary(way) + rest for rest in turned.first(wanted)]
    return []
