"""`--test`. The contract test has what holds of every agent in one."""

import csv
from pathlib import Path

import pytest

from learners.experiments import carry_on, compare, measured
from learners.training.run import Run
from learners.training.saves import load_run

OWN = """
class Plain:
    def act(self, seen):
        print("act", getattr(self, "epsilon", None))
        return 1

    def learn(self, step):
        print("learn")

class Greedy(Plain):
    epsilon = 0.3

class Careful(Greedy):
    def freeze(self):
        self.epsilon = 0.01
"""


def test_it_is_reported_apart_and_changes_nothing_else(giveway):
    line = "run grid q+tree --scenario four-by-three --episodes 40 --json"
    plain = giveway(f"{line} --save a.giveway --csv a.csv --trace a").json
    tested = giveway(f"{line} --save b.giveway --csv b.csv --trace b --test 3").json
    test = tested["runs"][0].pop("test")
    assert tested == plain
    assert {name: len(episodes) for name, episodes in test.items()} == {"supervised": 3, "unsupervised": 3}
    saved = [load_run(Path(name)) for name in ("a.giveway", "b.giveway")]
    assert len({(run.state.encoded(), len(run.histories[0]), len(run.commands)) for run in saved}) == 1
    assert Path("a").read_bytes() == Path("b").read_bytes()
    before, after = (list(csv.reader(Path(name).read_text().splitlines())) for name in ("a.csv", "b.csv"))
    assert [row[:-1] for row in after[:41]] == before
    phases = ["phase", *["training"] * 40, *["test-supervised"] * 3, *["test-unsupervised"] * 3]
    assert [row[-1] for row in after] == phases
    assert giveway("run --resume a.giveway --episodes 0 --test 3 --json").json["runs"][0]["test"] == test


def test_on_the_cliff_q_walks_the_edge_without_falling(giveway):
    out = giveway("run grid q --episodes 300 --test 5").out
    last_row = out.split("Test: 5 more episodes")[1].splitlines()[-1]
    assert " ".join(last_row.split()) == "q -13.0 0 100.0% 0.0% 13.0"


def test_the_supervisor_is_on_in_one_and_off_in_the_other():
    experiment = compare("grid", "random+tree", episodes=3, test=2)
    on, off = (measured(experiment.tested(test).runs) for test in ("supervised", "unsupervised"))
    assert on["vetoes"][0] > off["vetoes"][0] == 0
    assert on["failures"][0] < off["failures"][0] / 5


def test_scout_keeps_to_its_shortest_route_even_with_shortcuts_to_look_for(tmp_path):
    (tmp_path / "m.toml").write_text('world = "maze"\nrooms = 8\nloops = 0.5')
    run = Run.start("maze", "scout:curiosity=1", scenario=str(tmp_path / "m.toml"))
    while not any(episode.outcome == "exit" for episode in run.episodes()):
        run.train(1)
    assert {plan.aim for plan in run.state.entrants[0].loop.actor.outlook(2).plans} == {"shortcut"}
    (episode,) = set(carry_on(run, 0, test=9).runs[0].tests["unsupervised"])
    assert (episode.outcome, episode.steps <= run.episodes()[-1].steps) == ("exit", True)


def test_an_episode_under_way_is_no_part_of_it():
    run = Run.start("grid", "sarsa")
    run.train(2)
    whole = carry_on(run.fork(), 1, test=2).runs[0].tests
    run.step()
    assert carry_on(run, 0, test=2).runs[0].tests == whole


def test_an_interrupted_test_is_left_out():
    asked = iter([False, False, True])
    experiment = carry_on(Run.start("grid", "q"), 1, test=5, stopped=lambda: next(asked))
    assert (experiment.interrupted, experiment.tests, len(experiment.runs[0].episodes)) == (True, [], 1)


@pytest.mark.parametrize("world", ["crossing", "maze", "grid"])
@pytest.mark.parametrize(("kind", "epsilon"), [("Plain", None), ("Greedy", 0), ("Careful", 0.01)])
def test_an_own_learner_is_not_taught_and_is_told_to_stop_exploring(giveway, world, kind, epsilon):
    Path("mine.py").write_text(OWN)
    training = giveway(f"run {world} mine.py:{kind} --episodes 1 --json").err.splitlines()
    lines = giveway(f"run {world} mine.py:{kind} --episodes 1 --test 2 --json").err.splitlines()
    notes = [line for line in lines if line.startswith("Note: Plain has neither freeze()")]
    assert len(notes) == (kind == "Plain")
    assert "learn" in training
    assert set(lines[len(notes) + len(training) :]) == {f"act {epsilon}"}
