"""What every agent in the table must do. A new row is tested here with no further work."""

import os
import subprocess
import sys

import pytest
from msgspec import msgpack

from learners.commands import Tune
from learners.crossing.agents import DRIVERS, SUPERVISORS
from learners.experiments.testing import frozen_copy
from learners.grid import agents as grid
from learners.maze.agents import ROBOTS
from learners.training.grid.beliefs import beliefs, cautions, greedy_route
from learners.training.grid.records import GridRecord, MoveRecord
from learners.training.maze.loop import MazeRecord
from learners.training.run import Run
from learners.training.worlds import TASKS
from sim.errors import InputError

CROSSING = [*DRIVERS, *(f"{driver}+{supervisor}" for driver in DRIVERS for supervisor in SUPERVISORS)]
AGENTS = [("crossing", agent) for agent in CROSSING] + [("maze", robot) for robot in ROBOTS]
AGENTS += [
    ("grid", agent) for agent in (*grid.ROBOTS, *(f"sarsa:trace=0.5+{one}" for one in grid.SUPERVISORS))
]
SCENARIOS = {"crossing": "paper", "maze": "random", "grid": "four-by-three"}
every_agent = pytest.mark.parametrize(("world", "agent"), AGENTS)


def started(world, agent, seed=3):
    return Run.start(world, agent, scenario=SCENARIOS[world], seed=seed)


def steps(run, count):
    return [run.step()[0] for _ in range(count)]


@every_agent
def test_its_moves_are_legal_and_its_numbers_are_chances(world, agent):
    for record in steps(started(world, agent), 150):
        if isinstance(record, MazeRecord):
            for chances in (record.choice.before, record.choice.after) if record.choice else ():
                assert len(chances) == len(record.choice.junction.ways)
                assert min(chances) >= 0
                assert sum(chances) == pytest.approx(1)
            assert record.choice is None or record.choice.before[record.choice.way] > 0
        elif isinstance(record, MoveRecord):
            assert record.proposal.action in record.experience.view.actions
            assert record.experience.action == (record.review or record.proposal).action
            assert all(0 <= one <= 1 for one in (record.review and record.review.risks) or ())
        elif not isinstance(record, GridRecord):
            assert {record.proposal.action, record.experience.action} <= set(record.experience.view.actions)
            assert record.experience.action == (record.review or record.proposal).action
            assert all(0 <= one <= 1 for one in (record.review and record.review.certainties) or ())


@every_agent
def test_a_snapshot_holds_all_that_it_knows(world, agent):
    run = started(world, agent)
    steps(run, 77)
    assert steps(run.fork(), 80) == steps(run, 80)


@every_agent
def test_being_asked_what_it_believes_changes_nothing(world, agent):
    asked, left_alone = started(world, agent), started(world, agent)
    for _ in range(100):
        loop = asked.state.entrants[0].loop
        if world == "crossing":
            loop.driver.values(loop.view)
        elif world == "grid":
            for question in (beliefs, cautions, greedy_route):
                question(loop)
        elif loop.world.junction:
            loop.robot.chances(loop.world.junction)
            loop.robot.values(loop.world.junction)
            loop.robot.outlook(2)
        assert asked.step() == left_alone.step()


@every_agent
def test_it_goes_on_with_each_parameter_at_either_end(world, agent):
    run = started(world, agent)
    for role, learner in run.state.entrants[0].loop.learners.items():
        for name, parameter in learner.parameters().items():
            assert parameter.dial.about
            ends = [parameter.dial.low, parameter.dial.high] if parameter.number else []
            for value in [*ends, *parameter.words, parameter.default]:
                run.issue(Tune(role, name, value))
                assert getattr(learner, name) == value
                steps(run, 8)
        with pytest.raises(InputError, match="has no parameter"):
            run.issue(Tune(role, "colour", 1))


def agents_of(task):
    """Each learner once: the supervisors go with the first who acts."""
    actors, *supervisors = (
        [name for name, kind in kinds.items() if not kind.human] for kinds in task.agents.roles.values()
    )
    return [*actors, *(f"{actors[0]}+{name}" for names in supervisors for name in names)]


@pytest.mark.parametrize(
    ("world", "agent"), [(world, agent) for world, task in TASKS.items() for agent in agents_of(task)]
)
@pytest.mark.parametrize("episodes", [1, 5])
def test_in_a_test_it_learns_nothing_and_explores_nothing(world, agent, episodes):
    run = Run.start(world, agent, seed=3)
    for role, learner in run.state.entrants[0].loop.learners.items():
        for name in {"epsilon", "curiosity"} & set(learner.parameters()):
            run.issue(Tune(role, name, 0.6))
    run.train(episodes)
    trained, loop = run.state.encoded(), frozen_copy(run, 0, supervised=True)
    knowledge = msgpack.encode(loop.learners)
    while loop.world.episode < episodes + 2:
        record = loop.step()
        if record.outcome:
            assert msgpack.encode(loop.learners) == knowledge
        if agent != "random" and (proposal := getattr(record, "proposal", None)):
            assert not proposal.explored
            chosen = record.experience.view.actions.index(proposal.action)
            assert not proposal.values or proposal.values[chosen] == pytest.approx(max(proposal.values))
        if choice := getattr(record, "choice", None):
            assert choice.before[choice.way] == max(choice.before)
            values = run.state.entrants[0].loop.robot.values(choice.junction)
            assert not values or values[choice.way] == max(values)
    assert run.state.encoded() == trained


def test_the_same_seed_gives_the_same_run_in_another_process():
    script = f"""
from learners.training.run import Run
for world, agent in {AGENTS}:
    run = Run.start(world, agent, scenario={SCENARIOS}[world], seed=3)
    run.train(6)
    print(run.episodes())
"""
    runs = [started(world, agent) for world, agent in AGENTS]
    for run in runs:
        run.train(6)
    environment = os.environ | {"PYTHONHASHSEED": "4242"}
    other = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True
    )
    assert other.stdout.splitlines() == [str(run.episodes()) for run in runs]
