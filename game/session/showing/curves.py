"""Learning curves and their marks, at a cost that does not grow with the length of the run."""

from collections.abc import Callable
from itertools import pairwise

from msgspec.structs import astuple, replace

from game.session.showing.picture import Curve, Rates
from game.session.showing.presenter import Presenter
from learners.commands import Alter, Command, Edit, Supervise, TakeOver, Tune
from learners.training.history import COLUMNS, KINDS, History
from learners.training.run import Run
from sim.arrays import np

WIDEST_WINDOW = 300
"""In a long run a moving average takes in more episodes, up to this many."""
POINTS = 150
RECENT = 200
LOGARITHMIC_FROM = 3000
"""A longer span is charted on a log axis, or its start, where the learning is, would vanish."""


def span(run: Run, recent: bool) -> tuple[int, int]:
    known = max(map(len, run.histories))
    if not recent:
        return 0, known
    last = min(known, max(run.state.episode + RECENT // 2, RECENT))
    return max(last - RECENT, 0), last


class Curves:
    """Each entrant's latest. One changes only when an episode ends, and is most of the cost of a picture."""

    def __init__(self) -> None:
        self._made: dict[int, tuple[object, Curve]] = {}

    def of(self, index: int, history: History, span: tuple[int, int], window: int) -> Curve:
        basis = len(history), span
        if index not in self._made or self._made[index][0] != basis:
            self._made[index] = basis, curve(history, *span, window)
        return self._made[index][1]


def curve(history: History, first: int, last: int, window: int) -> Curve:
    last = min(last, len(history))
    if last - first > LOGARITHMIC_FROM:
        # Fixed places, so that the line does not shimmer as it grows.
        ends = sorted({min(round(1.08**n), last) for n in range(2 * POINTS)})
        windows = [max(window, end // 5) for end in ends]
    else:
        stride = 1 << ((last - first) // (2 * POINTS)).bit_length()
        ends = [*range(first // stride * stride + stride, last, stride), last] if last > first else []
        windows = [max(window, 12 * stride * (stride > 1))] * len(ends)
    means = rates(history, ends, [min(one, WIDEST_WINDOW) for one in windows])
    # With no new success, the mean of the steps would only drift as old ones drop out of it.
    gaps = [min(end - before, WIDEST_WINDOW) for before, end in pairwise([first, *ends])]
    news = zip(means, rates(history, ends, gaps), strict=True)
    points = [astuple(mean if new.succeeded else replace(mean, steps=None)) for mean, new in news]
    return Curve(tuple(ends), *zip(*points, strict=True))


def rates(history: History, ends: list[int], windows: list[int]) -> tuple[Rates, ...]:
    """Over the episodes just before each end."""
    if not ends:
        return ()
    # A row of episodes for each end, padded to one length.
    size, longest = np.dtype(COLUMNS).itemsize, max(windows)
    stretches = [history.rows(max(end - window, 0), end) for end, window in zip(ends, windows, strict=True)]
    padded = b"".join(stretch.ljust(longest * size, b"\0") for stretch in stretches)
    episodes = np.frombuffer(padded, COLUMNS).reshape(len(ends), longest)
    counted = np.arange(longest) < np.array([len(stretch) // size for stretch in stretches])[:, None]
    kinds = [counted & history.ended_in(episodes, kind) for kind in KINDS]
    kinds[KINDS.index("failure")] |= episodes["failures"] > 0
    shares = [(kind.sum(axis=1) / counted.sum(axis=1)).tolist() for kind in kinds]
    totals = zip(
        (episodes["steps"] * kinds[0]).sum(axis=1).tolist(), kinds[0].sum(axis=1).tolist(), strict=True
    )
    steps = [total / count if count else None for total, count in totals]
    return tuple(map(Rates, *shares, steps, (episodes["return"].sum(axis=1) / counted.sum(axis=1)).tolist()))


def marks(presenter: Presenter) -> tuple[tuple[int, str], ...]:
    """For each episode in which something was changed, the last such thing."""
    labels = {after: presenter.label(change) for after, change in presenter.scheduled().items()}
    for stamped in presenter.run.commands:
        if label := _label(stamped.command, presenter.label):
            labels[stamped.moment[0]] = label
    return tuple(sorted(labels.items()))


def unchanged_span(presenter: Presenter) -> tuple[int, int]:
    altered = [one.moment[0] for one in presenter.run.commands if isinstance(one.command, Alter | Edit)]
    changes, now = [*presenter.scheduled(), *altered], presenter.run.state.episode
    since = max((at for at in changes if at <= now), default=0)
    return since, min((at for at in changes if at > now), default=2**62)


def _label(command: Command, altered: Callable[[Alter], str]) -> str:
    match command:
        case Supervise(on):
            return "supervisor on" if on else "supervisor off"
        case Tune(_, name, value):
            return f"{name} {value:g}" if isinstance(value, float) else f"{name} {value}"
        case TakeOver(on):
            return "you took over" if on else "handed back"
        case Alter():
            return altered(command)
        case Edit():
            return "edited"
    return ""
