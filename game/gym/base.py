"""What both environments share: seeds, refusals and frames."""

import os
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from sim.errors import InputError

if TYPE_CHECKING:
    from pygame import Surface

Observation = TypeVar("Observation")
Info = dict[str, Any]
FRAME_SIZE = (960, 544)
"""Multiples of 16, which video encoders take without scaling."""


class WorldEnv(gymnasium.Env[Any, Any], Generic[Observation]):
    """A seeded reset begins the run that `giveway run --seed` would. Any other begins its next episode."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}

    def __init__(self, render_mode: str | None) -> None:
        if render_mode not in (None, "rgb_array"):
            raise InputError(f"render_mode cannot be {render_mode!r}. Give 'rgb_array' or None.")
        self.render_mode = render_mode
        self._begun = False
        self._playing = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        if self._begun and seed is None:
            self._next_episode()
        else:
            super().reset(seed=seed)
            self._begin(int(self.np_random.integers(2**63)) if seed is None else seed)
        self._begun = self._playing = True
        return self._opening()

    def render(self) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            return None
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        from pygame.image import tobytes

        width, height = FRAME_SIZE
        return np.frombuffer(bytearray(tobytes(self._rendered(), "RGB")), np.uint8).reshape(height, width, 3)

    def _refusal(self, action: object) -> Exception:
        if not self._playing:
            return gymnasium.error.ResetNeeded("No episode is under way. Call reset() before step().")
        return InputError(f"There is no action {action!r}. Give one from {self.action_space}.")

    def _begin(self, seed: int) -> None:
        raise NotImplementedError

    def _next_episode(self) -> None:
        raise NotImplementedError

    def _opening(self) -> tuple[Observation, Info]:
        raise NotImplementedError

    def _rendered(self) -> "Surface":
        raise NotImplementedError
