"""Robots under a user who redraws the maze, steers and turns the dials at any moment."""

from contextlib import suppress

import pytest

from learners.commands import Alter, Steer, Tune
from learners.maze.base import Robot
from learners.training.state import RunState
from sim.dice import Dice
from sim.errors import InputError
from sim.maze.generate import generated

DIALS = {"scout": "curiosity", "q": "epsilon", "dyna:backups=3": "optimism"}


def meddled(run_in, agent, seed, steps=150):
    """Yields the run before each of its steps, having perhaps just meddled with it."""
    dice = Dice.seeded("meddling", seed)
    run = run_in(generated(dice.between(2, 5), dice.pick([0, 0.2, 0.6, 1]), seed), agent, seed)
    for _ in range(steps):
        world, luck = run.state.entrants[0].loop.world, dice.random()
        if luck < 0.1:
            cell = tuple(dice.between(0, world.maze.grid.width - 1) for _ in "xy")
            cell = dice.pick([cell, cell, cell, world.cell, *world.maze.marks])
            content = dice.pick(["floor", "floor", "floor", "wall", "wall", "exit", "dead_end", "start"])
            with suppress(InputError):  # the start cannot become a wall
                run.issue(Alter(((cell, content),)))
        elif luck < 0.2 and world.junction:
            run.issue(Steer(dice.between(0, len(world.junction.ways) - 1)))
        elif luck < 0.22:
            run.issue(Tune("robot", DIALS[agent], dice.pick([0, 0.05, 0.5, 1])))
        yield run
        run.step()


@pytest.mark.parametrize("agent", DIALS)
def test_a_robot_restored_at_any_step_goes_on_as_one_that_was_watched(run_in, agent):
    for seed in range(25 if agent == "scout" else 5):
        for run in meddled(run_in, agent, seed):
            loop = run.state.entrants[0].loop
            restored = run.fork()
            outlook(loop)
            if loop.world.junction:
                assert sum(loop.actor.chances(loop.world.junction)) == pytest.approx(1)
                loop.actor.values(loop.world.junction)
            assert run.step() == restored.step()
            assert run.state == RunState.decoded(restored.state.encoded())
            assert outlook(loop) == outlook(restored.state.entrants[0].loop)


def test_scouts_chances_are_the_shares_of_its_plans(run_in):
    checked = 0
    for seed in range(25):
        for run in meddled(run_in, "scout", seed):
            loop = run.state.entrants[0].loop
            if (here := loop.world.junction) and here == loop.expected_at:
                plans = outlook(loop).plans
                shares = [sum(p.share for p in plans if p.ways[0] == (here.cell, way)) for way in here.ways]
                assert loop.actor.chances(here) == pytest.approx(shares)
                checked += 1
    assert checked > 1000


def test_scout_finds_the_exit_once_it_is_left_in_peace(run_in):
    solvable = 0
    for seed in range(40):
        *_, run = meddled(run_in, "scout", seed)
        run.issue(Tune("robot", "curiosity", 0))
        run.train(60)
        if run.state.entrants[0].loop.world.maze.shortest is not None:
            assert {episode.outcome for episode in run.episodes()[-5:]} == {"exit"}
            solvable += 1
    assert solvable > 10


def outlook(loop):
    return loop.actor.outlook(2) if isinstance(loop.actor, Robot) else None
