"""The shortest routes from the start over a map, kept up to date as the map grows."""

from heapq import heapify, heappop, heappush, heapreplace
from math import inf

from learners.maze.map import Map, Route
from learners.maze.records import Way
from sim.maze.observation import OPPOSITE, Cell, Junction


class Survey:
    """Dijkstra's search, taken up again where links were added, so that a try costs little on a large map.

    Ties go to the lesser way, never to the one found first. A survey that grew with its map therefore
    equals one made afresh, and need not be saved.
    """

    def __init__(self, chart: Map) -> None:
        self.map = chart
        self._made_for: tuple[Junction, int, set[Way]] | None = None

    def update(self, home: Junction) -> None:
        """Catch up with the map. `home` is the first junction of a try."""
        first_links = filter(None, map(self.map.links.get, self.map.onward(home.cell, home.heading)))
        homeward = {(link.cell, OPPOSITE[link.heading]) for link in first_links if link.heading}
        if self._made_for != (made_for := (home, self.map.corrections, homeward)):
            self._made_for, self._home, self._homeward = made_for, home, homeward
            self.distance: dict[Cell, int] = {home.cell: 0}
            self.exit: Way | None = None
            self.exit_distance = inf
            self._via: dict[Cell, Way] = {}
            self._frontier: list[tuple[int, Cell]] = []
            self.map.grown[:] = [home.cell]
        if self.map.grown:
            self._spread(
                [(self.distance[cell], cell) for cell in set(self.map.grown) if cell in self.distance]
            )
            self.map.grown.clear()
            self._by_age: list[tuple[int, Way]] | None = None

    def route(self, way: Way) -> Route:
        ways = [way]
        while before := self._via.get(ways[-1][0]):
            ways.append(before)
        return tuple(reversed(ways))

    def untried(self) -> list[Way]:
        """Those of the nearest junction that has any, if they could end nearer than the exit."""
        while self._frontier and self._frontier[0][0] + 1 < self.exit_distance:
            if ways := [way for way in self._onward(self._frontier[0][1]) if way not in self.map.links]:
                return ways
            heappop(self._frontier)
        return []

    def stalest(self) -> Way | None:
        """Of the ways nearer than the exit that lie on no route, and so are walked only on purpose."""
        links = self.map.links
        if self._by_age is None:
            self._by_age = [
                (link.walked, way)
                for cell, distance in self.distance.items()
                for way in self._onward(cell)
                if (link := links.get(way))
                and distance + link.length < self.exit_distance
                and not (link.heading and self._via.get(link.cell) == way)
            ]
            heapify(self._by_age)
        while self._by_age:
            walked, way = self._by_age[0]
            if walked == links[way].walked:
                return way
            heapreplace(self._by_age, (links[way].walked, way))
        return None

    def leads_to(self, way: Way) -> bool:
        """Whether a try can take this way at the end of a shortest route."""
        return way[0] in self.distance and way in self._onward(way[0])

    def _onward(self, cell: Cell) -> list[Way]:
        via = self._via.get(cell)
        ways = self.map.onward(cell, self.map.links[via].heading if via else self._home.heading)
        return [way for way in ways if not via or way not in self._homeward]

    def _spread(self, queue: list[tuple[int, Cell]]) -> None:
        heapify(queue)
        while queue:
            distance, cell = heappop(queue)
            if distance > self.distance[cell]:
                continue
            for way in self.map.onward(cell, None if distance else self._home.heading):
                if distance and way in self._homeward:
                    continue  # elsewhere a way back is never shorter, but this one may be out of date
                link = self.map.links.get(way)
                if link is None:
                    heappush(self._frontier, (distance, cell))
                    continue
                further = distance + link.length
                if link.reached == "exit" and (further, way) < (self.exit_distance, self.exit):
                    self.exit_distance, self.exit = further, way
                elif link.heading and (further, way) < (
                    self.distance.get(link.cell, inf),
                    self._via.get(link.cell),
                ):
                    self.distance[link.cell], self._via[link.cell] = further, way
                    heappush(queue, (further, link.cell))
