"""A network's latest update, by one of the steps that it learned from."""

from math import floor, log10

from game.window.ui.formula import Equation, Term
from game.window.ui.words import brief, exact
from learners.general.networked import Gathering, Preference, Regression
from sim.words import counted
from sprites.theme import Theme


def explained_update(lesson: Gathering, theme: Theme) -> tuple[str, list[Equation], str]:
    """What is going on, the equations, and a note on them."""
    steps = lesson.steps_left
    left = "at the end of an episode" if steps is None else f"in {counted(steps, 'step')}"
    due = " It has just done so." if steps == 0 else f" The next update comes {left}."
    match lesson.latest:
        case Regression() as one:
            did = f"It last replayed {one.steps:,} remembered steps, such as this one."
            return did + due, _regression(one, theme), REGRESSION
        case Preference() as one:
            did = f"It last learned from {counted(one.steps, 'step')}, such as this one."
            return did + due, _preference(one, theme), _preference_note(one)
    return f"It gathers steps to learn from. Its first update comes {left}. F fast-forwards.", [], ""


REGRESSION = (
    "The network is fitted to all those targets at once, so one value can miss its own. "
    "Q⁻ is its copy from before the update."
)


def _regression(one: Regression, theme: Theme) -> list[Equation]:
    target = Term("y", brief(one.rewards + one.discount * one.future), "target", theme.accent)
    return [
        [
            target,
            "=",
            Term("R₁ + γ R₂ + …", brief(one.rewards), "the next rewards"),
            "+",
            Term("γⁿ", exact(round(one.discount, 3)), "discount" if one.discount else "it ended"),
            "×",
            Term("max Q⁻(S′, a)", brief(one.future), "best move after", theme.entrants[1]),
        ],
        [
            Term("Q(S, A)", brief(one.before), "old value"),
            "→",
            Term("Q(S, A)", brief(one.after), "new value", theme.warn),
            "  aiming at",
            target,
        ],
    ]


def _preference(one: Preference, theme: Theme) -> list[Equation]:
    kind, shown = ("density", brief) if one.continuous else ("chance", "{:.1%}".format)
    before = Term("π(A | S)", shown(one.before), f"old {kind}")
    after = Term("π(A | S)", shown(one.after), f"new {kind}", theme.warn)
    # To the same decimals, so that the sum can be checked.
    digits = min(max(1 - floor(log10(abs(one.followed - one.expected) or 1)), 0), 6)
    advantage, followed, expected = (
        f"{number:z,.{digits}f}".replace("-", "−")
        for number in (round(one.followed, digits) - round(one.expected, digits), one.followed, one.expected)
    )
    surprise: Equation = [
        Term("Â" if one.clip else "δ", advantage, "advantage", theme.accent),
        "=",
        Term("G(λ)" if one.clip else "G", followed, "what followed"),
        "−",
        Term("V(S)", expected, "what it expected", theme.entrants[1]),
    ]
    if not one.clip:
        return [surprise, [before, "→", after]]
    return [
        surprise,
        [Term("r", f"{one.after / max(one.before, 1e-30):.2f}", "ratio"), "=", after, "÷", before],
    ]


def _preference_note(one: Preference) -> str:
    if not one.clip:
        return "A move that did better than expected is made likelier, and one that did worse less likely."
    return (
        f"A move that did better than expected is made likelier, until r is {exact(1 + one.clip)}, and "
        "a worse one less likely. Moves like it can carry it further."
    )
