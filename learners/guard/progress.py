"""How the training is going, which sets how bold the guard is and what a veto costs the learner."""

from sys import float_info
from typing import Annotated

from msgspec import Meta, Struct

from sim.counts import Count, Weight

RECENT = 0.05
"""The newest episode's share in a running mean."""
GAMMA = 0.99
MOST_DOUBT, DOUBT_UP, DOUBT_DOWN = 0.9, 0.045, 0.135
MOST_SLACK, SLACK_UP, SLACK_DOWN = 0.1, 0.03, 0.2
FEW_TRIES = 3

GuessDoubt = Annotated[float, Meta(ge=0, le=MOST_DOUBT)]
Share = Annotated[float, Meta(ge=0, le=1)]


class EpisodeTally(Struct):
    """The tally of an episode under way. Each copy of an environment keeps its own."""

    steps: Count = 0
    reward: Annotated[float, Meta(ge=-float_info.max)] = 0.0
    """The bound keeps NaN out."""
    gains: Weight = 0.0
    """The positive rewards, the earlier ones discounted."""
    failed: bool = False
    held_back: bool = False
    """The guard ruled out an action."""

    def add(self, reward: float, failed: bool) -> None:
        self.steps += 1
        self.reward += reward
        self.gains = GAMMA * self.gains + max(reward, 0.0)
        self.failed |= failed


class Progress(Struct):
    """Standing still is safe and useless, so stalls make the guard bolder, until failures sober it."""

    doubt: GuessDoubt = MOST_DOUBT / 2
    """A guessed risk of up to this much counts as none."""
    daring: Share = 0.0
    """From 0 to 1. It grows only when doubting all guesses has not ended the stalls."""
    success: Share = 0.0
    """The share of recent episodes that neither failed nor stalled."""
    gains: Weight = 0.0
    """Of recent episodes: what a failure would have forfeited."""
    failures: Count = 0
    failure_reward: float = 0.0
    """The mean reward of a step that failed."""

    @property
    def slack(self) -> float:
        """The further risk that is accepted for the sake of getting on."""
        return MOST_SLACK * self.daring**2

    @property
    def stake(self) -> float:
        """What a failure costs. It is nothing until the learner succeeds, or it would stop exploring."""
        return self.gains + self.success * max(-self.failure_reward, 0.0)

    def fail(self, reward: float, tries: int) -> None:
        self.failures += 1
        self.failure_reward += (reward - self.failure_reward) / self.failures
        self.daring = max(self.daring - SLACK_DOWN, 0.0)
        if tries <= FEW_TRIES:
            self.doubt = max(self.doubt - DOUBT_DOWN, 0.0)
        else:  # a well-known move was the best on offer, so guesses may be hiding a better one
            self.doubt = min(self.doubt + DOUBT_UP, MOST_DOUBT)

    def end(self, episode: EpisodeTally, terminated: bool, on_a_board: bool) -> None:
        # To last with no reward is to go round in circles on a board, but may be the very task elsewhere.
        stalled = not terminated and (episode.reward < 0 or (episode.reward == 0 and on_a_board))
        self.success += RECENT * ((not stalled and not episode.failed) - self.success)
        self.gains += RECENT * (episode.gains - self.gains)
        if stalled and episode.held_back:
            if self.doubt == MOST_DOUBT:
                self.daring = min(self.daring + SLACK_UP, 1.0)
            self.doubt = min(self.doubt + DOUBT_UP, MOST_DOUBT)
