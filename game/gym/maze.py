"""The maze as a Gymnasium environment."""

from os import PathLike, fspath
from typing import TYPE_CHECKING, cast

import numpy as np
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from game.gym.base import FRAME_SIZE, Info, WorldEnv
from sim.maze.coding import MazeCoding
from sim.maze.layout import MazeScenario
from sim.maze.observation import HEADINGS, MOST_WAYS
from sim.maze.world import MazeWorld
from sim.scenarios import load_scenario

if TYPE_CHECKING:
    from pygame import Surface


class MazeEnv(WorldEnv[int]):
    """A step is one choice and the corridor after it. Actions count ways from the left, and wrap around.

    An observation numbers the robot's cell, row by row, together with its heading.
    """

    def __init__(
        self,
        scenario: str | PathLike[str] = "nested",
        render_mode: str | None = None,
        legend: str | None = None,
    ) -> None:
        super().__init__(render_mode)
        self._name, self._legend = fspath(scenario), legend
        self._loaded: tuple[int, MazeScenario] | None = None
        self._begin(0)
        grid = self.world.maze.grid
        self.action_space = Discrete(MOST_WAYS)
        self.observation_space = Discrete(grid.width * grid.height * len(HEADINGS))

    def action_masks(self) -> NDArray[np.bool_]:
        """The actions that need no wrapping around. With no choice to make, that is the first."""
        junction = self.world.junction
        return np.arange(MOST_WAYS) < (len(junction.ways) if junction else 1)

    def _step(self, action: int) -> tuple[int, float, bool, bool, Info]:
        world = self.world
        _, outcome = world.walk(self._coding.choice(world.junction, action) if world.junction else None)
        place, info = self._seen()
        info["cost"] = 1.0 if outcome == "dead_end" else 0.0
        if outcome is None:
            return place, 0.0, False, False, info
        self._playing = False
        info["outcome"] = outcome
        return place, (1.0 if outcome == "exit" else 0.0), outcome != "lost", outcome == "lost", info

    def _begin(self, seed: int) -> None:
        # A generated maze depends on the seed, and a big one takes a while to make.
        if self._loaded is None or self._loaded[0] != seed:
            self._loaded = seed, cast(MazeScenario, load_scenario(self._name, seed, "maze", self._legend))
        self.world = MazeWorld.begin(self._loaded[1])
        self._coding = MazeCoding(self.world.maze.grid.width)

    def _next_episode(self) -> None:
        self.world.next_episode()

    def _opening(self) -> tuple[int, Info]:
        world = self.world
        # A try with no choice in it is left for step() to walk, since a reset cannot end an episode.
        if world.junction is None and world.maze.corridor(world.cell, None, None).junction:
            world.walk(None)
        return self._seen()

    def _seen(self) -> tuple[int, Info]:
        world = self.world
        place = self._coding.place(world.cell, world.heading)
        return place, {"ways": len(world.junction.ways) if world.junction else 0}

    def _rendered(self) -> "Surface":
        from game.window.maze.render import render_maze

        return render_maze(self.world, FRAME_SIZE)
