"""What `tree` and `guard` share: how features become a row of numbers, and what they trust."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from learners.learner import Dial
from learners.roles import Supervisor
from sim.coding import Coded, Experience, Features

MOST_LETTERS = 8


class FeaturedSupervisor(Supervisor, kw_only=True):
    trusts: Annotated[
        Literal["guesses", "facts"],
        Dial("Trusts", "Whether it may veto a move that has never been tried there"),
    ] = "guesses"
    """Facts suit a world with no chance in it, whose places say nothing of one another."""

    letters: str = ""
    """Those that it has met, in that order."""
    forgot: bool = False

    @property
    def remark(self) -> str:
        return "began afresh when the world changed" * self.forgot

    def counts(self, view: Coded, action: int) -> tuple[float, float]:
        """How often this very move has been tried, and how often it has failed."""
        raise NotImplementedError

    def forget(self) -> None:
        raise NotImplementedError

    def may_veto(self, view: Coded, action: int) -> bool:
        return self.trusts == "guesses" or self.counts(view, action)[0] > 0

    def take_in(self, experience: Experience) -> None:
        """Before it learns. A fact that has turned false means that the world has changed."""
        if self.trusts == "facts":
            tries, failures = self.counts(experience.view, experience.action)
            if tries and bool(failures) != experience.failed:
                self.forget()
                self.forgot = True

    def meet(self, features: Features) -> None:
        if unmet := "".join(features.letters).strip(self.letters):
            self.letters = "".join(dict.fromkeys(self.letters + unmet))[:MOST_LETTERS]

    def row(self, features: Features) -> tuple[float, ...]:
        """Its numbers, and then how many of each letter lie in each place."""
        return features.numbers + _counted(features.letters, self.letters)

    def names(self, features: Features) -> tuple[str, ...]:
        """Of a row's numbers."""
        return features.names + tuple([f"what lies {place}" for place in features.places]) * MOST_LETTERS


@lru_cache(maxsize=4096)
def _counted(places: Sequence[str], letters: str) -> tuple[int, ...]:
    return tuple([place.count(letter) for letter in letters.ljust(MOST_LETTERS) for place in places])
