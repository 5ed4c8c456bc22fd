"""Why an action was vetoed: as plain data, and as a sentence."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from sim.words import counted

Grounds = Literal["failed", "leads", "alike", "foreseen"]


class Reason(Struct, frozen=True, gc=False):
    proposed: int
    executed: int
    risk: float
    """Of the proposed action, from 0 to 1: the chance of a failure, where a later one counts for less."""
    executed_risk: float
    grounds: Grounds
    tries: int
    """Of the proposed action in this very state."""
    failures: int
    features: tuple[int, ...]
    """Which of the state's numbers, counted from 0, the guard goes by most."""

    def sentence(self, action_names: Sequence[str] = (), feature_names: Sequence[str] = ()) -> str:
        proposed, executed = (
            action_names[action] if action_names else f"action {action}"
            for action in (self.proposed, self.executed)
        )
        return (
            f"{proposed[0].upper()}{proposed[1:]} {self.clause(feature_names)}. "
            f"Its risk is {self.risk:.0%}, against {self.executed_risk:.0%} for {executed}."
        )

    def clause(self, feature_names: Sequence[str] = ()) -> str:
        """What is wrong with the proposed action, to follow its name."""
        features = " and ".join(
            dict.fromkeys(feature_names[at] if feature_names else f"number {at}" for at in self.features)
        )
        tries = counted(self.tries, "try", "tries")
        return {
            "failed": f"has failed here in {self.failures:,} of {tries}",
            "leads": f"has not failed here in {tries}, but leads towards failures or is like moves that do",
            "alike": f"is untried here, but has led to failures in like states, going by {features}",
            "foreseen": f"is foreseen to take {features} to where failures have happened",
        }[self.grounds]

    def __str__(self) -> str:
        return self.sentence()
