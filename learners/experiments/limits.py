"""The best that could have been done in a run's last episodes. For reports only: no learner sees this."""

from statistics import fmean

from learners.commands import Alter, Edit
from learners.training.maze import MazeLoop
from learners.training.run import Run
from sim.crossing.limit import episode_limit
from sim.crossing.road import Road
from sim.maze.layout import MazeScenario
from sim.maze.world import MazeWorld

LAST_EPISODES = 100


def last_episodes(episodes: int) -> range:
    """Those by which a learner's final skill is judged: the last third, and at most 100."""
    return range(episodes - min(-(-episodes // 3), LAST_EPISODES), episodes)


def best_steps(run: Run, episodes: range) -> float | None:
    """The mean of the fewest steps to a goal or an exit, over those episodes that have a way there."""
    scenario, loop = run.state.scenario, run.state.entrants[0].loop
    if isinstance(scenario, Road):
        fewest = [episode_limit(scenario, run.seed, episode) for episode in episodes]
    elif isinstance(loop, MazeLoop) and any(isinstance(c.command, Alter | Edit) for c in run.commands):
        fewest = [loop.world.maze.shortest]  # it was changed by hand, so take it as it now stands
    else:
        fewest = _shortest_routes(scenario, episodes)
    possible = [steps for steps in fewest if steps is not None]
    return fmean(possible) if possible else None


def _shortest_routes(scenario: MazeScenario, tries: range) -> list[int | None]:
    world, routes = MazeWorld.begin(scenario), []
    while world.episode < tries.stop:
        if world.episode in tries:
            routes.append(world.maze.shortest)
        world.next_try()
    return routes
