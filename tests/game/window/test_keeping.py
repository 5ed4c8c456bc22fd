"""Runs are kept as they go, in one file each."""

import pytest

from game.session.process.link import DirectLink
from game.session.session import Session
from game.session.storage import folders, keeping
from learners.training.run import Run
from learners.training.saves import load_run, save_run
from sim.errors import InputError


def kept_lengths():
    return sorted(len(load_run(path).histories[0]) for path in folders.kept_runs())


def close(player):
    session = player.app.client.link.session
    session.keep_now()
    for tab in session.tabs.values():
        tab.keeper.file.release()


def resumed(window, path):
    return window(link=DirectLink(Session(load_run(path))))


def test_learning_is_written_while_the_window_stays_open(window, monkeypatch):
    monkeypatch.setattr(keeping, "KEEP_SECONDS", 0)
    player = window("maze")
    player.press("Shift+→", "Shift+→")
    while any(kept.pending for kept in player.app.client.link.session.reply().kept.values()):
        player.app.client.link.session.work()
    assert kept_lengths() == [2]


def test_an_edit_is_on_disk_once_it_shows_even_where_the_home_folder_cannot_be_written(window, tmp_path):
    (tmp_path / "kept").write_text("a file where the folder should be")
    player = window()
    player.press("E")
    player.click("Add a lane")
    (kept,) = folders.kept_runs()
    assert kept.is_relative_to(tmp_path / "spare")
    assert len(load_run(kept).state.scenario.lanes) == 4


@pytest.mark.parametrize(
    ("leaving", "lengths"),
    [
        (["R"], [25]),
        (["Tab"], [25]),
        (["Shift+←"] * 21 + ["X"], [4, 25]),
        (["Tab", "Tab", "Tab", "Tab", "Shift+←", "X"], [24]),
    ],
)
def test_a_long_run_or_future_is_kept_when_it_is_left(window, leaving, lengths):
    player = window("maze", after=24)
    player.press("Shift+→", *leaving)
    assert kept_lengths() == lengths


def test_resuming_a_kept_run_goes_on_in_its_file(window):
    player = window("maze", after=24)
    player.press("Shift+→")
    close(player)
    (path,) = folders.kept_runs()
    for _ in range(2):
        player = resumed(window, path)
        player.press("X", "Shift+→")
        close(player)
    assert (folders.kept_runs(), kept_lengths()) == ([path], [27])


def test_resuming_a_saved_run_again_adds_no_copy_and_loses_no_longer_one(window, tmp_path):
    run = Run.start("maze")
    run.train(24)
    save_run(run, tmp_path / "mine.giveway")
    for episodes, lengths in (3, [27]), (1, [27]), (5, [29]):
        player = resumed(window, tmp_path / "mine.giveway")
        player.press(*["Shift+→"] * episodes)
        close(player)
        assert kept_lengths() == lengths
    player = resumed(window, tmp_path / "mine.giveway")
    player.press("X")
    assert kept_lengths() == [24, 29]


def test_two_windows_on_the_same_run_never_share_a_file(window):
    first, second = window("maze", after=24), window("maze", after=24)
    first.press("Shift+→", "Tab")
    second.press("Shift+→", "Shift+→", "Tab")
    assert kept_lengths() == [25, 26]


def test_the_latest_run_is_offered_at_the_next_start(window):
    earlier = window("maze", after=24)
    earlier.press("Shift+→")
    close(earlier)
    player = window()
    assert "Press K" in player.screen
    player.press("K")
    assert (player.run.world, player.run.state.episode) == ("maze", 25)


def test_on_a_full_disk_the_window_says_so_and_restarts_when_asked_twice_while_playing(window, monkeypatch):
    def full(body, path):
        raise InputError("No space left on device.")

    monkeypatch.setattr(keeping, "write_run", full)
    player = window("maze", after=24)
    player.press("Space", "Shift+→", "Space", "R")
    assert "Closing now would lose a run. No space left" in player.screen
    player.wait(3, 6)
    assert player.run.state.episode >= 25
    player.press("R")
    assert player.run.state.episode == 0


def test_a_replay_that_departs_says_so_and_keeps_the_recorded_totals(window):
    player = window("crossing", "qrl", after=12)
    totals = player.app.picture.entrants[0].tally
    player.run.snapshots.kept[:] = Run.start("crossing", "qrl:epsilon=1").snapshots.kept
    player.press("Shift+←")
    assert "the replay differs" in player.screen
    player.press("Esc")
    assert "not as recorded" in player.screen
    player.press("Shift+→")
    assert (player.app.picture.entrants[0].tally, "not as recorded" in player.screen) == (totals, False)


def test_the_supervisors_button_says_whose_it_is(window):
    assert "Supervisor of B on" in window("crossing", "human", "quick+foresight").texts
    assert "Add a supervisor" in window("crossing", "human", "qrl").texts


def test_a_kept_file_that_is_held_for_a_moment_stays_the_runs_file(window, held):
    player = window("maze")
    player.press("X")
    kept = folders.kept_runs()
    held("replace", "*.giveway", 2)
    player.press("X")
    assert folders.kept_runs() == kept and len(load_run(kept[0]).commands) == 2


def test_a_run_that_had_to_leave_its_folder_goes_back(window, held, tmp_path):
    player = window("maze")
    left = held("replace", "kept/*/*.giveway", 999)
    player.press("X")
    assert [path.is_relative_to(tmp_path / "spare") for path in folders.kept_runs()] == [True]
    left[0] = 0
    player.press("X")
    assert [path.is_relative_to(tmp_path / "kept") for path in folders.kept_runs()] == [True]


def test_the_theme_and_the_mute_are_remembered_each_by_itself(window):
    def start():
        app = (player := window()).app
        return player, (app.display.light, app.sounds.muted)

    for key, wanted in ("D", (True, False)), ("M", (True, True)), ("D", (False, True)):
        start()[0].press(key)
        assert start()[1] == wanted
