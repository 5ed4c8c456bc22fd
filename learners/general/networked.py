"""What `dqn`, `reinforce` and `ppo` share: they gather steps, and now and then learn from many at once."""

from typing import Annotated

from msgspec import Struct

from learners.general.approximate import Approximate
from learners.learner import Dial
from learners.memory import Memory
from learners.network import one_thread
from learners.roles import Proposal
from sim.coding import Coded, Experience
from sim.counts import Count
from sim.dice import Dice

Rate = Annotated[float, Dial("Learning rate", "How far one update moves a weight, at first", 0, 0.1, "α")]
Batch = Annotated[int, Dial("Batch", "How many steps go into each move of the weights", 8, 1024)]


class Regression(Struct, frozen=True, tag=True):
    """One value of an update, which aimed at rewards + discount × future."""

    steps: Count
    """That the whole update learned from."""
    rewards: float
    discount: float
    future: float
    before: float
    after: float


class Preference(Struct, frozen=True, tag=True):
    """One move of an update, with its chance before and after."""

    steps: Count
    followed: float
    expected: float
    before: float
    after: float
    continuous: bool
    clip: float = 0.0


class Gathering(Struct, frozen=True, gc=False):
    latest: Regression | Preference | None
    steps_left: int | None
    """Until the next update. None if that comes with an episode's end."""


class Networked(Approximate):
    alpha: Rate = 0.001
    settling: Annotated[
        int, Dial("Settling", "The steps after which its learning rate is down to half", 1000, 1_000_000)
    ] = 100_000

    width: Count = 0
    """How many actions or controls it was built for."""
    memory: Memory | None = None
    latest: Regression | Preference | None = None

    @property
    def rate(self) -> float:
        """It falls with the steps taken, since nobody knows how many there will be."""
        return self.alpha / (1 + self.steps / self.settling)

    def build(self, view: Coded, dice: Dice) -> None:
        """Make its networks."""
        raise NotImplementedError

    def choose(self, view: Coded, dice: Dice) -> Proposal:
        raise NotImplementedError

    def steps_left(self, memory: Memory, experience: Experience) -> int | None:
        """0 when an update is due."""
        raise NotImplementedError

    def update(self, memory: Memory, dice: Dice) -> Regression | Preference:
        raise NotImplementedError

    def propose(self, view: Coded, dice: Dice) -> Proposal:
        self._ready(view, dice)
        return self.choose(view, dice)

    def learn(self, experience: Experience, dice: Dice) -> Gathering | None:
        if self.diverged:
            return None
        memory = self._ready(experience.view, dice)
        self.count(experience.reward)
        memory.add(experience)
        if (left := self.steps_left(memory, experience)) == 0:
            with one_thread():
                self.latest = self.update(memory, dice)
        return Gathering(self.latest, left)

    def fits(self, view: Coded) -> bool:
        return self.width == (view.most_actions or view.controls)

    def abandon(self) -> None:
        if self.memory:
            self.memory.cut()

    def _ready(self, view: Coded, dice: Dice) -> Memory:
        """It begins at its first sight of the world, and again if an edit changes the actions."""
        if self.memory is None or not self.fits(view):
            self.width, self.memory = (
                view.most_actions or view.controls,
                Memory.empty(len(view.inputs), view.controls),
            )
            self.steps, self.latest = 0, None
            self.build(view, dice)
        return self.memory
