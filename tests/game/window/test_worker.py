"""The real worker process, and the commands that open the window."""

import os
import subprocess
import sys
import time

import pygame
import pytest

from game.session.link import WorkerLink
from game.session.session import Setup
from learners.training.run import Run
from learners.training.saves import load_run


def until(player, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
        player.wait(0.02)


def giveway(*arguments, prelude="", **variables):
    environment = {
        key: value
        for key, value in os.environ.items()
        if "DISPLAY" not in key and key[:3] not in ("SDL", "PYG")
    }
    script = f"{prelude}\nfrom game.cli import main\nmain()"
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, env=environment | variables, capture_output=True, text=True, timeout=60)


@pytest.mark.skipif(sys.platform != "linux", reason="moves the data folder with XDG_DATA_HOME")
def test_a_run_in_the_worker_equals_a_headless_one_and_is_kept_on_closing(window, folders, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(folders))
    link = WorkerLink(Setup("maze", ("scout",), "shifting-5"))
    try:
        link.wait_for_first()
        player = window(link=link)
        player.press("F")
        until(player, lambda: player.app.picture.moment[0] > 400)
        player.post(pygame.QUIT)
        player.loop.run()
    finally:
        link.close()
    headless = Run.start("maze", "scout", scenario="shifting-5")
    headless.train(400)
    (kept,) = folders.rglob("*.giveway")
    assert load_run(kept).episodes()[:400] == headless.episodes()


def test_the_window_outlives_its_worker(window, tmp_path):
    source = "import os\nclass Mine:\n    def act(self, _): os._exit(1)\n    def learn(self, _): pass\n"
    (tmp_path / "mine.py").write_text(source)
    link = WorkerLink(Setup("maze", (f"{tmp_path / 'mine.py'}:Mine",)))
    try:
        link.wait_for_first()
        player = window(link=link)
        player.press("Space")
        until(player, lambda: "ended unexpectedly" in player.screen)
        player.press("Tab")
        until(player, lambda: player.app.picture.world == "crossing")
    finally:
        link.close()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_window_points_to_run():
    done = giveway()
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "giveway run" in done.stderr


def test_bad_input_is_refused_before_a_window_opens():
    done = giveway("play", "maze", "scuot", SDL_VIDEODRIVER="dummy")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "scout" in done.stderr


def test_record_needs_no_display_and_prints_nothing(tmp_path):
    done = giveway("record", "maze", "--out", str(tmp_path / "frame.png"), "--size", "640x360")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert pygame.image.load(tmp_path / "frame.png").size == (640, 360)


def test_the_older_pygame_is_named_with_its_mend(tmp_path):
    prelude = "import sys, types; sys.modules['pygame'] = types.ModuleType('pygame')"
    done = giveway("record", "maze", "--out", str(tmp_path / "frame.png"), prelude=prelude)
    assert done.returncode == 2
    assert "pip install pygame-ce" in done.stderr
