"""The search through what foresight has learned.

A set of positions on our road is one integer, with bit p for position p. Moving all of them by two
cells is `positions << 2`, so a step of the search costs the same however many routes it follows.
All the crashes ahead are one integer too, so that a cross car adds its own with a single `|`.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from learners.crossing.crashes import FAR, Encounter, half
from learners.crossing.motion import Flow, Move, Moves, pace_of
from learners.crossing.records import Future
from sim.crossing.observation import Car, View

Positions = int
Reach = dict[int, Positions]
"""Where our car can be after some steps, by its speed there."""
Blocked = int
"""Sets of positions side by side, one for each step ahead and each length of move: where it crashes from."""

SEARCHES_KEPT = 2048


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
        self._width = self.far_lane + goal
        self._offsets = {cells: number * self._width for number, cells in enumerate(self.lengths)}
        self._ways_on = [[(self._offsets[cells], cells, new) for cells, new in row] for row in self.options]
        self._step_width = len(self.lengths) * self._width
        self._each_set = sum(1 << bit for bit in range(0, horizon * self._step_width, self._width))
        """Times a set of positions, this gives that set for every step and length."""
        self._threats = cache(self._find_threats)
        self._starts = cache(self._find_starts)
        self._search = lru_cache(SEARCHES_KEPT)(self._best_way)

    def blocked(self, cars: Sequence[Car]) -> Blocked:
        lanes: dict[int, Blocked] = {}
        for car in cars:
            lanes[car.lane] = lanes.get(car.lane, 0) | self._threats(car.distance, car.speed)
        blocked = 0
        for lane, threats in lanes.items():
            blocked |= self._moved(threats, lane)
        return blocked

    def routes(self, view: View, cars: Sequence[Car], blocked: Blocked) -> list[Route]:
        """The best route after each action."""
        # Only the road from here to the goal counts, so situations that differ elsewhere share a search.
        blocked &= self._each_set * ((1 << self.goal) - (1 << view.position))
        routes = {move: self._route(view, move, cars, blocked) for move in self.options[view.speed]}
        return [routes[move] for move in self.moves[view.speed]]

    def _route(self, view: View, first: Move, cars: Sequence[Car], blocked: Blocked) -> Route:
        if blocked >> self._offsets[first.cells] + view.position & 1:
            return self._crash([view.position], first.cells, cars)
        positions, speed, left = self._search(
            view.position + first.cells, first.speed, blocked >> self._step_width
        )
        if left and len(positions) < self.horizon:
            return self._crash([view.position, *positions], min(self.moves[speed]).cells, cars)
        return Route(Future(positions, None), len(positions) + left)

    def _best_way(self, position: int, speed: int, blocked: Blocked) -> tuple[tuple[int, ...], int, int]:
        """The positions of the best way on from here, its last speed, and the steps that are then left."""
        reaches = self._spread({speed: 1 << position}, blocked)
        furthest = [(positions.bit_length() - 1, speed) for speed, positions in reaches[-1].items()]
        left, _, position, speed = min([(self.pace.steps(self.goal - p, s), -p, p, s) for p, s in furthest])
        return self._trace_back(position, speed, reaches, blocked), speed, left

    def _spread(self, reach: Reach, blocked: Blocked) -> list[Reach]:
        """Breadth first, until a route arrives, all have crashed, or the horizon is met."""
        reaches, ways_on = [reach], self._ways_on
        arrived, one_step = 1 << self.goal, (1 << self._step_width) - 1
        while len(reaches) < self.horizon and max(reach.values()) < arrived:
            free, blocked = blocked & one_step ^ one_step, blocked >> self._step_width
            earlier, reach = reach, {}
            for speed, positions in earlier.items():
                for offset, cells, new_speed in ways_on[speed]:
                    if unharmed := positions & free >> offset:
                        reach[new_speed] = reach.get(new_speed, 0) | unharmed << cells
            if not reach:
                break
            reaches.append(reach)
        return reaches

    def _trace_back(
        self, position: int, speed: int, reaches: list[Reach], blocked: Blocked
    ) -> tuple[int, ...]:
        positions = [position]
        for step in reversed(range(len(reaches) - 1)):
            for cells, old in self.ways_to[speed]:
                start = position - cells
                was_there = reaches[step].get(old, 0) << cells >> position & 1
                if was_there and not blocked >> step * self._step_width + self._offsets[cells] + start & 1:
                    position, speed = start, old
                    break
            positions.append(position)
        return tuple(reversed(positions))

    def _crash(self, positions: list[int], cells: int, cars: Sequence[Car]) -> Route:
        """The route that starts at the first of these positions, and crashes in moving on from the last."""
        step, start = len(positions) - 1, positions[-1]
        bit = step * self._step_width + self._offsets[cells] + start
        car = next(c for c in cars if self._moved(self._threats(c.distance, c.speed), c.lane) >> bit & 1)
        track = list(self._track(car.distance, car.speed, step + 1))
        future = Future((*positions[1:], start + cells), car, tuple([after for _, after, _ in track]))
        return Route(future, None, half(car.lane - start, car.lane - start - cells, cells) + half(*track[-1]))

    def _track(self, distance: int, speed: int, steps: int) -> Iterator[tuple[int, int, int]]:
        """A cross car's distance before and after each coming step, and its speed."""
        for _ in range(steps):
            cells, new_speed = self.flow.move(speed)
            yield distance, distance - cells, speed
            distance, speed = distance - cells, new_speed

    def _moved(self, threats: Blocked, lane: int) -> Blocked:
        """From the far lane to a real one. What spills from one set into the next lands beyond the goal."""
        return threats >> max(self.far_lane - lane, 0)

    def _find_threats(self, distance: int, speed: int) -> Blocked:
        """The moves that this car hits, if it is in the far lane."""
        track = enumerate(self._track(distance, speed, self.horizon))
        return sum(self._starts(half(*theirs)) << step * self._step_width for step, theirs in track)

    def _find_starts(self, theirs: Encounter) -> Blocked:
        """The moves of one step that crash into a car that does this in the far lane."""
        return sum(
            positions << self._offsets[cells]
            for cells, halves in self._our_halves.items()
            for ours, positions in halves.items()
            if self.crashes(ours + theirs)
        )

    def _halves(self, cells: int) -> dict[Encounter, Positions]:
        """Our half of an encounter in the far lane, and all the starts from which this move makes it."""
        halves: dict[Encounter, Positions] = {}
        for start in range(self.far_lane + self.goal):
            ours = half(self.far_lane - start, self.far_lane - start - cells, cells)
            halves[ours] = halves.get(ours, 0) | 1 << start
        return halves
