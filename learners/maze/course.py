"""The plans that `scout` is following."""

from functools import cached_property

from msgspec import Struct

from learners.maze.map import Route
from learners.maze.records import Aim, Plan, Way


class Course(Struct, dict=True):
    """Plans made together, and how far the robot has come along them."""

    plans: list[Plan] = []
    dropped: list[int] = []
    """The plans that it has turned off from, or finished."""
    taken: int = 0

    @property
    def over(self) -> bool:
        return len(self.dropped) == len(self.plans)

    def ahead(self) -> list[Plan]:
        return [plan for number, plan in enumerate(self.plans) if number not in self.dropped]

    def next_shares(self) -> dict[Way, float]:
        """The ways that its plans take next."""
        shares: dict[Way, float] = {}
        for number, plan in enumerate(self.plans):
            if number not in self.dropped:
                way = plan.ways[self.taken]
                shares[way] = shares.get(way, 0) + plan.share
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

    @cached_property
    def shares(self) -> dict[Way, float]:
        shares: dict[Way, float] = {}
        for plan in self.plans:
            for way in plan.ways:
                shares[way] = shares.get(way, 0) + plan.share
        return shares


def shared(aim: Aim, share: float, routes: list[Route]) -> list[Plan]:
    """Plans that divide a share equally."""
    return [Plan(aim, share / len(routes), route) for route in routes if share]
