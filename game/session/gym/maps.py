"""What an agent believes, over two of the observation's numbers. Asking changes nothing."""

from collections.abc import Sequence
from math import ceil, floor, isqrt, log10

from game.session.gym.picture import SHADES, Layer, Map, Span
from learners.training.gym.loop import GymLoop
from sim.arrays import Array, np
from sim.gym.observation import Reading
from sim.gym.world import GymWorld

CELLS, MOST_NUMBERS = 48, 100_000
"""Along each side, unless its states would have more numbers than this between them."""
RISK_CELLS = 20
"""A supervisor is asked about one state at a time, which is slow."""
OUTLIERS, MARGIN = 0.002, 0.1
FEW_VISITS = 100


def spans_of(worlds: Sequence[GymWorld]) -> tuple[Span, ...]:
    """For each number: the scenario's range, or else where any of them has been, with round ends."""
    first = worlds[0]
    interface, given = first.view.interface, first.scenario.ranges or {}
    seen = np.vstack([_visited(world) for world in worlds])
    lows, highs = np.quantile(seen[:: len(seen) // 2000 + 1], [OUTLIERS, 1 - OUTLIERS], axis=0).tolist()
    spans = []
    for name, kinds, (least, most), low, high in zip(
        interface.names, interface.kinds, interface.bounds, lows, highs, strict=True
    ):
        if kinds:
            spans.append((-0.5, kinds - 0.5))
        elif name in given:
            spans.append(given[name])
        else:
            margin = (
                MARGIN * (high - low)
                if high > low and len(seen) > FEW_VISITS
                else max(high - low, abs(low), 1)
            )
            low, high = _rounded(low - margin, high + margin)
            spans.append(
                (max(low, least), min(high, most)) if max(low, least) < min(high, most) else (low, high)
            )
    return tuple(spans)


def map_of(loop: GymLoop, layer: Layer, axes: tuple[int, int], spans: tuple[Span, ...]) -> Map:
    now, seen = loop.world.view, _visited(loop.world)
    kinds, (across, up) = now.interface.kinds, axes
    cells = min(
        RISK_CELLS if layer == "risk" else CELLS, isqrt(MOST_NUMBERS // now.interface.input_starts[-1])
    )
    size = kinds[across] or cells, 1 if up == across else kinds[up] or cells
    others = [at for at, count in enumerate(kinds) if count and at not in axes]
    alike = seen[(seen[:, others] == np.take(now.numbers, others)).all(axis=1)]
    xs, ys = (np.linspace(*spans[at], 2 * count + 1)[1::2] for at, count in zip(axes, size, strict=True))

    def near(rows: Array, reach: float) -> tuple[Array, Array]:
        """How much each row counts for each column of the map, and for each of its rows."""
        weights = []
        for at, places in zip(axes, (xs, ys), strict=True):
            width = 0.1 if kinds[at] else reach * (spans[at][1] - spans[at][0]) / len(places)
            gaps = ((places[:, None] - rows[:, at]) / width).astype("f4")
            weights.append(
                np.exp(-np.minimum(gaps * gaps, 30) / 2) if len(places) > 1 else np.ones_like(gaps)
            )
        return weights[0], weights[1]

    states = np.empty((size[1], size[0], len(kinds)))
    states[:] = now.numbers
    if measured := [at for at, count in enumerate(kinds) if not count and at not in axes]:
        # As they usually were near each cell. One value for all cells would make most of them impossible.
        some = seen[:: len(seen) // min(1000, MOST_NUMBERS // len(kinds)) + 1]
        by_column, by_row = near(some, cells / 10)
        for at in measured:
            states[..., at] = (by_row * some[:, at]) @ by_column.T
        states[..., measured] /= (by_row @ by_column.T)[..., None]
    states[..., up], states[..., across] = ys[:, None], xs
    views = [
        Reading(numbers, now.interface) for numbers in map(tuple, states.reshape(-1, len(kinds)).tolist())
    ]

    by_column, by_row = near(alike, 1)
    strangeness = 1 / (1 + 3 * (by_row @ by_column.T).ravel())
    shades, ends = _shades(loop, layer, views, strangeness < 0.5)
    order = 1 if kinds[up] else -1
    rows = (one.astype("u1").reshape(size[::-1])[::order].tobytes() for one in (shades, 255 * strangeness))
    return Map(layer, axes, spans, size, next(rows), next(rows), ends)


def _shades(loop: GymLoop, layer: Layer, views: list[Reading], visited: Array) -> tuple[Array, Span | None]:
    ends: Span = (0, 1)
    numbers: list[float | None]
    if layer == "risk":
        cautions = map(loop.supervisor.caution, views) if loop.supervisor else [None] * len(views)
        numbers = [max(one.risks) if one else None for one in cautions]
    elif layer == "value":
        numbers = [one.value if one else None for one in loop.actor.appraise(views)]
    elif views[0].controls:
        numbers, ends = [one.best[0] if one else None for one in loop.actor.appraise(views)], (-1, 1)
    else:  # a shade for each action
        numbers = [
            None if one is None or one.best is None else one.best % (SHADES - 1)
            for one in loop.actor.appraise(views)
        ]
        ends = 0, SHADES - 2
    found = np.array(numbers, float)
    if not (known := np.isfinite(found)).any():
        return np.zeros(len(found)), None
    if layer == "value":
        ends = _rounded(
            *np.quantile(
                found[known & visited] if (known & visited).any() else found[known], [0.02, 0.98]
            ).tolist()
        )
    shares = np.clip((found - ends[0]) / (ends[1] - ends[0]), 0, 1)
    return np.where(known, 1 + np.rint(shares * (SHADES - 2)), 0), ends


def _visited(world: GymWorld) -> Array:
    return np.vstack([world.visits.table(len(world.view.numbers)), world.view.numbers], dtype="f4")


def _rounded(low: float, high: float) -> Span:
    """Outwards, so that a scale seldom moves."""
    if high - low <= 1e-6 * abs(high):
        low, high = low - (abs(low) or 1) / 10, high + (abs(high) or 1) / 10
    power = 10.0 ** floor(log10((high - low) / 8))
    unit = next(one * power for one in (1, 2, 5, 10) if one * power >= (high - low) / 8)
    return floor(low / unit) * unit, ceil(high / unit) * unit
