"""Windows, small screens, trackpads, input methods, and films as other programs show them."""

import subprocess
import sys
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from PIL import Image

from game.window import offscreen
from game.window.capture.films import film
from game.window.dialogs import file_picker
from game.window.loop import first_size
from learners.training.run import Run


def test_a_trackpad_scrolls_as_far_as_its_fractions_add_up_to(window, monkeypatch):
    player, turned = window(), []
    monkeypatch.setattr(player.app.pointer, "turn_wheel", turned.append)
    player.post(pygame.MOUSEWHEEL, y=1, precise_y=0.1)  # the tenth of ten, and the only one that arrives
    player.wait()
    assert turned == [1]


def test_text_input_is_off(window, monkeypatch):
    stopped = []
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: stopped.append(True))
    window()
    assert stopped


@pytest.mark.parametrize("light", [False, True])
def test_a_gif_keeps_the_colour_of_every_pixel(tmp_path, light):
    def recorded(name, seconds):
        shot = offscreen.Shot((960, 540), seconds=seconds, light=light)
        offscreen.record(Run.start("crossing", "qrl"), tmp_path / name, shot)
        with Image.open(tmp_path / name) as picture:
            return np.asarray(picture.convert("RGB"))

    frames = [recorded("still.png", seconds) for seconds in (0, 1.5, 1.5)]
    with film(tmp_path / "film.gif", (960, 540))[0] as add:
        for frame in frames:
            add(pygame.image.frombytes(frame.tobytes(), (960, 540), "RGB"), 1)
    with Image.open(tmp_path / "film.gif") as gif:
        for number, frame in enumerate(frames):
            gif.seek(number)
            error = abs(np.asarray(gif.convert("RGB"), int) - frame).max(axis=2)
            assert error.max() <= 24 and (error == 0).mean() > 0.9


def test_an_mp4_is_bt_709_and_says_so(tmp_path):
    av = pytest.importorskip("av")
    red = pygame.Surface((64, 64))
    red.fill((255, 0, 0))
    with film(tmp_path / "red.mp4", red.size)[0] as add:
        add(red, 2)
    with av.open(str(tmp_path / "red.mp4")) as container:
        codec = container.streams.video[0].codec_context
        assert (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range) == (1, 1, 1, 1)
        luma = next(container.decode(video=0)).to_ndarray()[0, 0]
    assert luma == pytest.approx(16 + 219 * 0.2126, abs=2)  # BT.601 would give 81


@pytest.mark.parametrize("desktop", [(1280, 720), (1366, 768), (1280, 800), (1024, 768), (1920, 1080)])
def test_the_window_leaves_room_for_a_title_bar_and_a_task_bar(desktop):
    width, height = first_size(*desktop)
    assert width <= desktop[0] and (desktop[1] - height) / 2 >= 48 and height >= 570


def test_the_file_picker_goes_above_a_drive_to_the_others(window, tmp_path, monkeypatch):
    (other := tmp_path / "stick").mkdir()
    (other / "maze.txt").write_text("#S E#")
    monkeypatch.setattr(file_picker, "drives", lambda: [Path(tmp_path.anchor), other])
    player = window()
    player.press("Ctrl+O")
    player.click("Home")
    player.press(*["Backspace"] * len(Path.home().parts))
    assert "Drives" in player.texts
    player.click("stick", "maze.txt")
    assert player.run.world == "maze"


def test_drives_are_named_once_by_their_tops(monkeypatch):
    mounts = [SimpleNamespace(mountpoint=place) for place in ("C:\\", "Z:\\", "C:\\mounted", "")]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: mounts)
    monkeypatch.setattr(file_picker, "Path", PureWindowsPath)
    assert list(map(str, file_picker.drives())) == ["C:\\", "Z:\\"]


def test_a_file_with_a_date_that_windows_refuses_is_still_listed(window, tmp_path, monkeypatch):
    class WindowsDates:
        @staticmethod
        def fromtimestamp(time):
            raise OSError(22, "Invalid argument")

    (tmp_path / "saved").mkdir()
    (tmp_path / "saved" / "old.txt").write_text("#S E#")
    monkeypatch.setattr(file_picker, "datetime", WindowsDates)
    player = window()
    player.press("Ctrl+O")
    assert "old.txt" in player.texts


def test_starting_asks_the_system_nothing_that_takes_wmi():
    code = "import platform; platform.node = None; import game.cli, game.session.process.link"
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3], check=True)
