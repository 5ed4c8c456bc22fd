import json

import pytest

from learners.experiments import Comparison, measured
from tests.grids import grid

NEARER = '[[change]]\nafter = {}\ncell = [1, 0]\nbecomes = "G"'.format


@pytest.mark.parametrize(
    ("keys", "tail", "best"),
    [
        ("", "", -1),
        ("", NEARER(3), 1),
        ("", NEARER(12), -1),  # it comes when the run is over
        ("", NEARER(10), None),  # the last episodes had two bests
        ("gamma = 0.9", "", None),  # a discounted value is no return
    ],
)
def test_the_best_return_is_that_of_the_last_episodes(keys, tail, best):
    scenario = grid("S..G", f"step = -1\n{keys}", tail)
    experiment = Comparison("grid", "value-iteration", episodes=12, make=lambda seed: scenario).run(jobs=1)
    values = measured(experiment.runs)
    assert values["best"] == [best]
    assert best is None or values["return"] == [best]


def test_a_trace_has_a_line_for_each_move_and_none_for_a_sweep(tmp_path):
    Comparison("grid", "value-iteration", episodes=1).run(jobs=1, trace=tmp_path / "trace.jsonl")
    lines = [json.loads(line) for line in (tmp_path / "trace.jsonl").read_text().splitlines()]
    assert [line["step"] for line in lines] == list(range(13))
    last = {"cell": [11, 2], "action": 2, "landed": [11, 3], "reward": -1, "outcome": "goal"}
    assert last.items() <= lines[-1].items()
