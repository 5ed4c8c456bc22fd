import gzip
import pickle
from functools import reduce
from math import nan
from operator import getitem

import pytest
from msgspec import msgpack

from learners.commands import Alter, Tune
from learners.training import saves
from learners.training.run import Run
from learners.training.saves import SNAPSHOTS_SAVED, check_savable, load_run, save_run
from learners.training.state import RunState
from sim.errors import InputError
from sim.file_kinds import kind_of

FIRST_LINE = b"Giveway saved run, format 3\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.giveway"


@pytest.fixture
def data(path):
    run = Run.start("maze", "adaptive")
    run.train(5)
    save_run(run, path)
    return path.read_bytes()


def reopened(run, path):
    save_run(run, path)
    return load_run(path)


def assert_same(one, other):
    assert one.state == other.state
    assert (one.name, one.seed) == (other.name, other.seed)
    assert (one.histories, one.commands) == (other.histories, other.commands)


@pytest.mark.parametrize(
    ("world", "agents", "scenario"),
    [("crossing", ["rls"], "paper"), ("maze", ["adaptive", "scout", "q"], "shifting-5")],
)
def test_100_episodes_and_100_more_equal_200(path, world, agents, scenario):
    straight = Run.start(world, *agents, scenario=scenario, seed=3)
    straight.train(100)
    resumed = reopened(straight, path)
    straight.train(100)
    resumed.train(100)
    assert_same(resumed, straight)
    assert len(resumed.episodes()) == 200


@pytest.mark.parametrize(
    ("world", "agent"),
    [
        *(("crossing", agent) for agent in ("rls", "quick+foresight", "dyna+guard")),
        *(("maze", agent) for agent in ("adaptive+tree", "scout", "dyna")),
    ],
)
def test_every_agent_resumes_in_the_middle_of_a_race(path, world, agent):
    run = Run.start(world, agent, "random", scenario="paper" if world == "crossing" else "random")
    run.train(6)
    run.step()
    assert run.state.moment == (6, 1)
    resumed = reopened(run, path)
    run.train(4)
    resumed.train(4)
    assert_same(resumed, run)


def test_a_rewound_run_keeps_its_future_and_its_past(path):
    run = Run.start("maze", "adaptive", scenario="nested")
    for command in (Tune("robot", "epsilon", 0.2), Alter((((4, 1), "dead_end"),))):
        run.train(10)
        run.issue(command)
        run.snapshots.take(run.state)
    run.train(10)
    end = run.state.encoded()
    run.train(1)  # at its very end a run is restored, and not replayed
    run.seek((15, 1))
    resumed = reopened(run, path)
    assert_same(resumed, run)
    resumed.train(15)
    assert resumed.state == RunState.decoded(end)
    run.seek((4, 0))
    resumed.seek((4, 0))
    assert_same(resumed, run)


def test_snapshots_are_thinned_over_the_whole_run(path):
    run = Run.start("maze", "adaptive")
    for _ in range(70):
        run.train(1)
        run.snapshots.take(run.state)
    kept = [snapshot.moment[0] for snapshot in reopened(run, path).snapshots.kept]
    assert kept == [0, 10, 20, 30, 40, 50, 60, 70]
    assert len(kept) == SNAPSHOTS_SAVED


def test_a_saved_run_is_told_by_its_content(path, data):
    other = path.with_name("run.txt")
    other.write_bytes(data)
    path.write_text("#S E#")
    found = [kind_of(file) == "saved run" for file in (other, path, path.parent, path.with_name("missing"))]
    assert found == [True, False, False, False]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: pickle.dumps({}), "is not a saved run"),
        (
            lambda data: data.replace(FIRST_LINE, b"Giveway saved run, format 9\n"),
            "newer Giveway, in format 9",
        ),
        (lambda data: data.replace(b"\n", b"\r\n"), "damaged: its first line was changed"),
        (lambda data: data[:-20], "damaged: it is cut short"),
        (lambda data: data + b"\n", "damaged: something was added"),
        (lambda data: data[:-8] + bytes(4) + data[-4:], "damaged: its contents have changed"),
    ],
)
def test_a_spoiled_file_is_refused_with_its_cause(path, data, spoil, message):
    path.write_bytes(spoil(data))
    with pytest.raises(InputError, match=message):
        load_run(path)


def test_no_changed_byte_gives_another_run(path, data):
    run = load_run(path)
    for index in range(0, len(data), 7):
        path.write_bytes(data[:index] + bytes([data[index] ^ 0x10]) + data[index + 1 :])
        try:
            loaded = load_run(path)
        except InputError:
            continue
        assert_same(loaded, run)


def test_a_file_that_unpacks_past_the_limit_is_refused(path, monkeypatch):
    monkeypatch.setattr(saves, "MOST_BYTES", 10_000)
    path.write_bytes(FIRST_LINE + gzip.compress(bytes(20_000)))
    with pytest.raises(InputError, match="unpacks to over"):
        load_run(path)


def rewritten(path, **parts):
    """A file with a good checksum and other contents."""
    tree = msgpack.decode(gzip.decompress(path.read_bytes()[len(FIRST_LINE) :]))
    path.write_bytes(FIRST_LINE + gzip.compress(msgpack.encode(tree | parts)))
    return path


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"histories": []}, "an agent is missing"),
        ({"histories": [{"outcomes": {}}]}, "history is missing"),
        ({"snapshots": []}, "snapshots are out of order"),
        ({"snapshots": [{"scenario": 1}]}, "damaged: Expected"),
    ],
)
def test_parts_that_do_not_fit_are_refused_at_once(path, data, parts, message):
    with pytest.raises(InputError, match=message):
        load_run(rewritten(path, **parts))


@pytest.mark.parametrize(
    ("world", "agent", "place", "value"),
    [
        ("grid", "q", "met.count", -1),
        ("grid", "q", "vetoes", -1),
        ("maze", "dyna", "actor.time", -5),
        ("crossing", "quick+foresight", "world.step", -1),
        ("grid", "q", "actor.epsilon", 7.0),
        ("maze", "adaptive", "actor.epsilon", nan),
        ("crossing", "rls", "supervisor.nodes", 0),
        ("grid", "q+guard", "supervisor.guard.memory", 1),
        ("grid", "q+guard", "supervisor.guard.progress.failure_reward", nan),
        ("crossing", "qrl+guard", "supervisor.episode.gains", nan),
        ("crossing", "qrl+guard", "supervisor.episode.reward", nan),
    ],
)
def test_a_number_that_cannot_be_is_refused(path, world, agent, place, value):
    run = Run.start(world, agent)
    run.train(2)
    save_run(run, path)
    state = msgpack.decode(run.state.encoded())
    *outer, name = place.split(".")
    reduce(getitem, outer, state["entrants"][0]["loop"])[name] = value
    with pytest.raises(InputError, match=f"damaged: .*({name}|NaN)"):
        load_run(rewritten(path, state=state))


@pytest.fixture
def own_run(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "class Mine:\n    def act(self, junction): return 0\n    def learn(self, passage): pass\n"
    )
    return Run.start("maze", f"{file}:Mine")


def test_a_run_with_your_own_agent_is_not_saved(path, data, own_run):
    with pytest.raises(InputError, match="plain data only"):
        check_savable(own_run)
    with pytest.raises(InputError, match="plain data only"):
        save_run(own_run, path)
    assert path.read_bytes() == data


@pytest.mark.parametrize("part", ["state", "snapshots"])
def test_loading_never_unpickles(path, data, own_run, monkeypatch, part):
    state = msgpack.decode(own_run.state.encoded())
    state["entrants"][0]["agent"] = "adaptive"
    monkeypatch.setattr(pickle, "loads", lambda _: pytest.fail("unpickled"))
    with pytest.raises(InputError, match=r"damaged: .*UserClass"):
        load_run(rewritten(path, **{part: state if part == "state" else [state]}))
