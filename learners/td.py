"""Temporal-difference learning and the ε-greedy choice, as in Sutton and Barto, chapters 6 and 12.

It knows no world. A state is any key, an action is a number, and `q[state][action]` is Q(S, A).
"""

from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypeVar

from msgspec import Struct

from sim.dice import Dice

SomeKey = TypeVar("SomeKey", contravariant=True)
Traces = dict[tuple[SomeKey, int], float]
"""The eligibility z of each recent state and action: its share in the next error."""
Rule = Literal["q", "sarsa", "expected-sarsa"]
Pick = tuple[int, bool]
"""An index among the actions, and whether it was drawn to explore."""
FADED = 1e-4
"""A trace below this is dropped."""


class Rows(Protocol[SomeKey]):
    """Dictionaries or lists, one inside the other."""

    def __getitem__(self, state: SomeKey, /) -> Any: ...


class Update(Struct, frozen=True, gc=False):
    """after = before + α · (reward + γ · future − before)"""

    before: float
    alpha: float
    reward: float
    gamma: float
    future: float
    after: float


def epsilon_greedy(values: Sequence[float], epsilon: float, dice: Dice) -> Pick:
    """Ties are broken at random."""
    if dice.random() < epsilon:
        return dice.pick(range(len(values))), True
    best = max(values)
    if values.count(best) == 1:
        dice.random()  # a tie's draw, so that later draws do not hang on whether there was one
        return values.index(best), False
    return dice.pick([index for index, value in enumerate(values) if value == best]), False


def epsilon_greedy_chances(values: Sequence[float], epsilon: float) -> tuple[float, ...]:
    """π(a | S): how often `epsilon_greedy` gives each index."""
    best, by_luck = max(values), epsilon / len(values)
    by_merit = (1 - epsilon) / values.count(best)
    return tuple([by_luck + by_merit if value == best else by_luck for value in values])


def outlook(rule: Rule, values: Sequence[float], epsilon: float, dice: Dice) -> tuple[float, Pick | None]:
    """What S′ is taken to be worth, given Q(S′, ·). This is all that the three rules differ in.

    SARSA has to choose A′ to know, so it also gives that choice, which the learner must then make.
    """
    if rule == "q":
        return max(values), None
    if rule == "sarsa":
        choice = epsilon_greedy(values, epsilon, dice)
        return values[choice[0]], choice
    return (1 - epsilon) * max(values) + epsilon * sum(values) / len(values), None  # Σ π(a | S′) · Q(S′, a)


def learn(
    q: Rows[SomeKey],
    state: SomeKey,
    action: int,
    reward: float,
    future: float,
    alpha: float,
    gamma: float,
    traces: Traces[SomeKey] | None = None,
) -> Update:
    """Q(S, A) ← Q(S, A) + α · δ, where δ = R + γ · future − Q(S, A).

    `future` is the `outlook` from S′, or 0 if S′ is terminal. With traces, which are replacing ones, every
    Q(s, a) moves by α · δ · z.
    """
    before = q[state][action]
    step = alpha * (reward + gamma * future - before)
    if traces is None:
        q[state][action] += step
    else:
        traces[state, action] = 1.0
        for (traced_state, traced_action), trace in traces.items():
            q[traced_state][traced_action] += step * trace
    return Update(before, alpha, reward, gamma, future, before + step)


def followed(
    rule: Rule, traces: Traces[SomeKey], values: Sequence[float], index: int, epsilon: float
) -> Traces[SomeKey]:
    """The traces that are left by taking this action: earlier steps share only in what they counted on.

    SARSA counted on this very action. Q-learning counted on the best, so any other cuts them (Watkins).
    Expected SARSA counted on it with its chance π(A | S) (tree backup).
    """
    if rule == "sarsa":
        return traces
    if rule == "q":
        return traces if values[index] == max(values) else {}
    return faded(traces, 1.0, epsilon_greedy_chances(values, epsilon)[index])


def faded(traces: Traces[SomeKey], gamma: float, lambda_: float) -> Traces[SomeKey]:
    """z ← γ · λ · z"""
    fade = gamma * lambda_
    return {pair: left for pair, trace in traces.items() if (left := trace * fade) > FADED}
