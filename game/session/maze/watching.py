"""One junction's chances, try by try. Nothing is stored for the others: their past is replayed on demand."""

from collections.abc import Iterator

from learners.training.maze.loop import MazeLoop, in_maze
from learners.training.run import Run
from sim.maze.observation import Junction

TRIES_SHOWN = 120


class JunctionWatch:
    def __init__(self) -> None:
        self.junction: Junction | None = None
        """As the robot knows it, which stays the same when the maze grows."""
        self.points: dict[int, tuple[float, ...]] = {}
        """Empty for a try at which the junction had other ways, or was none."""

    def turn_to(self, junction: Junction | None) -> None:
        if junction != self.junction:
            self.junction, self.points = junction, {}

    def is_in(self, loop: MazeLoop) -> bool:
        one, grid = self.junction and in_maze(self.junction, loop.origin), loop.world.maze.grid
        return one is not None and grid.holds(one.cell) and grid.ways(one.cell, one.heading) == one.ways

    def note(self, run: Run) -> None:
        loop = run.state.entrants[0].loop
        if self.junction:
            there = self.is_in(loop)
            self.points.setdefault(run.state.episode, loop.actor.chances(self.junction) if there else ())
            if len(self.points) > 3 * TRIES_SHOWN:
                self.points = dict(list(self.points.items())[-2 * TRIES_SHOWN :])

    def forget_after(self, episode: int) -> None:
        self.points = {tries: chances for tries, chances in self.points.items() if tries <= episode}

    def missing(self, run: Run) -> list[int]:
        now = run.state.episode
        shown = range(max(now - TRIES_SHOWN, 0), now + 1) if self.junction else ()
        return [tries for tries in shown if tries not in self.points]

    def filling(self, run: Run) -> Iterator[None]:
        junction, missing, past = self.junction, self.missing(run), run.fork()
        for tries in missing:
            yield from past.seeking((tries, 0))
            if self.junction != junction:
                return
            self.note(past)
