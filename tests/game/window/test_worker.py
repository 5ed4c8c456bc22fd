"""The real worker process, and the commands that open the window."""

import multiprocessing
import os
import subprocess
import sys
import time

import pygame
import pytest

from game.session.grid import calls
from game.session.process.link import WorkerLink
from game.session.process.worker import STUCK_SECONDS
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
    script = f"{prelude}\nfrom game import main\nmain()"
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, env=environment | variables, capture_output=True, text=True, timeout=60)


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="moves the data folder with XDG_DATA_HOME")


@pytest.fixture
def worker(folders, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(folders))
    links = []

    def started(setup):
        links.append(WorkerLink(setup))
        links[-1].wait_for_first()
        return links[-1]

    yield started
    for link in links:
        if link._process.is_alive():
            link.close()


@linux_only
def test_a_run_in_the_worker_equals_a_headless_one_and_is_kept_on_closing(window, worker, folders):
    player = window(link=worker(Setup("maze", ("scout",), "shifting-5")))
    player.press("F")
    until(player, lambda: player.app.picture.moment[0] > 400)
    player.post(pygame.QUIT)
    player.loop.run()
    player.app.client.link.close()
    headless = Run.start("maze", "scout", scenario="shifting-5")
    headless.train(400)
    (kept,) = folders.rglob("*.giveway")
    assert load_run(kept).episodes()[:400] == headless.episodes()


@linux_only
def test_closing_waits_for_long_work_and_keeps_the_edits_behind_it(tmp_path):
    prelude = f"""
from game.session.grid import calls
from game.window import loop
class LongSolve:
    def __reduce__(self):  # the worker cannot import this script
        return eval, ("lambda _: __import__('time').sleep({STUCK_SECONDS + 0.5})",)
def run(self):
    self.app.client.ask(LongSolve())
    for column in range(5):
        self.app.ask(calls.paint, [(column, 0)], "#")
        self.frame(0)
loop.FrameLoop.run = run
"""
    done = giveway("play", "grid", prelude=prelude, SDL_VIDEODRIVER="dummy", XDG_DATA_HOME=str(tmp_path))
    (kept,) = tmp_path.rglob("*.giveway")
    assert "The run was kept. " in done.stderr
    assert load_run(kept).state.scenario.board.rows[0] == "#####......."


@linux_only
def test_closing_keeps_the_edits_that_wait_behind_a_stuck_learner(window, worker, tmp_path):
    (tmp_path / "mine.py").write_text(STUCK)
    player = window(link=worker(Setup("grid", (f"{tmp_path / 'mine.py'}:Mine",))))
    player.press("→")
    until(player, (tmp_path / "asked").exists)
    player.app.ask(calls.paint, [(0, 0)], "#")
    link = player.app.client.link
    link.unsent = player.app.client.unsent
    (kept,) = link.close().runs
    assert load_run(kept.path).state.scenario.board.rows[0] == "#..........."


STUCK = """
import pathlib, time
class Mine:
    def act(self, view):
        pathlib.Path(__file__).with_name("asked").touch()
        while True: time.sleep(0.1)
    def learn(self, step): pass
"""


@linux_only
def test_the_window_outlives_its_worker_and_the_scenarios_file(window, worker, tmp_path):
    (tmp_path / "maze.txt").write_text("#######\n#  S E#\n#######\n")
    player = window(link=worker(Setup("maze", (), str(tmp_path / "maze.txt"))))
    (tmp_path / "maze.txt").unlink()
    player.press("Shift+→", "Shift+→", "X")
    player.click("Crossing")
    until(player, lambda: player.app.picture.world == "crossing")
    for child in multiprocessing.active_children():
        if isinstance(child, multiprocessing.context.SpawnProcess):  # and not another test's pool
            child.kill()
    player.press("→")
    until(player, lambda: "ended unexpectedly" in player.screen)
    player.press("Tab")
    until(player, lambda: player.app.picture.world == "maze")
    assert (player.app.picture.moment[0], len(player.app.picture.marks)) == (2, 1)


@linux_only
def test_a_stuck_learner_costs_the_other_world_nothing(window, worker, tmp_path, monkeypatch):
    monkeypatch.setattr("game.window.state.client.STUCK_SECONDS", 0)
    (tmp_path / "mine.py").write_text(STUCK)
    player = window(link=worker(Setup("maze", (f"{tmp_path / 'mine.py'}:Mine",), "simple")))
    player.click("Crossing")
    until(player, lambda: player.app.picture.world == "crossing")
    player.press("Shift+→", "S", "Tab")
    until(player, lambda: player.app.picture.world == "maze")
    opened = player.app.picture.opened
    player.press("Space")
    until(player, (tmp_path / "asked").exists)
    player.press("R")
    until(player, lambda: player.app.picture.opened != opened)
    player.click("Crossing")
    until(player, lambda: player.app.picture.world == "crossing")
    assert player.app.picture.moment == (1, 0)


@linux_only
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGKILL"])
def test_a_stuck_worker_does_not_outlive_the_window(tmp_path, ending):
    (tmp_path / "mine.py").write_text(STUCK)
    prelude = f"""
import os, pathlib, signal, threading, time
def end():
    while not pathlib.Path({str(tmp_path / "asked")!r}).exists(): time.sleep(0.05)
    os.kill(os.getpid(), signal.{ending})
threading.Thread(target=end).start()
"""
    # The worker holds the pipes too, so this returns only once it has ended.
    agent = f"{tmp_path / 'mine.py'}:Mine"
    done = giveway(
        "play", "maze", agent, prelude=prelude, SDL_VIDEODRIVER="dummy", XDG_DATA_HOME=str(tmp_path)
    )
    assert done.returncode == (0 if ending == "SIGHUP" else -9)


@linux_only
def test_closing_with_nowhere_to_keep_the_run_is_a_failure(tmp_path):
    for name in ("giveway", "Giveway"):
        (tmp_path / name).write_text("a file where the folder should be")
    prelude = """
from game.window import loop
def run(self):
    self.controls.press("X")
    while not self.app.settled: self.frame(0)
loop.FrameLoop.run = run
"""
    folders = {"XDG_DATA_HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    done = giveway("play", "maze", prelude=prelude, SDL_VIDEODRIVER="dummy", **folders)
    assert (done.returncode, "could not be kept" in done.stderr) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_window_points_to_run():
    done = giveway()
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "giveway run" in done.stderr


def test_a_worker_that_was_started_ahead_is_ended_if_no_window_opens():
    done = giveway("play", "--help")
    assert (done.returncode, done.stderr) == (0, "")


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
