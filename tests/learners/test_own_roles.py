"""A user's supervisor, frozen policy and values."""

from pathlib import Path

import gymnasium
import numpy as np
import pytest

from learners.commands import Supervise
from learners.crossing.agents import AGENTS
from learners.training.grid.beliefs import beliefs, cautions
from learners.training.run import Run
from learners.training.saves import check_savable
from sim.errors import InputError

MINE = """
import random
import numpy as np

class Shield:
    def __init__(self, answer=None):
        self.answer, self.steps = answer, 0

    def review(self, view, proposed):
        if self.answer:
            return eval(self.answer.replace(";", ","))
        if (self.steps + random.randrange(2)) % 3:
            return proposed
        return view.actions[-1], f"It is\\n step {self.steps}.", dict(zip(view.actions, [0.25, 0.5, 0.75, 1]))

    def learn(self, step):
        self.steps += 1

class Policy:
    def predict(self, observation):
        print(np.asarray(observation).tolist(), np.asarray(observation).dtype)
        return np.array(int(np.sum(observation)) % 2 + 1), None

class Valuer:
    def __init__(self, spare=0):
        self.spare = spare

    def act(self, seen):
        return random.randrange(2)

    def show_values(self, seen):
        count = len(getattr(seen, "ways", None) or seen.actions) + self.spare
        return np.arange(count) + 0 * random.random() * np.random.rand()
"""


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(MINE)


def steps(run, count):
    return [run.step()[0] for _ in range(count)]


@pytest.mark.parametrize("world", ["crossing", "grid"])
@pytest.mark.parametrize("actor", ["random", "mine.py:Valuer"])
def test_a_supervisor_vetoes_explains_and_is_raced_and_rewound(world, actor):
    run = Run.start(world, f"{actor}+mine.py:Shield", actor)
    first = [record for record in steps(run, 30) if record]
    vetoed = [record for record in first if record.experience.action != record.proposal.action]
    assert vetoed
    for record in vetoed:
        assert record.experience.action == record.experience.view.actions[-1]
        assert record.review.evidence.text == f"It is step {first.index(record)}."
    review = vetoed[0].review
    if world == "grid":
        assert review.certainties == (0.25, 0.5, 0.75, 1)
        assert {caution.risks for caution in cautions(run.state.entrants[0].loop).values()} == {
            (0.75, 0.5, 0.25, 0)
        }
    else:
        assert review.certainties == (0.25, 0.5, 0.75)
    run.seek((0, 0))
    assert [record for record in steps(run, 30) if record] == first
    run.seek((0, 0))
    run.issue(Supervise(False))
    assert not any(record.vetoes for record in steps(run, 30) if record)
    with pytest.raises(InputError, match="cannot be saved"):
        check_savable(run)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (r"rlsr+C:\A b\x+y.py:S:k=1e+2", [(None, "rlsr", {}), (r"C:\A b\x+y.py", "S", {"k": "1e+2"})]),
        (r"C:\a+b.py:D:k=+1+D:\c+d.PY:S", [(r"C:\a+b.py", "D", {"k": "+1"}), (r"D:\c+d.PY", "S", {})]),
        ("QRL:alpha=0.1 + 2027/s.py:S", [(None, "qrl", {"alpha": "0.1"}), ("2027/s.py", "S", {})]),
        ("qrl+1.py:S", [(None, "qrl", {}), ("1.py", "S", {})]),
        ("quick+more.py:D", [("quick+more.py", "D", {})]),  # there is such a file
    ],
)
def test_where_one_part_ends_and_the_next_begins(text, parts):
    Path("quick+more.py").touch()
    assert list(AGENTS.parts(text).values()) == parts


@pytest.mark.parametrize(
    ("agent", "message"),
    [
        ("rlsrr+mine.py:Shield", "There is no driver called 'rlsrr'"),
        ("rlsr+gone.py:Shield", "There is no file gone.py"),
        ("rlsr+mine.py", "Name the class too"),
        ("rls+mine.py:Shield", "two supervisors"),
        ("rlsr+tree+mine.py:Shield", "two supervisors"),
        ("rlsr+mine.py:Shield+tree", "two supervisors"),
        ("rlsr+mine.py:Policy", "Policy has no method 'review'"),
        ("mine.py:Shield", "Shield has no method 'act'"),
        ("rlsr+mine.py:Shield:answer=print()", "line 9: review returned None. Return one of view.actions"),
        ("rlsr+mine.py:Shield:answer=0>1", "review returned False"),
        ("rlsr+mine.py:Shield:answer=0;[1;1;1]", "with text or None as the reason"),
        ("rlsr+mine.py:Shield:answer=0;None;[1;1]", "a finite number for each of [-1, 0, 1]"),
        ("rlsr+mine.py:Shield:answer=0;None;[1;1;50]", "Keep each from 0 to 1"),
        ("mine.py:Valuer:spare=1", "line 31: show_values returned"),
    ],
)
def test_a_mistake_is_named(agent, message):
    with pytest.raises(InputError) as caught:
        Run.start("crossing", agent).step()
    assert message in str(caught.value)


@pytest.mark.parametrize("world", ["crossing", "maze", "grid"])
def test_a_policy_sees_and_does_what_it_would_in_the_environment(world, capsys):
    env, names = gymnasium.make(f"game.gym:Giveway/{world.title()}-v0"), {}
    exec(MINE, names)
    outcomes = []
    for seed in 4, None:
        (observation, info) = env.reset(seed=seed)
        while "outcome" not in info:
            action, _ = names["Policy"]().predict(observation)
            observation, *_, info = env.step(int(action))
        outcomes.append(info["outcome"])
    seen = capsys.readouterr().out
    run = Run.start(world, "mine.py:Policy", seed=4)
    run.train(2)
    assert capsys.readouterr().err == seen
    assert [episode.outcome for episode in run.episodes()] == outcomes


@pytest.mark.parametrize("world", ["crossing", "maze", "grid"])
def test_values_are_shown_and_showing_them_changes_nothing(world):
    watched, left_alone = (Run.start(world, "mine.py:Valuer") for _ in range(2))
    loop, shown = watched.state.entrants[0].loop, []
    for _ in range(20):
        assert watched.step() == left_alone.step()
        if world == "crossing":
            shown.append(loop.actor.values(loop.view))
        elif world == "grid":
            shown += [belief.action_values for belief in beliefs(loop).values()]
        elif loop.world.junction:
            shown.append(loop.actor.values(loop.world.junction))
    assert shown
    assert all(np.array_equal(values, range(len(values))) for values in shown)


def test_what_another_thread_draws_while_the_file_loads_changes_nothing():
    Path("busy.py").write_text(
        f"import random, threading\nthread = threading.Thread(target=random.random)\n"
        f"thread.start()\nthread.join()\ndel thread\n{MINE}"
    )
    plain, busy = (Run.start("maze", f"{file}:Valuer") for file in ("mine.py", "busy.py"))
    assert steps(plain, 30) == steps(busy, 30)
