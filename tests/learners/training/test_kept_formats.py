"""Files that earlier versions saved must go on opening. tests/data/make_saved_runs.py makes them."""

import gzip
from collections import Counter
from pathlib import Path

import pytest
from msgspec import msgpack

from learners.general.tabular import Tabular
from learners.guard import load_guard
from learners.guard.memory import packed
from learners.training.saves import FORMAT, SUFFIX, load_run
from sim.grid.observation import View
from sim.maze.observation import Junction

DATA = Path(__file__).parents[2] / "data"


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_saved_runs_of_each_format_open_and_go_on(version):
    runs = [load_run(path) for path in sorted((DATA / f"format-{version}").glob(f"*{SUFFIX}"))]
    assert {run.world for run in runs} == {
        "crossing",
        "maze",
        *["grid"] * (version > 1),
        *["gym"] * (version > 2),
    }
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


def test_saved_weights_still_mean_what_they_meant():
    entrants = load_run(DATA / "format-3" / f"gym-1{SUFFIX}").state.entrants
    values = [one.loop.actor.appraise([one.loop.view])[0].value for one in entrants]
    assert values == pytest.approx([28.73, 17.69, 12.56, 15.44], abs=0.01)


def numbers_in(table):
    rows = table.values() if isinstance(table, dict) else table
    return sorted(
        value for row in rows for value in (row.values() if isinstance(row, dict) else row) if value
    )


@pytest.mark.parametrize(
    "path", sorted(DATA.glob(f"format-[12]/*{SUFFIX}")), ids=lambda path: str(path)[-22:]
)
def test_a_run_from_when_each_world_had_its_own_learners_keeps_their_knowledge(path):
    raw = msgpack.decode(gzip.decompress(path.read_bytes().partition(b"\n")[2]))
    for old, new in zip(raw["state"]["entrants"], load_run(path).state.entrants, strict=True):
        was, loop = old["loop"].get("driver") or old["loop"]["robot"], new.loop
        assert bool(loop.met.count) == bool(new.tally.failures or loop.failures)
        if isinstance(loop.actor, Tabular):
            assert numbers_in(loop.actor.q) == numbers_in(was["q"] if "q" in was else was["table"])
            assert loop.actor.alpha == was["alpha"]
            for state, values in was["q"].items() if "driver" in old["loop"] else ():
                assert (
                    dict(zip(loop.view.actions, loop.actor.q[state], strict=True)).items() >= values.items()
                )
            if "memories" in was:
                assert (len(loop.actor.model), loop.actor.planning) == (len(was["memories"]), was["backups"])
        if "rows" in was:
            assert all(
                [*loop.actor.values(Junction(*at))] == was["table"][row] for at, row in was["rows"].items()
            )
        if moves := (old["loop"].get("supervisor") or {}).get("moves"):
            for (column, row, around, action, failed), count in moves.items():
                tries, failures = loop.supervisor.counts(View((column, row), around), action)
                assert (failures if failed else tries - failures) >= count
            assert round(sum(loop.supervisor.classifier.examples.values())) == sum(moves.values())


def test_a_saved_guard_still_knows_the_cliff():
    """It is of 300 random steps in CliffWalking, whose start is state 36, with the cliff to its right."""
    allowed = load_guard(DATA / "format-1.guard").allowed(packed([36]))
    assert 0 in allowed and 1 not in allowed
