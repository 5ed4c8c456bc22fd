"""The search through what foresight has learned.

A set of positions on our road is one integer, with bit p for position p. Moving all of them by two
cells is `positions << 2`, so a step of the search costs the same however many routes it follows.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from learners.crossing.crashes import FAR, Encounter, half
from learners.crossing.motion import Flow, Move, Moves, pace_of
from learners.crossing.records import Future
from sim.crossing.observation import Car, View

Positions = int
Reach = dict[int, Positions]
"""Where our car can be after some steps, by its speed there."""
Blocked = list[dict[int, Positions]]
"""For each step ahead and each number of cells, the positions from which that move crashes."""


class Route(NamedTuple):
    future: Future
    steps: int | None
    """To the goal, as if the road were empty beyond the horizon. None if it ends in a crash."""
    crash: Encounter | None = None


class Lookahead:
    """Finds the quickest route that `crashes` allows. It serves until something new is learned."""

    def __init__(
        self, crashes: Callable[[Encounter], bool], moves: Moves, flow: Flow, goal: int, horizon: int
    ) -> None:
        self.crashes = cache(crashes)
        self.moves, self.flow, self.goal, self.horizon = moves, flow, goal, horizon
        self.pace = pace_of(moves)
        self.options = [list(dict.fromkeys(row)) for row in moves]
        self.lengths = sorted({move.cells for row in moves for move in row})
        self.ways_to: list[list[tuple[int, int]]] = [[] for _ in moves]
        """For each speed, the cells and the earlier speed of every move that ends at it."""
        ways = ((cells, old, new) for old, row in enumerate(self.options) for cells, new in row)
        for cells, old, new in sorted(ways):
            self.ways_to[new].append((cells, old))
        self.far_lane = goal + self.lengths[-1] + FAR
        """Crashes are worked out once, for a lane here, and shifted to each real one."""
        self._our_halves = {cells: self._halves(cells) for cells in self.lengths}
        self._threats = cache(self._find_threats)
        self._starts = cache(self._find_starts)

    def blocked(self, cars: Sequence[Car]) -> Blocked:
        blocked = [dict.fromkeys(self.lengths, 0) for _ in range(self.horizon)]
        for car in cars:
            for step, cells, positions in self._threats(car.lane, car.distance, car.speed):
                blocked[step][cells] |= positions
        return blocked

    def routes(self, view: View, cars: Sequence[Car], blocked: Blocked) -> list[Route]:
        """The best route after each action."""
        routes = {move: self._route(view, move, cars, blocked) for move in self.options[view.speed]}
        return [routes[move] for move in self.moves[view.speed]]

    def _route(self, view: View, first: Move, cars: Sequence[Car], blocked: Blocked) -> Route:
        if blocked[0][first.cells] >> view.position & 1:
            return self._crash([view.position], first.cells, cars)
        reaches = self._spread({first.speed: 1 << view.position + first.cells}, blocked)
        furthest = [(positions.bit_length() - 1, speed) for speed, positions in reaches[-1].items()]
        left, _, position, speed = min((self.pace.steps(self.goal - p, s), -p, p, s) for p, s in furthest)
        positions = self._trace_back(position, speed, reaches, blocked)
        if left and len(reaches) < self.horizon:
            return self._crash([view.position, *positions], min(self.moves[speed]).cells, cars)
        return Route(Future(tuple(positions), None), len(positions) + left)

    def _spread(self, reach: Reach, blocked: Blocked) -> list[Reach]:
        """Breadth first, until a route arrives, all have crashed, or the horizon is met."""
        reaches, options, arrived = [reach], self.options, 1 << self.goal
        for crashing in blocked[1:]:
            if max(reach.values()) >= arrived:
                break
            earlier, reach = reach, {}
            for speed, positions in earlier.items():
                for cells, new_speed in options[speed]:
                    if unharmed := positions & ~crashing[cells]:
                        reach[new_speed] = reach.get(new_speed, 0) | unharmed << cells
            if not reach:
                break
            reaches.append(reach)
        return reaches

    def _trace_back(self, position: int, speed: int, reaches: list[Reach], blocked: Blocked) -> list[int]:
        positions = [position]
        for step in range(len(reaches) - 1, 0, -1):
            for cells, old in self.ways_to[speed]:
                if (reaches[step - 1].get(old, 0) & ~blocked[step][cells]) << cells >> position & 1:
                    position, speed = position - cells, old
                    break
            positions.append(position)
        return positions[::-1]

    def _crash(self, positions: list[int], cells: int, cars: Sequence[Car]) -> Route:
        """The route that starts at the first of these positions, and crashes in moving on from the last."""
        step, start = len(positions) - 1, positions[-1]
        car = next(
            car
            for car in cars
            for when, length, starts in self._threats(car.lane, car.distance, car.speed)
            if when == step and length == cells and starts >> start & 1
        )
        track = list(self._track(car.distance, car.speed, step + 1))
        future = Future((*positions[1:], start + cells), car, tuple([after for _, after, _ in track]))
        return Route(future, None, half(car.lane - start, car.lane - start - cells, cells) + half(*track[-1]))

    def _track(self, distance: int, speed: int, steps: int) -> Iterator[tuple[int, int, int]]:
        """A cross car's distance before and after each coming step, and its speed."""
        for _ in range(steps):
            cells, new_speed = self.flow.move(speed)
            yield distance, distance - cells, speed
            distance, speed = distance - cells, new_speed

    def _find_threats(self, lane: int, distance: int, speed: int) -> list[tuple[int, int, Positions]]:
        """The steps in which this car hits us, with the cells of our move and where that starts."""
        shift = max(self.far_lane - lane, 0)
        return [
            (step, cells, starts >> shift)
            for step, theirs in enumerate(self._track(distance, speed, self.horizon))
            for cells, starts in self._starts(half(*theirs))
        ]

    def _find_starts(self, theirs: Encounter) -> list[tuple[int, Positions]]:
        """The moves that crash into a car that does this in the far lane: their cells and their starts."""
        found = []
        for cells, halves in self._our_halves.items():
            if starts := sum(positions for ours, positions in halves.items() if self.crashes(ours + theirs)):
                found.append((cells, starts))
        return found

    def _halves(self, cells: int) -> dict[Encounter, Positions]:
        """Our half of an encounter in the far lane, and all the starts from which this move makes it."""
        halves: dict[Encounter, Positions] = {}
        for start in range(self.far_lane + self.goal):
            ours = half(self.far_lane - start, self.far_lane - start - cells, cells)
            halves[ours] = halves.get(ours, 0) | 1 << start
        return halves
