import pytest

from learners.commands import Alter, Supervise, Tune
from learners.training import snapshots
from learners.training.run import Run
from sim.errors import InputError


def test_a_race_gives_each_agent_its_own_run_and_starts_episodes_together():
    agents = "qrl", "random", "rls"
    race = Run.start("crossing", *agents, seed=5)
    while race.state.episode < 12:
        episode, step = race.state.moment
        records = [record for record in race.step() if record]
        assert {(record.episode, record.step) for record in records} == {(episode, step)}
        assert len({record.experience.view.cars for record in records}) == 1
    for index, agent in enumerate(agents):
        alone = Run.start("crossing", agent, seed=5)
        alone.train(12)
        assert race.episodes(index) == alone.episodes()


def test_a_stride_ends_at_a_moment_that_single_steps_reach_too():
    strode, stepped = (Run.start("grid", "q", "random", "dyna") for _ in range(2))
    moments = []
    for _ in range(30):
        strode.step(stride=True)
        stepped.seek(strode.state.moment)
        moments.append(strode.state.moment)
        assert strode.state.encoded() == stepped.state.encoded()
    assert moments[:2] == [(0, 17), (0, 34)]


def test_a_change_to_the_maze_reaches_every_racer():
    race = Run.start("maze", "adaptive", "scout", scenario="simple")
    race.issue(Alter((((4, 4), "exit"),)))
    race.train(3)
    assert {tuple(race.episodes(index)) for index in (0, 1)} == {(("exit", 3, 0, 1, 0),) * 3}


@pytest.fixture
def meddled():
    run = Run.start("crossing", "qrl+tree")
    run.train(8)
    run.step()
    run.issue(Tune("driver", "epsilon", 0.1))
    run.train(8)
    run.issue(Supervise(False))
    run.train(8)
    return run


def test_playing_on_after_a_rewind_repeats_the_run_with_its_commands(meddled):
    end, episodes = meddled.state.encoded(), meddled.episodes()
    meddled.train(1)  # at its very end a run is restored, and not replayed
    del meddled.snapshots.kept[1:]
    meddled.seek((3, 2))
    assert meddled.state.entrants[0].loop.actor.epsilon == 0.5
    assert meddled.episodes() == episodes[:3]
    meddled.train(21)
    assert (meddled.state.encoded(), meddled.episodes()) == (end, episodes)


def test_a_command_after_a_rewind_replaces_the_future(meddled):
    episodes = meddled.episodes()
    meddled.seek((4, 0))
    meddled.issue(Tune("driver", "epsilon", 1))
    assert (len(meddled.histories[0]), len(meddled.commands)) == (4, 1)
    meddled.train(20)
    assert meddled.episodes()[:4] == episodes[:4]
    assert meddled.episodes() != episodes
    assert meddled.state.entrants[0].loop.supervising


def test_a_refused_command_loses_nothing(meddled):
    meddled.seek((4, 0))
    with pytest.raises(InputError):
        meddled.issue(Tune("driver", "epsilon", 7))
    assert (len(meddled.histories[0]), len(meddled.commands)) == (24, 2)


def test_snapshots_stay_few_and_any_moment_stays_within_reach(monkeypatch):
    monkeypatch.setattr(snapshots, "MOST_SNAPSHOTS", 10)
    run, states = Run.start("maze"), {}
    for episode in range(1, 200):
        run.train(1)
        run.snapshots.take(run.state)
        states[episode] = run.state.encoded()
    assert len(run.snapshots.kept) == 10
    for episode in (1, 150, 77):
        run.seek((episode, 0))
        assert run.state.encoded() == states[episode]


def test_where_few_snapshots_fit_the_latest_stay_close_together(monkeypatch):
    monkeypatch.setattr("learners.training.snapshots.MOST_SNAPSHOTS", 8)
    run = Run.start("grid", "q", scenario="corners")
    for _ in range(300):
        run.snapshots.due = float("inf")
        run.train(1)
        run.snapshots.take(run.state)
    assert [snapshot.moment[0] for snapshot in run.snapshots.kept][-4:] == [297, 298, 299, 300]
