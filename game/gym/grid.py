"""The grid as a Gymnasium environment."""

from os import PathLike, fspath
from typing import TYPE_CHECKING, cast

import numpy as np
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from game.gym.base import FRAME_SIZE, Info, WorldEnv
from sim.grid.board import GridScenario
from sim.grid.coding import GridCoding
from sim.grid.observation import ACTIONS
from sim.grid.world import GridWorld
from sim.scenarios import load_scenario

if TYPE_CHECKING:
    from pygame import Surface


class GridEnv(WorldEnv[int]):
    """As in CliffWalking, cells are numbered row by row, and the actions are up, right, down and left."""

    def __init__(
        self,
        scenario: str | PathLike[str] = "cliff",
        render_mode: str | None = None,
        legend: str | None = None,
    ) -> None:
        super().__init__(render_mode)
        self._scenario = cast(GridScenario, load_scenario(fspath(scenario), 0, "grid", legend))
        self._coding = GridCoding(self._scenario.board.width)
        self._begin(0)
        self.action_space = Discrete(len(ACTIONS))
        self.observation_space = Discrete(self._coding.width * self._scenario.board.height)

    def action_masks(self) -> NDArray[np.bool_]:
        """Every move can be made everywhere, also into a wall."""
        return np.ones(len(ACTIONS), bool)

    def _step(self, action: int) -> tuple[int, float, bool, bool, Info]:
        move, outcome = self.world.advance(action)
        place, info = self._coding.observation(move.after), {"cost": 1.0 if move.failed else 0.0}
        if outcome is None:
            return place, move.reward, False, False, info
        self._playing = False
        return place, move.reward, outcome != "stall", outcome == "stall", {**info, "outcome": outcome}

    def _begin(self, seed: int) -> None:
        self.world = GridWorld.begin(self._scenario, seed)

    def _next_episode(self) -> None:
        self.world.next_episode()

    def _opening(self) -> tuple[int, Info]:
        return self._coding.observation(self.world.view), {}

    def _rendered(self) -> "Surface":
        from game.window.grid.render import render_grid

        return render_grid(self.world, FRAME_SIZE)
