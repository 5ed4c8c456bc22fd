"""A replay that does not come out as recorded, and saved runs whose insides are wrong."""

import gzip
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import msgpack

from learners.commands import Tune
from learners.training import snapshots
from learners.training.run import ReplayWarning, Run
from learners.training.saves import load_run, save_run
from learners.training.snapshots import Snapshot
from learners.training.state import RunState
from sim.errors import InputError


def with_other_luck(*agents, steps=3):
    """Its past replays differently, as if another version had recorded it."""
    run = Run.start("crossing", *agents)
    run.train(20)
    for _ in range(steps):
        run.step()
    first = RunState.decoded(run.snapshots.kept[0].state)
    for entrant in first.entrants:
        entrant.loop.actor_dice.state += 1
    run.snapshots.kept[:] = [Snapshot.of(first)]
    return run


def assert_totals_are_the_historys(run):
    for number, entrant in enumerate(run.state.entrants):
        episodes = run.episodes(number)
        assert entrant.tally.episodes == Counter(episode.outcome for episode in episodes)
        assert sum(entrant.tally.steps.values()) == sum(episode.steps for episode in episodes)


def test_a_departure_is_said_and_the_recorded_run_comes_back():
    run = with_other_luck("qrl")
    end, history = run.state.encoded(), list(run.histories[0])
    with pytest.warns(ReplayWarning, match="episode 0 the replay differs"):
        run.seek((19, 0))
    assert run.state.departed
    assert_totals_are_the_historys(run)
    run.seek((20, 3))
    assert (run.state.encoded(), list(run.histories[0])) == (end, history)


@given(st.integers(0, 40), st.lists(st.tuples(st.integers(0, 19), st.integers(0, 30)), max_size=3))
def test_no_wandering_in_a_false_past_changes_the_record(steps, moments):
    run = with_other_luck("qrl", "random", steps=steps)
    run.on_departure = lambda episode: None
    untouched = run.fork()
    for moment in moments:
        run.seek(moment)
        assert_totals_are_the_historys(run)
    run.seek((24, 0))
    untouched.seek((24, 0))
    assert (run.state, run.histories) == (untouched.state, untouched.histories)


def test_saving_in_a_false_past_keeps_the_recorded_end(tmp_path, monkeypatch):
    monkeypatch.setattr("learners.training.saves.SNAPSHOT_BYTES_SAVED", 0)
    run = with_other_luck("qrl")
    end = run.fork().state
    with pytest.warns(ReplayWarning):
        run.seek((5, 0))
    save_run(run, tmp_path / "run")
    run = load_run(tmp_path / "run")
    run.seek((20, 3))
    assert run.state == end


def test_a_change_in_a_false_past_makes_that_the_record():
    run = with_other_luck("qrl")
    with pytest.warns(ReplayWarning):
        run.seek((5, 0))
    run.issue(Tune("driver", "epsilon", 0.1))
    run.train(5)
    end = run.state.encoded()
    run.on_departure = pytest.fail
    run.seek((5, 1))
    run.seek((10, 0))
    assert run.state.encoded() == end


def test_a_true_replay_says_nothing_and_a_fork_has_the_history():
    run = Run.start("maze", "scout")
    run.on_departure = pytest.fail
    run.train(30)
    run.seek((3, 0))
    fork = run.fork()
    fork.train(40)
    assert fork.episodes()[:30] == list(run.histories[0])


def test_a_headless_save_has_snapshots_up_to_its_end(tmp_path, monkeypatch):
    monkeypatch.setattr(snapshots, "LEAST_SECONDS_BETWEEN", 0)
    monkeypatch.setattr(snapshots, "WORK_PER_SNAPSHOT", 0)
    run = Run.start("maze")
    run.train(14)
    save_run(run, tmp_path / "run")
    assert [one.moment[0] for one in load_run(tmp_path / "run").snapshots.kept] == [*range(0, 15, 2)]


def spoiled(path, place, value):
    run = Run.start("crossing", "rls")
    run.train(4)
    save_run(run, path)
    first_line, _, body = path.read_bytes().partition(b"\n")
    part = tree = msgpack.decode(gzip.decompress(body))
    for key in place[:-1]:
        part = part[key]
    part[place[-1]] = value
    path.write_bytes(first_line + b"\n" + gzip.compress(msgpack.encode(tree)))
    return path


ENTRANT = ("state", "entrants", 0)
ROOT = (*ENTRANT, "loop", "supervisor", "classifier", "tree", "nodes", 0)


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        (("histories", 0, "packed"), b"A" * 68, "no episode"),
        (("histories", 0, "packed"), b"\3" * 68, "no episode"),
        (("histories", 0, "packed"), bytes(70), "no episode"),
        (("histories", 0, "blocks"), [b"no block"], "no episode"),
        ((*ROOT, 3), 9999, "leads nowhere"),
        ((*ROOT, 2), 0, "leads nowhere"),
        ((*ROOT, 0), 6, "feature"),
        ((*ROOT, 4), -1.0, "impossible number"),
        (("state", "episode"), 9, "different moments"),
    ],
)
def test_wrong_insides_are_refused(tmp_path, place, value, cause):
    with pytest.raises(InputError, match=f"damaged.*{cause}"):
        load_run(spoiled(tmp_path / "run", place, value))


def test_damage_that_shows_only_later_is_named_too(tmp_path):
    run = load_run(spoiled(tmp_path / "run", (*ENTRANT, "loop", "world", "streams", 0, "speeds"), []))
    with pytest.raises(InputError, match="may be damaged"):
        run.train(1)


def test_saved_totals_that_disagree_with_the_history_are_counted_again(tmp_path):
    run = load_run(spoiled(tmp_path / "run", (*ENTRANT, "tally", "episodes"), {"crash": 157}))
    assert_totals_are_the_historys(run)
