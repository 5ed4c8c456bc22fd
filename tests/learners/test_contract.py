"""What every learner must do, in every world of the tables. A new row is tested with no further work."""

import os
import subprocess
import sys

import pytest
from msgspec import msgpack

from learners.agents import SUPERVISOR
from learners.commands import Supervise, Tune
from learners.experiments.testing import frozen_copy
from learners.general.agents import AGENTS as GENERAL
from learners.training.run import Run
from learners.training.saves import load_run, save_run
from learners.training.worlds import TASKS
from sim.errors import InputError
from tests.ladder.world import LadderTask

SCENARIOS = {"maze": "random", "grid": "four-by-three"}
"""Where a world's default would show less."""


def agents_of(task):
    """Each who acts, alone and with a supervisor, and each supervisor."""
    actors, supervisors = task.agents.roles.values()
    pairs = [f"{actor}+guard" for actor in actors] + [f"sarsa:trace=0.5+{one}" for one in supervisors]
    return [*actors, *pairs]


AGENTS = [(world, agent) for world, task in TASKS.items() for agent in agents_of(task)]
LADDER = [("ladder", agent) for agent in agents_of(LadderTask())]
every_agent = pytest.mark.parametrize(("world", "agent"), AGENTS + LADDER)
pytestmark = pytest.mark.usefixtures("ladder")


def started(world, agent, seed=3):
    return Run.start(world, agent, scenario=SCENARIOS.get(world), seed=seed)


def knowledge_of(loop):
    return msgpack.encode(loop.learners, enc_hook=lambda array: array.tobytes())


def steps(run, count):
    return [run.step()[0] for _ in range(count)]


@pytest.mark.parametrize("world", [*TASKS, "ladder"])
def test_every_world_has_the_very_same_general_learners(world):
    for own, general in zip(TASKS[world].agents.roles.values(), GENERAL.roles.values(), strict=True):
        assert general.items() <= own.items()
    run = started(world, "q")
    run.issue(Supervise(True))
    assert SUPERVISOR in run.state.entrants[0].loop.learners


@every_agent
def test_its_moves_are_legal_and_its_numbers_are_chances(world, agent):
    run = started(world, agent)
    loop = run.state.entrants[0].loop
    for _ in range(150):
        if (view := loop.view) is not None:
            chances = loop.actor.chances(view)
            assert (len(chances), sum(chances)) == (len(view.actions), pytest.approx(1))
            assert min(chances) >= 0
        if step := run.step()[0].decision:
            assert {step.proposal.action, step.experience.action} <= set(view.actions)
            assert step.experience.action == (step.review or step.proposal).action
            certainties = step.review and step.review.certainties
            assert not certainties or len(certainties) == len(view.actions)
            assert all(0 <= one <= 1 for one in certainties or ())


@every_agent
def test_a_saved_run_holds_all_that_it_knows(world, agent, tmp_path):
    run = started(world, agent)
    steps(run, 77)
    save_run(run, tmp_path / "run")
    assert steps(load_run(tmp_path / "run"), 80) == steps(run, 80)


@every_agent
def test_being_asked_what_it_believes_changes_nothing(world, agent):
    asked, left_alone = started(world, agent), started(world, agent)
    loop = asked.state.entrants[0].loop
    for _ in range(100):
        if (view := loop.view) is not None:
            loop.actor.values(view)
            loop.actor.chances(view)
            if loop.supervisor:
                loop.supervisor.caution(view)
        assert asked.step() == left_alone.step()


@every_agent
def test_it_goes_on_with_each_parameter_at_either_end(world, agent):
    run = started(world, agent)
    for role, learner in run.state.entrants[0].loop.learners.items():
        for parameter in run.task.agents.parameters(type(learner)):
            assert parameter.dial.about
            ends = [parameter.dial.low, parameter.dial.high] if parameter.number else []
            for value in [*ends, *parameter.words, parameter.default]:
                run.issue(Tune(role, parameter.name, value))
                assert getattr(learner, parameter.name) == value
                steps(run, 8)
        with pytest.raises(InputError, match="has no parameter"):
            run.issue(Tune(role, "colour", 1))


@pytest.mark.parametrize(("world", "agent"), [one for one in AGENTS + LADDER if "human" not in one[1]])
def test_in_a_test_it_learns_nothing_and_explores_nothing(world, agent):
    run = started(world, agent)
    for role, learner in run.state.entrants[0].loop.learners.items():
        for name in {"epsilon", "curiosity"} & set(learner.parameters()):
            run.issue(Tune(role, name, 0.6))
    run.train(4)
    trained, loop = run.state.encoded(), frozen_copy(run, 0, supervised=True)
    knowledge = knowledge_of(loop)
    while loop.world.episode < 6:
        view = loop.view
        chances = view and loop.actor.chances(view)
        record = loop.step()
        if record.outcome:
            assert knowledge_of(loop) == knowledge
        if (step := record.decision) and not agent.startswith("random"):
            values, chosen = step.proposal.values, step.proposed_index
            assert not step.proposal.explored
            assert not values or values[chosen] == pytest.approx(max(values))
            assert chances[chosen] == max(chances)
    assert run.state.encoded() == trained


def test_the_same_seed_gives_the_same_run_in_another_process():
    script = f"""
from learners.training.run import Run
for world, agent in {AGENTS}:
    run = Run.start(world, agent, scenario={SCENARIOS}.get(world), seed=3)
    run.train(4)
    print(run.episodes())
"""
    runs = [started(world, agent) for world, agent in AGENTS]
    for run in runs:
        run.train(4)
    environment = os.environ | {"PYTHONHASHSEED": "4242"}
    other = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True
    )
    assert other.stdout.splitlines() == [str(run.episodes()) for run in runs]
