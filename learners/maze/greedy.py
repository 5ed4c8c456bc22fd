"""A robot under test, which takes the ways that it thinks best and no others."""

from learners.maze.base import Robot
from learners.maze.scout import Scout
from learners.maze.survey import Survey
from sim.cells import Cell, Direction
from sim.maze.observation import Junction


class Greedy(Robot, tag="greedy"):
    """It only ever asks its robot, and so tells it nothing."""

    robot: Robot
    route: dict[Cell, Direction] = {}

    def chances(self, junction: Junction) -> tuple[float, ...]:
        on_route = tuple([float(way == self.route.get(junction.cell)) for way in junction.ways])
        appeals = on_route if any(on_route) else self.robot.chances(junction)
        best = max(appeals)
        return tuple([(appeal == best) / appeals.count(best) for appeal in appeals])


def greedy(robot: Robot) -> Greedy:
    if not isinstance(robot, Scout):
        return Greedy(robot)
    # Its plans may all be for shortcuts, so the shortest route on its map is worked out anew.
    survey = Survey(robot.map)
    if robot.home:
        survey.update(robot.home)
    return Greedy(robot, dict(survey.to_exit or ()))
