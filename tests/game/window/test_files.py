"""Saving, opening, keeping and recording."""

import time

import pygame
import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from game.window import offscreen
from learners.training.run import Run
from learners.training.saves import load_run


def test_a_saved_run_opens_again_and_headless(window, folders):
    player = window("maze", after=7)
    player.press("→", "Ctrl+S", "Ctrl+S")
    first, _ = sorted((folders / "saved").iterdir())
    state = player.run.state.encoded()
    assert load_run(first).state.encoded() == state
    player.press("R", "Ctrl+O")
    player.click(first.name)
    assert player.run.state.encoded() == state


def test_the_keys_open_a_file_and_an_edited_run_says_that_it_is(window):
    player = window("maze", after=7)
    player.press("E")
    player.click("Blank")
    player.press("Ctrl+S", "Ctrl+Z", "Ctrl+O", "↓", "↓", "↑")
    assert ", edited" not in player.screen
    names = [path.parent.name for path, _, _ in player.app.display.dialog.entries]
    player.press(*["↓"] * names.index("saved"), "Enter")
    assert ", edited" in player.screen and not player.app.picture.can_undo


def test_the_file_picker_opens_where_it_was_left(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    player = window()
    player.press("Ctrl+O")
    player.click("Working folder")
    player.press("Esc")
    (tmp_path / "new.txt").touch()
    player.press("Ctrl+O")
    assert "new.txt" in player.texts


@pytest.mark.parametrize(
    ("text", "message", "world"),
    [("#####\n#S#E#\n#####\n", "route", "maze"), ('world = "crossing"\nlenght = 3\n', "length", "crossing")],
)
def test_a_dropped_file_opens_or_says_what_is_wrong(window, tmp_path, text, message, world):
    (tmp_path / "dropped.txt").write_text(text)
    player = window(after=2)
    player.post(pygame.DROPFILE, file=str(tmp_path / "dropped.txt"))
    player.wait()
    assert message in player.screen
    assert (player.app.picture.world, player.run.state.episode) == (world, 2 if world == "crossing" else 0)


def test_a_fault_in_a_users_learner_shows_with_its_line_and_the_window_lives_on(window, tmp_path):
    source = (
        "class Mine:\n"
        "    def act(self, view):\n"
        "        return 1 // (2 - view.speed) and 1 or 1\n"
        "    def learn(self, step): pass\n"
    )
    (tmp_path / "mine.py").write_text(source)
    player = window("crossing", f"{tmp_path / 'mine.py'}:Mine")
    player.press("Space")
    player.wait(3, 12)
    assert "line 3: ZeroDivisionError" in player.screen
    assert player.app.playback.paused
    (tmp_path / "mine.py").write_text(source.replace("2 - ", "9 - "))
    player.press("R", "Shift+→")
    assert len(player.run.episodes()) == 1
    assert "ZeroDivisionError" not in player.screen


def frames(path):
    with Image.open(path) as film:
        return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(film)]


def difference(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one, other.convert("RGB"))).mean)


def test_v_records_at_true_speed_and_f12_takes_a_picture(window, folders):
    player = window(size=(800, 500))
    player.press("Space", "V")
    player.wait(1.2, 12)
    player.press("V", "F12")
    while "screenshot" not in player.screen:
        time.sleep(0.01)
        player.wait()
    film, picture = sorted((folders / "saved").iterdir(), key=lambda path: path.suffix)
    assert sum(duration for _, duration in frames(film)) == pytest.approx(1200, abs=80)
    with Image.open(picture) as image:
        assert image.size == (800, 500)


def test_a_gif_shows_what_pictures_of_the_same_moments_show(tmp_path):
    def recorded(name, seconds):
        offscreen.record(
            Run.start("crossing", "qrl"), tmp_path / name, offscreen.Shot((480, 270), 3, seconds, 4)
        )
        return tmp_path / name

    film = frames(recorded("film.gif", 1.04))
    assert sum(duration for _, duration in film) == 1040
    with Image.open(recorded("first.png", 0)) as first, Image.open(recorded("last.png", 1)) as last:
        assert difference(film[0][0], first) < 2.5
        assert difference(film[-1][0], last) < min(2.5, difference(film[-1][0], first))
        assert len(first.getcolors(1 << 20)) > 500


def test_an_mp4_is_as_long_as_asked(tmp_path):
    av = pytest.importorskip("av")
    offscreen.record(Run.start("maze"), tmp_path / "film.mp4", offscreen.Shot((480, 270), seconds=0.5))
    with av.open(str(tmp_path / "film.mp4")) as film:
        assert (len(list(film.decode(video=0))), film.streams.video[0].average_rate) == (15, 30)
