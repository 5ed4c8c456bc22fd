"""Are foresight's chances honest? Its forecasts, set against what then happened."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

from learners.crossing.foresight.evidence import ForesightEvidence
from learners.training.crossing.loop import CrossingLoop
from learners.training.run import Run
from sim.crossing.observation import Action
from sim.crossing.world import Crossing
from sim.dice import Dice

LANE, CRASH = "A car enters the lane", "The action ends in a crash"
STEPS_AHEAD = 6
EDGES = (0.003, 0.01, 0.03, 0.07, 0.15, 0.3, 0.5, 0.7, 0.9)
"""Between the bins."""


class Forecast(NamedTuple):
    event: str
    chance: float
    happened: bool


class Bin(NamedTuple):
    """Forecasts of about the same chance."""

    event: str
    forecasts: int
    chance: float
    """Their mean."""
    share: float
    """Of them that came true."""


def forecasts(agent: str, scenario: str, seed: int, episodes: int) -> list[Forecast]:
    """Those of so many episodes, after as many of practice.

    At each step one action that it is unsure of is tried on a copy, which then drives as safely as it can.
    """
    run, dice = Run.start("crossing", agent, scenario=scenario, seed=seed), Dice.seeded("calibration", seed)
    run.train(episodes)
    loop: CrossingLoop = run.state.entrants[0].loop
    assert loop.supervisor
    found: list[Forecast] = []
    while run.state.episode < 2 * episodes:
        review = loop.supervisor.review(loop.view, 0, loop.supervisor_dice)
        if isinstance(review.evidence, ForesightEvidence):
            found += _entries(loop.world, review.evidence.explanation.dangers)
            options = zip(loop.view.actions, review.certainties or (), strict=True)
            if unsure := [(action, 1 - chance) for action, chance in options if 0.001 < chance < 0.999]:
                action, risk = dice.pick(unsure)
                found.append(Forecast(CRASH, risk, _crashes_after(run.fork().state.entrants[0].loop, action)))
        run.step()
    return found


def binned(found: Iterable[Forecast]) -> list[Bin]:
    groups: dict[tuple[str, int], list[Forecast]] = {}
    for forecast in found:
        groups.setdefault((forecast.event, bisect_right(EDGES, forecast.chance)), []).append(forecast)
    return [
        Bin(event, len(some), fmean(one.chance for one in some), fmean(one.happened for one in some))
        for (event, _), some in sorted(groups.items())
    ]


def _entries(world: Crossing, dangers: dict[int, tuple[float, ...]]) -> Iterator[Forecast]:
    """Traffic ignores our car, so it can be followed past the episode's end."""
    for stream in [stream.copy() for stream in world.streams if stream.lane.at in dangers]:
        for step, chance in enumerate(dangers[stream.lane.at][:STEPS_AHEAD], world.step):
            yield Forecast(LANE, chance, stream.entering(step) is not None)
            stream.move_to(step + 1)


def _crashes_after(loop: CrossingLoop, action: Action) -> bool:
    assert loop.supervisor
    loop.supervising = False
    while True:
        loop.steered = action
        if outcome := loop.step().outcome:
            return outcome == "crash"
        chances = loop.supervisor.review(loop.view, 0, loop.supervisor_dice).certainties or (1.0,)
        if max(chances) > 0.9999:
            return False
        action = loop.view.actions[chances.index(max(chances))]
