"""Learning curves and their marks, at a cost that does not grow with the length of the run."""

from statistics import fmean
from time import perf_counter

from game.session.picture import Curve, Rates
from learners.commands import Alter, Command, Edit, Supervise, TakeOver, Tune
from learners.training.history import COLUMNS, OUTCOMES, History
from learners.training.run import Run
from sim.crossing.limit import episode_limit
from sim.crossing.road import Road
from sim.maze.layout import Content, MazeScenario, by_try
from sim.maze.observation import Cell
from sim.scenarios import World

WINDOWS: dict[World, int] = {"crossing": 50, "maze": 10}
"""Episodes in a moving average. In a long run, more: up to WIDEST_WINDOW."""
WIDEST_WINDOW = 300
POINTS = 150
RECENT = 200
LOGARITHMIC_FROM = 3000
"""A longer span is charted on a log axis, or its start, where the learning is, would vanish."""
NEWS_FOR_TRIES = 8
CONTENT_WORDS: dict[Content, str] = {
    "exit": "exit",
    "dead_end": "dead end",
    "floor": "corridor",
    "wall": "wall",
    "start": "start",
}


def span(run: Run, recent: bool) -> tuple[int, int]:
    known = max(map(len, run.histories))
    if not recent:
        return 0, known
    last = min(known, max(run.state.episode + RECENT // 2, RECENT))
    return max(last - RECENT, 0), last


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
    return Curve(tuple(ends), rates(history, ends, [min(one, WIDEST_WINDOW) for one in windows]))


def rates(history: History, ends: list[int], windows: list[int]) -> tuple[Rates, ...]:
    """Over the episodes just before each end."""
    if not ends:
        return ()
    import numpy as np

    # A row of episodes for each end, padded to one length.
    size, longest = np.dtype(COLUMNS).itemsize, max(windows)
    stretches = [history.rows(max(end - window, 0), end) for end, window in zip(ends, windows, strict=True)]
    padded = b"".join(stretch.ljust(longest * size, b"\0") for stretch in stretches)
    episodes = np.frombuffer(padded, COLUMNS).reshape(len(ends), longest)
    counted = np.arange(longest) < np.array([len(stretch) // size for stretch in stretches])[:, None]
    # Each world lists its outcomes as success, failure, timeout.
    kinds = [counted & (episodes["outcome"] % (len(OUTCOMES) // 2) == kind) for kind in range(3)]
    shares = [(kind.sum(axis=1) / counted.sum(axis=1)).tolist() for kind in kinds]
    totals = zip(
        (episodes["steps"] * kinds[0]).sum(axis=1).tolist(), kinds[0].sum(axis=1).tolist(), strict=True
    )
    return tuple(map(Rates, *shares, [steps / count if count else None for steps, count in totals]))


def best_crossing(road: Road, seed: int, episodes: int) -> float | None:
    """The mean of the fewest steps in the latest window's traffic; in less of it on a huge road."""
    deadline, found = perf_counter() + 0.2, []
    for episode in reversed(range(episodes)[-WINDOWS["crossing"] :]):
        if (steps := episode_limit(road, seed, episode)) is not None:
            found.append(steps)
        if perf_counter() > deadline:
            break
    return fmean(found) if found else None


def marks(run: Run) -> tuple[tuple[int, str], ...]:
    """For each episode in which something was changed, the last such thing."""
    labels = {after: _label(change) for after, change in _scheduled(run).items()}
    labels |= {stamped.moment[0]: label for stamped in run.commands if (label := _label(stamped.command))}
    return tuple(sorted(labels.items()))


def unchanged_span(run: Run) -> tuple[int, int]:
    altered = [one.moment[0] for one in run.commands if isinstance(one.command, Alter | Edit)]
    changes, now = [*_scheduled(run), *altered], run.state.episode
    return max((at for at in changes if at <= now), default=0), min(
        (at for at in changes if at > now), default=2**62
    )


def news(run: Run) -> tuple[tuple[Cell, Content], ...]:
    """The maze's latest change, for a few tries."""
    now = run.state.episode
    changes = {after: change for after, change in _scheduled(run).items() if (after, 1) <= run.state.moment}
    done = run.commands[: run.state.commands_done]
    changes |= {stamped.moment[0]: stamped.command for stamped in done if isinstance(stamped.command, Alter)}
    latest = max(changes, default=None)
    return changes[latest].contents if latest is not None and now - latest < NEWS_FOR_TRIES else ()


def _scheduled(run: Run) -> dict[int, Alter]:
    scenario = run.state.scenario
    due = by_try(scenario.changes if isinstance(scenario, MazeScenario) else ())
    return {after: Alter(tuple(contents)) for after, contents in due.items() if after}


def _label(command: Command) -> str:
    match command:
        case Supervise(on):
            return "supervisor on" if on else "supervisor off"
        case Tune(_, name, value):
            return f"{name} {value:g}" if isinstance(value, float) else f"{name} {value}"
        case TakeOver(on):
            return "you took over" if on else "handed back"
        case Alter(((_, content),)):
            return "opened" if content == "floor" else f"new {CONTENT_WORDS[content]}"
        case Alter(contents):
            return "switched" if len(contents) == 2 and "exit" in dict(contents).values() else "changed"
        case Edit():
            return "edited"
    return ""
