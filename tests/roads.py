"""Roads for tests: one with chosen cars, and any at all."""

from hypothesis import strategies as st

from sim.crossing.observation import Drive
from sim.crossing.road import Lane, Road
from sim.crossing.world import REWARDS, Crossing


def crossing_with(position, speed, cars, **settings):
    """`cars` are (lane, distance, speed), one to a lane."""
    lanes = tuple(Lane(at, cars=1, first=(away, away), speeds=(fast, fast)) for at, away, fast in cars)
    world = Crossing.begin(Road(lanes, **settings), 0, 0)
    world.position, world.speed = position, speed
    return world


def _range(low, high):
    return st.tuples(st.integers(low, high), st.integers(low, high)).map(lambda pair: tuple(sorted(pair)))


@st.composite
def roads(draw, chance=False):
    length = draw(st.integers(4, 14))
    lanes = tuple(
        Lane(
            at,
            draw(st.sampled_from(["top", "bottom"])),
            draw(st.sampled_from([1, 4, 9, "endless"])),
            draw(_range(1, 6)),
            draw(_range(1, 12)),
            draw(_range(1, 9)),
            draw(st.sampled_from([0, 0.2, 1])) if chance else 0,
        )
        for at in sorted(draw(st.sets(st.integers(0, length), min_size=1, max_size=5)))
    )
    weather = {"slip": draw(st.sampled_from([0, 0.3])), "sight": draw(st.sampled_from([None, 1, 6]))}
    return Road(
        lanes,
        length,
        draw(st.integers(1, 5)),
        draw(st.integers(1, 2)),
        draw(st.sampled_from([0, 1])),
        30,
        **(weather if chance else {}),
    )


def drive(view, action, after, outcome=None, hit=None):
    terminal = outcome in ("goal", "crash")
    return Drive(view, action, REWARDS[outcome], after, outcome, outcome == "crash", terminal, hit=hit)
