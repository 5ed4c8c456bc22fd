"""What every row of the speed table needs: its shape, and fresh processes to measure in."""

import inspect
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

ROOT = Path(__file__).parent.parent
MINIGRID = "minigrid:MiniGrid-Dynamic-Obstacles-8x8-v0"
FEW_BYTES = 32
REPEATS = 5
"""The best of these counts, since other work on the machine can only slow one down."""


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool | None = None
    """None for a figure that is only there to compare with."""


Rows = Iterator[Row]
Measure = Callable[[str], Rows]
"""It is given the Python that has the peers installed."""


def output(*arguments: str, python: str = sys.executable) -> subprocess.CompletedProcess[str]:
    """Run Python in the checkout, with no display."""
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    done = subprocess.run([python, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"A measurement failed in {python}:\n{done.stderr}")
    return done


def afresh(function: Callable[..., Any], *arguments: object, python: str = sys.executable) -> Any:
    """Call a function in a new process. It makes its own imports, and returns plain data."""
    call = f"import json; print(json.dumps({function.__name__}(*{arguments!r})))"
    return json.loads(output("-c", inspect.getsource(function) + call, python=python).stdout.splitlines()[-1])


def seconds(job: Callable[[], object], repeats: int = REPEATS) -> float:
    """By the clock on the wall, as a person waits."""
    times = []
    for _ in range(repeats):
        started = perf_counter()
        job()
        times.append(perf_counter() - started)
    return min(times)


def steps_a_second(name: str, options: dict[str, str], steps: int) -> float:
    from time import process_time

    import gymnasium

    env = gymnasium.make(name, **options)  # type: ignore[arg-type]
    env.action_space.seed(0)
    actions = [int(env.action_space.sample()) for _ in range(steps)]
    env.reset(seed=0)
    started = process_time()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return steps / (process_time() - started)
