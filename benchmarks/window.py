"""The window's rows. They use the real frame loop and worker, on the display if there is one."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles
from time import perf_counter, process_time, sleep, time
from typing import TYPE_CHECKING

from benchmarks.measure import FEW_BYTES, MINIGRID, REPEATS, Measure, Row, Rows, afresh, output
from game.session.process.link import WorkerLink
from game.session.session import Setup
from game.session.storage import folders

if TYPE_CHECKING:
    from game.window.loop import FrameLoop

ENDURANCE_SECONDS = 300
FULL_HD = (1920, 1080)
BIG_MAZE = 'world = "maze"\nrooms = 256\nloops = 0.02\n'
BIG_GRID = "S" + "." * 99 + "\n" + ("." * 100 + "\n") * 98 + "." * 98 + "HG\n"
FOUR_CARS = ("qrl", "rlsr", "rls", "quick+foresight")
# The command's own path, with its imports in their own order, and the frame loop cut short after one frame.
_FIRST_FRAME = """
import sys, time, game

class CutShort:
    def find_spec(name, *_):
        if name == "game.window.launch":
            from game.window.loop import FrameLoop
            FrameLoop.run = lambda loop: (loop.frame(0), print(time.time()))

sys.meta_path.insert(0, CutShort)
game.main()
"""


def launch(peers: str) -> Rows:
    """From starting Python until the window has a frame of the world. The two take turns."""
    ours, theirs = [], []
    for _ in range(REPEATS):
        started = time()
        theirs.append(afresh(_time_of_first_frame, MINIGRID, python=peers) - started)
        started = time()
        ours.append(float(output("-c", _FIRST_FRAME).stdout) - started)
    measured = f"{min(ours):.2f} s, {min(ours) / min(theirs):.2f} × Minigrid's {min(theirs):.2f} s"
    yield Row("launch to the first frame", measured, "at most 1 ×", min(ours) <= min(theirs))
    yield Row("launch, the moonshot", measured, "at most 0.5 ×", min(ours) <= min(theirs) / 2)


def _time_of_first_frame(name: str) -> float:
    from time import time

    import gymnasium

    gymnasium.make(name, render_mode="human").reset(seed=0)
    return time()


def frames(peers: str) -> Rows:
    """At 1920×1080 and four times the speed, after a fast-forward so that there is much to draw."""
    with _written(BIG_MAZE) as big, _written(BIG_GRID) as field:
        for what, setup, keys in (
            ("the crossing", Setup(), []),
            ("the whole tree", Setup(), ["T"]),
            ("the projector view", Setup(), ["P"]),
            ("a race of four cars", Setup(agents=FOUR_CARS), []),
            ("the storm", Setup(agents=("quick+foresight",), scenario="storm"), []),
            ("the grid", Setup("grid"), []),
            ("a race of four on the grid", Setup("grid", ("q", "sarsa", "dyna", "q+guard")), []),
            ("a 100×100 grid", Setup("grid", ("value-iteration",), str(field)), []),
            ("the lander", Setup("gym", scenario="lander"), []),
            ("a race of four in the gym", Setup("gym", ("ppo", "dqn", "tiles", "q")), []),
            ("the maze", Setup("maze"), []),
            ("a race of four robots", Setup("maze", ("adaptive", "q", "dyna", "scout"), "shifting-20"), []),
            ("a 513×513 maze", Setup("maze", scenario=str(big)), []),
        ):
            with window(setup) as loop:
                timed(loop, 2.5, "F")
                times = timed(loop, 4, "F", "+", "+", *keys)
            slow = 1000 * quantiles(times, n=20)[-1]
            yield Row(f"95% of frames: {what}", f"{slow:.1f} ms", "16 ms", slow <= 16)


def stalls(peers: str) -> Rows:
    """The longest frame while the worker is at its busiest."""
    with _written(BIG_MAZE) as big, window(Setup(agents=FOUR_CARS)) as loop:
        timed(loop, 0.1)
        worst = {"fast-forward with refits": timed(loop, 5, "F")}
        worst["rewinds"] = timed(loop, 0.5, "F", "Shift+←", "Shift+C") + timed(loop, 1, "Shift+N", "←")
        loop.controls.do.open_file(big)
        worst["opening a 513×513 maze, and fast-forward there"] = timed(loop, 3) + timed(loop, 3, "F")
    for what, times in worst.items():
        yield Row(f"longest frame: {what}", f"{1000 * max(times):.0f} ms", "100 ms", max(times) <= 0.1)


def fast_forward(peers: str) -> Rows:
    for setup in (
        Setup(),
        Setup(agents=("quick+foresight",)),
        Setup("maze"),
        Setup("maze", scenario="shifting-20"),
    ):
        with window(setup) as loop:
            timed(loop, 5, "F")
            first = loop.app.picture.moment[0]
            timed(loop, 5)
            episodes = loop.app.picture.moment[0] - first
        run = setup.run()
        run.train(max(first, 1))
        started = perf_counter()
        run.train(episodes)
        share = (perf_counter() - started) / 5
        what = f"fast-forward: `{run.state.entrants[0].agent}`, `{run.name}`"
        yield Row(
            what, f"{episodes / 5:,.0f} episodes a second, {share:.0%} of headless", "70%", share >= 0.7
        )


def held_bytes() -> int:
    import psutil

    here = psutil.Process()
    return sum(process.memory_info().rss for process in (here, *here.children()))


def endurance(peers: str) -> Rows:
    """Resident memory of the window and its worker, once the caches and the snapshots have filled."""
    for setup in (Setup(), Setup("maze")):
        with window(setup) as loop:
            timed(loop, ENDURANCE_SECONDS / 2, "F")
            first, before = loop.app.picture.moment[0], held_bytes()
            timed(loop, ENDURANCE_SECONDS / 2)
            last, after = loop.app.picture.moment[0], held_bytes()
        growth = (after - before) / (last - first)
        measured = f"{before / 1e6:.0f} to {after / 1e6:.0f} MB, {growth:.0f} bytes an episode"
        what = f"memory in fast-forward: {setup.world}, episodes {first:,} to {last:,}"
        yield Row(what, measured, f"a few: at most {FEW_BYTES}", growth <= FEW_BYTES)


def paused(peers: str) -> Rows:
    import pygame

    with window(Setup()) as loop:
        timed(loop, 2, "Space")
        pygame.time.set_timer(pygame.QUIT, 4000, loops=1)
        started = process_time()
        loop.run()
        share = (process_time() - started) / 4
    yield Row("a paused window", f"{share:.1%} of a core", "almost none", share < 0.03)


@contextmanager
def _written(text: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "big.toml"
        path.write_text(text)
        yield path


@contextmanager
def window(setup: Setup, keeping: bool = False) -> Iterator["FrameLoop"]:
    if not os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"} and sys.platform == "linux":
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    from game.window.control.app import App
    from game.window.loop import FrameLoop, open_window
    from game.window.state.display import Display

    earlier = folders.kept_runs()  # a run takes over the file of one like it, which may be a user's
    link = WorkerLink(setup, keeping)
    link.wait_for_first()
    opened = open_window()
    opened.size = FULL_HD
    try:
        yield FrameLoop(opened, App(link, Display()))
    finally:
        opened.destroy()
        for kept in link.close().runs:
            if kept.path and kept.path not in earlier:
                kept.path.unlink()


def timed(loop: "FrameLoop", seconds: float, *pressed: str) -> list[float]:
    """How long each frame took, at the window's own pace."""
    for key in pressed:
        loop.controls.press(key)
    times, end = [], perf_counter() + seconds
    while (started := perf_counter()) < end:
        loop.frame(1 / loop.rate)
        times.append(perf_counter() - started)
        sleep(max(1 / loop.rate - times[-1], 0))
    return times


# Memory is measured before this process has drawn the largest maps.
PARTS: list[Measure] = [launch, endurance, frames, stalls, fast_forward, paused]
