"""The plans that `scout` is following."""

from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct

from learners.maze.records import Aim, Plan, Way
from learners.maze.search import Itinerary
from sim.cells import Cell, Direction
from sim.counts import Count

Shares = tuple[tuple[Direction, float], ...]
"""The plans that pass one junction: the side that each takes, and its share."""


class Course(Struct, dict=True):
    """Plans made together, and how far the robot has come along them."""

    plans: list[Plan] = []
    dropped: list[int] = []
    """The plans that it has turned off from, or finished."""
    taken: Count = 0

    def __post_init__(self) -> None:
        shares: dict[Cell, Shares] = {}
        for plan in self.plans:
            for cell, side in plan.ways:
                shares[cell] = (*shares.get(cell, ()), (side, plan.share))
        self.shares = shares
        """At each junction that a plan passes. It follows from the plans, so it is not saved."""

    @property
    def over(self) -> bool:
        return len(self.dropped) == len(self.plans)

    def renewed(self, plans: list[Plan]) -> "Course":
        """A course at its beginning. Most tries have the plans of the last, and can keep its `shares`."""
        if plans != self.plans:
            return Course(plans)
        self.dropped, self.taken = [], 0
        return self

    def ahead(self) -> list[Plan]:
        return [plan for number, plan in enumerate(self.plans) if number not in self.dropped]

    def next_shares(self, here: Cell) -> Shares:
        """Where the robot stands, of the plans that it has kept to."""
        shares: Shares = ()
        for number, plan in enumerate(self.plans):
            if number not in self.dropped:
                cell, side = plan.ways[self.taken]
                if cell == here:
                    shares += ((side, plan.share),)
        return shares

    def take(self, way: Way) -> Aim | None:
        """Go one way on, and say what for."""
        aim = None
        for number, plan in enumerate(self.plans):
            if number not in self.dropped:
                followed = plan.ways[self.taken] == way
                if followed:
                    aim = aim or plan.aim
                if not followed or len(plan.ways) == self.taken + 1:
                    self.dropped.append(number)
        self.taken += 1
        return aim


@lru_cache(maxsize=1024)
def chances_of(sides: tuple[Direction, ...], shares: Shares) -> tuple[float, ...] | None:
    """Each side's part of these shares, or None if none of them has any."""
    weights = [sum(share for taken, share in shares if taken == side) for side in sides]
    total = sum(weights)
    return tuple(weight / total for weight in weights) if total else None


@cache
def best_shared(appeals: tuple[int, ...]) -> tuple[float, ...]:
    """Equal chances for those that appeal most."""
    best = max(appeals)
    return tuple((appeal == best) / appeals.count(best) for appeal in appeals)


def shared(aim: Aim, share: float, routes: Sequence[Itinerary]) -> list[Plan]:
    """Plans that divide a share equally."""
    return [Plan(aim, share / len(routes), route) for route in routes if share]
