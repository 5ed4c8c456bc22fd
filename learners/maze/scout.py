"""Beyond the paper: a robot that keeps a map, and plans each try on it.

Start at `learn`: it notes each walk on the `Map`, and plans anew when it must. `_plan_try` plans from the
start, on a `Survey`. `_way_on` plans from where the robot stands, when those plans run out or prove wrong.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated

from msgspec import field

from learners.learner import Dial, Value
from learners.maze.base import Robot
from learners.maze.course import Course, best_shared, chances_of, shared
from learners.maze.map import Known, Map, apart
from learners.maze.records import Aim, MapUpdate, Outlook, Plan, Way
from learners.maze.search import Itinerary, nearest
from learners.maze.survey import Survey
from sim.cells import OFFSETS, Cell
from sim.dice import Dice
from sim.maze.observation import Junction, Passage, Reached

APPEAL: dict[Reached | None, int] = {"dead_end": 0, "junction": 1, None: 2, "exit": 3}
"""How it ranks ways, by where they led, at a junction that no plan passes."""


class Scout(Robot, tag="scout"):
    title = "Scout"
    about = "Keeps a map, takes the shortest route, and now and then checks for a nearer exit"

    curiosity: Annotated[float, Dial("Curiosity", "How often a try looks for a nearer exit")] = 0.05

    map: Map = field(default_factory=Map)
    surprises: list[Way] = []
    """The ways that have changed, the latest last."""
    doubted: int = 0
    """By the map's clock: a way last checked before then is unchecked."""
    home: Junction | None = None
    """The first junction of a try."""
    at: Junction | None = None
    """Where it stands or, between tries, expects to."""
    opening: Course = field(default_factory=Course)
    """The plans made at the start."""
    detour: Course | None = None
    """The plans made since, when those ran out or proved wrong."""
    goal: Cell | None = None
    """The exit that it last meant to use."""
    goal_distance: int = 0
    """From the start, or 0 if this try began with no exit known."""
    hopeful: bool = False
    """Whether the map may hold a route from here to an exit."""

    def arrive(self, junction: Junction) -> None:
        redrawn = self.map.see(junction)
        if redrawn:
            self._doubt()
        if self._under_way and junction.heading and junction != self.home:
            self._plan_detour(junction, exploring=False)
        elif self._under_way or redrawn or junction != self.home:
            self._plan_try(junction)

    def chances(self, junction: Junction) -> tuple[float, ...]:
        """Each way's share of the plans that pass this junction."""
        cell, _, sides = junction
        course = self.detour or self.opening
        shares = course.next_shares(cell) if junction == self.at else course.shares.get(cell, ())
        if shares and (planned := chances_of(sides, shares)):
            return planned
        if (shares := self.opening.shares.get(cell, ())) and (planned := chances_of(sides, shares)):
            return planned
        return best_shared(tuple([APPEAL[self._led_to((cell, side))] for side in sides]))

    def learn(self, passage: Passage, dice: Dice) -> MapUpdate | None:
        if passage.junction != self.at:
            self.arrive(passage.junction)
        way = (passage.junction.cell, passage.junction.ways[passage.way])
        course, was, there = self.detour or self.opening, self._led_to(way), passage.next
        aim, corrections = course.take(way), self.map.corrections
        update = None
        if there or passage.reached != "junction":  # or else it was lost within the corridor
            update = MapUpdate(self.map.record(passage), was, aim)
            if update.news == "changed":
                self.surprises = [*(other for other in self.surprises if other != way), way]
            if (there and self.map.see(there)) or update.news == "changed":
                self._doubt()
        if passage.outcome or not there:
            self._plan_try(self.home or passage.junction)
        elif self.map.corrections != corrections or course.over:
            self._plan_detour(there, exploring=was is None)
        else:
            self.at = there
        return update

    def tune(self, name: str, value: Value) -> None:
        super().tune(name, value)
        if self.home and not self._under_way:
            self._plan_try(self.home)

    def outlook(self, ways: int) -> Outlook:
        course = self.detour or self.opening
        ahead = course.ahead()
        total = sum(plan.share for plan in ahead)
        plans = tuple(Plan(plan.aim, plan.share / total, plan.ways[course.taken :]) for plan in ahead)
        # Whoever draws it only reads it, so a view of the map serves as the dictionary.
        return Outlook(Known(self.map), plans)

    def _plan_try(self, home: Junction) -> None:
        survey = self._survey
        survey.update(home)
        untried = [survey.search.itinerary(way) for way in survey.untried()]
        if route := survey.to_exit:
            self.goal, self.goal_distance = self.map.corridors[route[-1]].cell, int(survey.search.limit)
            plans = self._use_exit(route, untried)
        else:
            self.goal_distance = 0
            plans = self._seek_exit(untried)
        self.home = self.at = home
        self.opening, self.detour, self.hopeful = self.opening.renewed(plans), None, bool(route)

    def _use_exit(self, route: Itinerary, untried: list[Itinerary]) -> list[Plan]:
        """With an exit known. Among loops, any untried way might be a shortcut, so those come first."""
        if untried and self.map.looped:
            return shared("shortcut", 1, untried)
        if untried:
            checks = shared("untried", self.curiosity, untried)
        elif self.curiosity and (stalest := self._survey.stalest()):
            checks = shared("recheck", self.curiosity, [self._survey.search.itinerary(stalest)])
        else:
            checks = []
        return shared("exit", 1 - self.curiosity if checks else 1, [route]) + checks

    def _seek_exit(self, untried: list[Itinerary]) -> list[Plan]:
        """With no exit known: where it has been before, then the nearest untried way, then the stalest."""
        survey = self._survey
        for way in reversed(self.surprises):
            if self._led_to(way) == "dead_end" and self._unchecked(way) and survey.leads_to(way):
                return shared("changed_before", 1, [survey.search.itinerary(way)])
        if untried:
            return shared("untried", 1, untried)
        stalest = survey.stalest()
        if not stalest:
            return []
        if not self._unchecked(stalest):
            self.doubted = self.map.clock + 1  # it has looked everywhere, and begins again
        return shared("recheck", 1, [survey.search.itinerary(stalest)])

    def _plan_detour(self, here: Junction, exploring: bool) -> None:
        self.at, self.detour = here, Course(self._way_on(here, exploring))

    def _way_on(self, here: Junction, exploring: bool) -> list[Plan]:
        """Within a try: a shortcut if it has just walked a new way, else an exit, else an unchecked way."""
        shortcuts = exploring and self.hopeful and self.map.looped and self.goal_distance
        untried = [(way,) for side in here.ways if (way := (here.cell, side)) in self.map.untried]
        if untried and (len(untried) == len(here.ways) or not self.hopeful):  # there is nothing to search for
            return self._explore("shortcut" if shortcuts else "untried", untried)
        return (shortcuts and self._to_shortcut(here)) or self._to_exit(here) or self._to_unchecked(here)

    def _to_shortcut(self, here: Junction) -> list[Plan]:
        if not any(map(self._promising, reversed(self.map.untried))):
            return []  # a search would cover the whole map to find that out
        return self._explore("shortcut", nearest(self.map, here, self._promising))

    def _to_exit(self, here: Junction) -> list[Plan]:
        hopeful = self.hopeful and any(to.reached == "exit" for to in self.map.corridors.values())
        routes = nearest(self.map, here, self._leaves, toward=self.goal) if hopeful else []
        self.hopeful = bool(routes)  # a search that fails is not repeated
        return shared("exit", 1, routes)

    def _to_unchecked(self, here: Junction) -> list[Plan]:
        if not (routes := nearest(self.map, here, self._unchecked)):
            self.doubted = self.map.clock + 1
            routes = nearest(self.map, here, self._unchecked)
        untried = [route for route in routes if route[-1] in self.map.untried]
        return self._explore("untried" if untried else "recheck", untried or routes)

    def _explore(self, aim: Aim, routes: Sequence[Itinerary]) -> list[Plan]:
        """On open floor it keeps near the start, and so sweeps outwards with no gaps to come back for."""
        if routes and self.map.roomy:
            return [Plan(aim, 1.0, min(routes, key=self._from_home))]
        return shared(aim, 1, routes)

    def _from_home(self, route: Itinerary) -> int:
        """As the crow flies, squared, one step into a route's last way."""
        assert self.home
        (column, row), side = route[-1]
        (across, down), home = OFFSETS[side], self.home.cell
        across, down = column + across - home[0], row + down - home[1]
        return across * across + down * down

    def _doubt(self) -> None:
        """Something has changed, so anything else may have too."""
        self.doubted, self.hopeful = self.map.clock, True

    def _led_to(self, way: Way) -> Reached | None:
        destination = self.map.destination(way)
        return destination.reached if destination else None

    def _leaves(self, way: Way) -> bool:
        return self._led_to(way) == "exit"

    def _unchecked(self, way: Way) -> bool:
        destination = self.map.destination(way)
        return not destination or destination.checked < self.doubted

    def _promising(self, way: Way) -> bool:
        """Untried, and near enough to the start as the crow flies to give a shorter route."""
        assert self.home
        return way in self.map.untried and apart(self.home.cell, way[0]) + 1 < self.goal_distance

    @property
    def _under_way(self) -> bool:
        return self.opening.taken > 0

    @cached_property
    def _survey(self) -> Survey:
        return Survey(self.map)
