"""What `scout` needs to plan a try: the nearest exit, the nearest untried ways and the stalest way."""

from heapq import heapify, heappop, heappush, heapreplace

from learners.maze.map import Map
from learners.maze.records import Way
from learners.maze.search import Itinerary, Search
from sim.cells import Cell
from sim.maze.observation import OPPOSITE, Junction


class Survey:
    """A search from the start, kept up to date as the map grows, so that a try costs little on a large map.

    It equals one made afresh, and so need not be saved.
    """

    def __init__(self, chart: Map) -> None:
        self.map = chart
        self._made_for: tuple[Junction, int] | None = None
        self._exit: Way | None = None
        self._frontier: list[tuple[int, Cell]] = []
        """A heap of the junctions that had an untried way, by distance."""
        self._by_age: list[tuple[int, Way]] | None = None
        """A heap of the ways to recheck, made when first needed."""
        self.to_exit: Itinerary = ()

    def update(self, home: Junction) -> None:
        """Catch up with the map, as far as the nearest exit. `home` is the first junction of a try."""
        chart = self.map
        if self._made_for != (home, chart.corrections) or home.cell in chart.grown:
            self._begin(home)
        elif not chart.grown:
            return
        search = self.search
        for cell in chart.grown:
            if cell in search.distance:
                search.look_from(cell)
        chart.grown.clear()
        for way, destination in search:
            if destination is None:
                heappush(self._frontier, (search.distance[way[0]], way[0]))
            elif destination.reached == "exit":
                distance = search.distance[way[0]] + destination.length
                if (distance, way) < (search.limit, self._exit):
                    search.limit, self._exit = distance, way
        self.to_exit = search.itinerary(self._exit) if self._exit else ()
        self._by_age = None

    def untried(self) -> list[Way]:
        """Those of the nearest junction that has any, if they could end nearer than the exit."""
        while self._frontier and self._frontier[0][0] + 1 < self.search.limit:
            if ways := [way for way in self.search.onward(self._frontier[0][1]) if way in self.map.untried]:
                return ways
            heappop(self._frontier)
        return []

    def stalest(self) -> Way | None:
        """Of the ways that are walked only on purpose, the one unchecked for longest."""
        if self._by_age is None:
            self._by_age = [(self._checked(way), way) for way in self._last_ways()]
            heapify(self._by_age)
        while self._by_age:
            checked, way = self._by_age[0]
            if checked == self._checked(way):
                return way
            heapreplace(self._by_age, (self._checked(way), way))
        return None

    def leads_to(self, way: Way) -> bool:
        """Whether a try can take this way at the end of a shortest route."""
        return way[0] in self.search.distance and way in self.search.onward(way[0])

    def _begin(self, home: Junction) -> None:
        chart = self.map
        # A way back is never shorter, but one through the start may be out of date, and seem so.
        firsts = filter(None, map(chart.destination, chart.onward(home.cell, home.heading)))
        homeward = {(to.cell, OPPOSITE[to.heading]) for to in firsts if to.heading and to.cell != home.cell}
        self._made_for, self.search = (home, chart.corrections), Search(chart, home, barred=homeward)
        self._exit, self._frontier = None, []
        chart.grown.clear()

    def _last_ways(self) -> list[Way]:
        """Those that end nearer than the exit and lie on no longer route. Taking them all passes the rest."""
        search, corridors = self.search, self.map.corridors
        off_route = [
            way
            for way, to in corridors.items()
            if search.distance.get(way[0], search.limit) + to.length < search.limit
            and not (to.heading and search.via.get(to.cell) == way)
            and way in search.onward(way[0])
        ]
        on_route = {cell: way for cell, way in search.via.items() if search.distance[cell] < search.limit}
        passed = {cell for cell, _ in (*off_route, *on_route.values())}
        return off_route + [
            way for cell, way in on_route.items() if cell not in passed and way not in corridors
        ]

    def _checked(self, way: Way) -> int:
        destination = self.map.destination(way)
        assert destination
        return destination.checked
