"""Small environments, sound and unsound, which tests name as FILE.py:CLASS."""

import random
import time

import gymnasium
import numpy as np
from gymnasium import spaces


def named(name):
    return f"{__file__}:{name}"


class Corridor(gymnasium.Env):
    """Walk right to the end. The left end costs, and puts the walker back."""

    observation_space = spaces.Box(-np.inf, np.inf, (2,))
    action_space = spaces.Discrete(2)

    def __init__(self, length=4, unit=1.0, pay=1.0):
        self.length, self.unit, self.pay, self.taken = length, unit, pay, 0

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.place, self.time = 1, 0
        return self.seen(), {}

    def seen(self):
        return np.array([self.place * self.unit, self.np_random.random()], np.float32)

    def step(self, action):
        self.place, self.time, self.taken = self.place + 2 * action - 1, self.time + 1, self.taken + 1
        fell, done = self.place == 0, self.place == self.length
        self.place += fell
        return self.seen(), self.pay * (done - fell - 0.1), done, self.time == 30, {"cost": float(fell)}


class SixValues(Corridor):
    def step(self, action):
        seen, reward, *ends, info = super().step(action)
        return seen, reward, info["cost"], *ends, {}


class FourValues(Corridor):
    def step(self, action):
        seen, reward, done, _, info = super().step(action)
        return seen, reward, done, info


class Swapped(Corridor):
    def step(self, action):
        seen, reward, done, *rest = super().step(action)
        return seen, done, reward, *rest


class Unseeded(Corridor):
    def reset(self, seed=None, options=None):
        return super().reset()


class OldReset(Corridor):
    def reset(self, seed=None, options=None):
        return super().reset(seed)[0]


class GlobalLuck(Corridor):
    """It draws from the global generators, and prints."""

    def step(self, action):
        print("stepping")
        return super().step(action if random.random() + np.random.random() < 1.5 else 1 - action)


class Breaks(Corridor):
    def __init__(self, how="raises", after=700):
        super().__init__()
        self.how, self.after = how, after

    def reset(self, seed=None, options=None):
        if self.how == "reset" and self.taken > self.after:
            raise RuntimeError("jammed")
        return super().reset(seed)

    def step(self, action):
        seen, reward, *rest = super().step(action)
        if self.taken > self.after:
            if self.how == "raises":
                raise RuntimeError("jammed")
            if self.how == "exits":
                raise SystemExit(3)
            if self.how == "sleeps":
                time.sleep(60)
            while self.how == "loops":
                pass
            seen = {"nan": seen * np.nan, "short": seen[:1]}.get(self.how, seen)
            reward = {"nan reward": np.nan, "no reward": None}.get(self.how, reward)
        return seen, reward, *rest


class OneBadSeed(Corridor):
    def __init__(self, bad):
        super().__init__(pay=1e-4)
        self.bad = bad

    def reset(self, seed=None, options=None):
        assert seed != self.bad
        return super().reset(seed)


class Endless(Corridor):
    def step(self, action):
        return np.zeros(2, np.float32), 0.0, False, False, {}


class BadPicture(Corridor):
    metadata = {"render_modes": ["rgb_array"]}

    def render(self):
        raise RuntimeError("no OpenGL")


class NeedsPackage(Corridor):
    def __init__(self):
        import not_a_package  # noqa: F401


class Spaced(gymnasium.Env):
    """Any spaces. It keeps what it has shown and been given."""

    def __init__(self, observation_space, action_space):
        self.observation_space, self.action_space = observation_space, action_space

    def reset(self, seed=None, options=None):
        self.observation_space.seed(seed)
        return self.observation_space.sample(), {}

    def step(self, action):
        assert self.action_space.contains(action)
        return self.observation_space.sample(), 0.0, False, True, {}


def image():
    return Spaced(spaces.Box(0, 255, (7, 7, 3), np.uint8), spaces.Discrete(2))


def text():
    return Spaced(spaces.Dict(place=spaces.Discrete(3), mission=spaces.Text(9)), spaces.Discrete(2))


def mixed():
    shown = spaces.Dict(place=spaces.Discrete(3, start=5), speed=spaces.Box(-1, 1, (2,)))
    return Spaced(shown, spaces.MultiDiscrete([2, 3]))


def wide():
    return Spaced(spaces.Box(0, 1, (11,)), spaces.Discrete(2))


class Aim(gymnasium.Env):
    """One step, which pays more the nearer the action is to the number shown."""

    observation_space = spaces.Box(100, 300, (1,))
    action_space = spaces.Box(0, 400, (1,))

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.mark = self.np_random.uniform(100, 300, 1).astype(np.float32)
        return self.mark, {}

    def step(self, action):
        assert self.action_space.contains(action)
        return self.mark, -abs(action - self.mark), True, False, {}
