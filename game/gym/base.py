"""What the environments share: seeds, actions and frames."""

import operator
import os
import time
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from sim.errors import InputError

if TYPE_CHECKING:
    from pygame import Surface

Observation = TypeVar("Observation")
Info = dict[str, Any]
FRAME_SIZE = (960, 544)
"""Multiples of 16, which video encoders take without scaling."""


def action_number(action: Any, space: "Discrete[Any]") -> int:
    """A whole number of the space, also if it comes alone in an array, as policies often give it."""
    single = action.item() if isinstance(action, np.ndarray | np.generic) and action.size == 1 else action
    try:
        number = int(single) if isinstance(single, float) and single.is_integer() else operator.index(single)
    except TypeError:
        number = None
    first = int(space.start)
    last = first + int(space.n) - 1
    if number is None or not first <= number <= last:
        raise InputError(f"There is no action {action!r}. Give a whole number from {first} to {last}.")
    return number


class WorldEnv(gymnasium.Env[Any, Any], Generic[Observation]):
    """A seeded reset begins the run that `giveway run --seed` would. Any other begins its next episode."""

    metadata = {"render_modes": ["human", "rgb_array"], "render_fps": 4}
    action_space: "Discrete[Any]"

    def __init__(self, render_mode: str | None) -> None:
        if render_mode not in (None, "human", "rgb_array"):
            raise InputError(f"render_mode cannot be {render_mode!r}. Give 'human', 'rgb_array' or None.")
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
        opening = self._opening()
        if self.render_mode == "human":
            self.render()
        return opening

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if not self._playing:
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset() before step().")
        # The usual case is told apart first, since a whole step takes only a microsecond or two.
        if type(action) is not int or not 0 <= action < self._action_count:
            action = action_number(action, self.action_space)
        result = self._step(action)
        if self.render_mode == "human":
            self.render()
        return result

    def render(self) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            return None
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        import pygame

        if self.render_mode == "rgb_array":
            width, height = FRAME_SIZE
            pixels = bytearray(pygame.image.tobytes(self._rendered(), "RGB"))
            return np.frombuffer(pixels, np.uint8).reshape(height, width, 3)
        # pygame keeps the window, so that the environment can still be copied.
        if (window := pygame.display.get_surface()) is None:
            window = pygame.display.set_mode(FRAME_SIZE)
            pygame.display.set_caption("Giveway")
        window.blit(self._rendered())
        pygame.event.pump()
        pygame.display.flip()
        time.sleep(1 / self.metadata["render_fps"])
        return None

    def close(self) -> None:
        if self.render_mode == "human" and self._begun:
            import pygame

            pygame.display.quit()

    @cached_property
    def _action_count(self) -> int:
        return int(self.action_space.n)

    def _step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        raise NotImplementedError

    def _begin(self, seed: int) -> None:
        raise NotImplementedError

    def _next_episode(self) -> None:
        raise NotImplementedError

    def _opening(self) -> tuple[Observation, Info]:
        raise NotImplementedError

    def _rendered(self) -> "Surface":
        raise NotImplementedError
