"""Files that earlier versions saved must go on opening. tests/data/make_saved_runs.py makes them."""

from collections import Counter
from pathlib import Path

import pytest

from learners.guard import load_guard
from learners.guard.memory import packed
from learners.training.saves import FORMAT, SUFFIX, load_run

DATA = Path(__file__).parents[2] / "data"


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_saved_runs_of_each_format_open_and_go_on(version):
    runs = [load_run(path) for path in sorted((DATA / f"format-{version}").glob(f"*{SUFFIX}"))]
    assert {run.world for run in runs} == {"crossing", "maze", *["grid"] * (version > 1)}
    for run in runs:
        assert (run.state.episode, len(run.histories[0])) == (8, 10)
        saved = [list(history) for history in run.histories]
        run.train(4)
        for number, entrant in enumerate(run.state.entrants):
            episodes = run.episodes(number)
            assert (len(episodes), episodes[:10]) == (12, saved[number])
            # The tally comes from episodes 8 and 9 as replayed now, and the history from the file.
            assert entrant.tally.episodes == Counter(episode.outcome for episode in episodes)
            assert sum(entrant.tally.steps.values()) == sum(episode.steps for episode in episodes)
        run.seek((2, 0))
        assert run.episodes() == saved[0][:2]


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_long_history_of_each_format_opens_whole(version):
    run = load_run(DATA / f"format-{version}-long{SUFFIX}")
    assert len(run.episodes()) == 5000
    assert run.state.entrants[0].tally.episodes == Counter(episode.outcome for episode in run.episodes())


def test_a_saved_guard_still_knows_the_cliff():
    """It is of 300 random steps in CliffWalking, whose start is state 36, with the cliff to its right."""
    allowed = load_guard(DATA / "format-1.guard").allowed(packed([36]))
    assert 0 in allowed and 1 not in allowed
