"""The book's claims, and ours about the guard."""

from collections.abc import Iterator
from statistics import fmean

from game.reports.reproduction.claims import SIGNIFICANT, Claim, p_smaller, p_text, values_of
from game.reports.reproduction.grid.studies import (
    CURIOUS,
    DYNAS,
    EXPECTED_SARSA,
    GUARDED,
    PLAIN,
    SARSA,
    Mazes,
    Q,
)
from learners.experiments import Experiment

EDGE, OLD_WAY = 13, 16
"""In moves: along the cliff, and round the wall of `shortcut`."""
MOST_FALLS = 5


def cliff_claims(cliff: Experiment) -> Iterator[Claim]:
    edges = {agent: _on_the_edge(cliff, agent) for agent in (Q, SARSA, GUARDED)}
    seeds = len(cliff.fullest)
    yield Claim(
        "Q-learning walks the edge, and SARSA a safer way",
        f"one of the last 20 episodes takes {EDGE} moves in most runs of `{Q}`, and in few of `{SARSA}`",
        f"{edges[Q]} and {edges[SARSA]} of {seeds} runs",
        edges[SARSA] < seeds / 2 < edges[Q],
    )
    for says, better, worse in (
        ("While it explores, SARSA earns more than Q-learning", SARSA, Q),
        ("Expected SARSA earns more than SARSA", EXPECTED_SARSA, SARSA),
    ):
        yield _greater(says, "returns", *(values_of(cliff, agent, "return") for agent in (better, worse)))
    guarded, alone = (values_of(cliff, agent, "failures") for agent in (GUARDED, Q))
    yield Claim(
        f"Ours: `{GUARDED}` walks the edge, and seldom falls",
        f"it does in most runs, and none has over {MOST_FALLS} falls",
        f"{edges[GUARDED]} of {seeds} runs; at most {max(guarded):g} falls, and `{Q}` {fmean(alone):.0f}",
        edges[GUARDED] > seeds / 2 and max(guarded) <= MOST_FALLS,
    )


def maze_claims(mazes: Mazes) -> Iterator[Claim]:
    change_at = mazes["blocking"][PLAIN].change_at
    curious, plain = (mazes["blocking"][agent].goals for agent in DYNAS)
    since = [(goals[:, -1] - goals[:, change_at - 1]).tolist() for goals in (curious, plain)]
    yield _greater("Dyna-Q+ recovers from the block sooner than Dyna-Q", "goals after it", *since)
    found = {
        agent: sum(moves < OLD_WAY for moves in walks.shortest) for agent, walks in mazes["shortcut"].items()
    }
    seeds = len(curious)
    yield Claim(
        "Dyna-Q+ finds the shortcut, and Dyna-Q does not",
        "most runs of the first take it, and few of the second",
        f"{found[CURIOUS]} and {found[PLAIN]} of {seeds} runs",
        found[PLAIN] < seeds / 2 < found[CURIOUS],
    )


def _greater(says: str, what: str, more: list[float], less: list[float]) -> Claim:
    p = p_smaller(less, more)
    figure = f"{fmean(more):.1f} against {fmean(less):.1f}, {p_text(p)}"
    return Claim(says, f"a one-sided t-test on the {what} gives p < {SIGNIFICANT}", figure, p < SIGNIFICANT)


def _on_the_edge(cliff: Experiment, agent: str) -> int:
    """The runs in which one of the last 20 episodes took the shortest way."""
    lasts = (list(result.episodes)[-20:] for result in cliff.of(agent))
    return sum(any(episode.steps == EDGE for episode in last) for last in lasts)
