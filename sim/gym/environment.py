"""A living environment, with its faults, prints and random draws kept to itself."""

import random
import sys
import traceback
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import isfinite
from pathlib import Path
from reprlib import repr as short_repr
from typing import Any, ClassVar, TypeVar

import gymnasium
import numpy as np

from sim.arrays import Array
from sim.coding import AnyAction
from sim.errors import BreakdownError, InputError
from sim.gym.failure import USUAL, Answer, failure_test
from sim.gym.making import how_to_install, made
from sim.gym.scenario import MOST_STEPS, GymScenario, file_and_class
from sim.gym.spaces import Spaces
from sim.gym.watchdog import HangError, watchdog

STEP_SECONDS, START_SECONDS = 15, 60
_FIVE = "five values, in this order: observation, reward, terminated, truncated, info"
_FLAGS = False, True, None
Found = TypeVar("Found")


class Environment:
    _has_generators: ClassVar["Callable[[], Environment | None]"] = staticmethod(lambda: None)
    """The one whose draws the global generators hold."""

    def __init__(self, scenario: GymScenario, drawn: bool = False) -> None:
        self.scenario, self.drawn = scenario, drawn
        self._dog, self._seconds = watchdog(), scenario.timeout or STEP_SECONDS
        self.can_draw = False
        self._why_no_picture = "It has no picture of its own, so here are its numbers."
        self._generators: tuple[Any, Any] | None = None
        self._call(self._make, None, scenario.timeout or START_SECONDS)

    def reset(self, seed: int) -> tuple[float, ...]:
        return self._call(self._reset, seed, self._seconds)

    def step(self, action: AnyAction, shown: bool = False) -> tuple[Answer, bool]:
        """Also says whether it was a failure."""
        if self.drawn:
            self._draw(shown)
        return self._call(self._step, action, self._seconds)

    def picture(self) -> Array | str:
        """Rows of red, green and blue, or else why there are none. Learning can go on without."""
        if self.drawn and self.can_draw:
            try:
                self._draw(True)
                return self._call(self._picture, None, self._seconds)
            except BreakdownError as error:
                self.can_draw, self._why_no_picture = False, f"It cannot be drawn. {error}"
        return self._why_no_picture

    def _make(self, _: None) -> None:
        self._seed(0)
        self._env, limit = made(self.scenario, self.drawn)
        env = self._env
        for needed in ("observation_space", "action_space", "reset", "step"):
            if getattr(env, needed, None) is None:
                raise InputError(f"It has no {needed}, which a Gymnasium environment needs.")
        self.step_limit: int | None = self.scenario.step_limit or limit
        if self.step_limit is not None and self.step_limit not in range(1, MOST_STEPS + 1):
            raise InputError(
                f"Its time limit is {self.step_limit}. Give a step_limit of up to {MOST_STEPS:,}."
            )
        self.spaces = Spaces(env.observation_space, env.action_space, self.scenario)
        self._failed = failure_test(self.scenario.failure or USUAL, self.spaces.interface.names)
        metadata = getattr(env, "metadata", {})
        self.can_draw = "rgb_array" in metadata.get("render_modes", ())
        self.steps_a_second = float(metadata.get("render_fps") or 10)
        if not self.drawn:  # those that have drawn shut pygame down as they close, and ours with it
            weakref.finalize(self, _close, env).atexit = False

    def _seed(self, seed: int) -> None:
        """Many an environment draws from the global generators, and it should repeat all the same."""
        random.seed(seed)
        np.random.seed(seed)

    def _reset(self, seed: int) -> tuple[float, ...]:
        self._seed(seed)
        if self.scenario.code and isinstance(self._env, gymnasium.Env):
            self._env.np_random = np.random.default_rng(seed)  # its reset may forget to
        given = self._env.reset(seed=seed)
        if not (isinstance(given, tuple) and len(given) == 2 and isinstance(given[1], Mapping)):
            raise InputError(f"Its reset returned {short_repr(given)}. Return observation, info.")
        return self.spaces.flattened(given[0])

    def _step(self, action: AnyAction) -> tuple[Answer, bool]:
        match self._env.step(self.spaces.action(action)):
            case seen, reward, terminated, truncated, info:
                pass
            case seen, reward, cost, terminated, truncated, info:  # as in Safety-Gymnasium
                info = {**(info or {}), "cost": cost}
            case other:
                raise InputError(f"Its step returned {short_repr(other)}. Return {_FIVE}.")
        if terminated not in _FLAGS or truncated not in _FLAGS:
            raise InputError(f"Its step gave {terminated!r} and {truncated!r} for two flags. Return {_FIVE}.")
        paid = _number(reward)
        if not isfinite(paid):
            raise InputError(
                f"Its step gave the reward {short_repr(reward)}, which is NaN or no finite number."
            )
        answer = Answer(self.spaces.flattened(seen), paid, bool(terminated), bool(truncated), info or {})
        return answer, self._failed(answer)

    def _draw(self, on: bool) -> None:
        """Some do extra work in each step for their picture, as the lander does for its flames."""
        with suppress(AttributeError):
            getattr(self._env, "unwrapped", self._env).render_mode = "rgb_array" if on else None

    def _picture(self, _: None) -> Array:
        frame = np.asarray(self._env.render())
        if frame.ndim != 3 or frame.shape[2] < 3 or not frame.size:
            raise InputError("Its render did not return an array of height × width × 3.")
        return frame[..., :3].astype(np.uint8, copy=False)

    def _call(self, work: Callable[[Any], Found], argument: object, seconds: int) -> Found:
        if (last := Environment._has_generators()) is not self:
            self._take_generators(last)
        out, sys.stdout = sys.stdout, sys.stderr
        try:
            self._dog.call = [seconds]
            return work(argument)
        except (Exception, SystemExit, HangError) as error:
            raise BreakdownError(self._explained(error, seconds)) from error
        finally:
            self._dog.call, sys.stdout = None, out

    def _take_generators(self, last: "Environment | None") -> None:
        if last:
            last._generators = random.getstate(), np.random.get_state()
        if self._generators:
            random.setstate(self._generators[0])
            np.random.set_state(self._generators[1])
        Environment._has_generators = weakref.ref(self)

    def _explained(self, error: BaseException, seconds: int) -> str:
        """At the deepest line that is the author's own."""
        place, own = self.scenario.id, file_and_class(self.scenario.id)
        if own:
            folder = Path(own[0]).expanduser().resolve().parent
            lines = [
                (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
            ]
            for file, line in lines:
                if Path(file).parent == folder:
                    place = f"{Path(own[0]).with_name(Path(file).name)}, line {line}"
        if isinstance(error, HangError):
            return (
                f"{place}: It hangs: no answer came within {seconds} seconds. "
                f"If it is only slow, put timeout = {10 * seconds} in a scenario file."
            )
        words = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        return f"{place}: {how_to_install(error) or words}"


def _number(reward: Any) -> float:
    try:
        return float(reward.item() if isinstance(reward, np.ndarray) else reward)
    except (TypeError, ValueError):
        return float("nan")


def _close(env: Any) -> None:
    with suppress(Exception):
        env.close()
