"""Real workers: joblib's processes, and a Dask scheduler with two workers on loopback."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from learners.experiments import cluster as cluster_module

MAIN = [sys.executable, str(Path(__file__).parents[3] / "main.py")]
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
MAZE = "#######\n#E   S#\n# # # #\n#     #\n#######\n"
ROBOT = """
import pathlib, random, time

class Robot:
    def __init__(self, started=None):
        self.started, self.dice = started, random.Random(random.getrandbits(64))

    def act(self, junction):
        if self.started:
            pathlib.Path(self.started).touch()
            time.sleep(0.5)
        return self.dice.randrange(len(junction.ways))

    def learn(self, passage):
        pass

class Walker(Robot):
    def act(self, view):
        return self.dice.choice(view.actions)

class Shield:
    def review(self, view, proposed):
        return 0 if view.around[proposed] == "C" else proposed
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    # The workers start in a folder of their own, so they cannot see the tests' files.
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("workers"))
        started = distributed.LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK)
    with started:
        yield started


@pytest.fixture
def own_files(giveway):
    Path("maze.txt").write_text(MAZE)
    Path("mine.py").write_text(ROBOT)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize(
    "what",
    [
        "maze adaptive mine.py:Robot --scenario maze.txt --seeds 3 --episodes 20",
        "grid q mine.py:Walker+mine.py:Shield --sweep alpha=0.5,1 --sweep slip=0,0.2 --episodes 2 --test 1",
        "crossing qrl --seeds 2 --episodes 250",  # each run's trace is more than one chunk
    ],
)
def test_results_are_identical_however_they_are_spread(giveway, own_files, cluster, what):
    results = []
    for spreading in ("--jobs 1", "--jobs 2", f"--cluster {cluster.scheduler_address}"):
        result = giveway(f"run {what} --json --trace t {spreading}").json
        results.append((result, Path("t").read_bytes()))
    assert results[0] == results[1] == results[2]
    assert sorted(path.name for path in Path().iterdir()) == ["maze.txt", "mine.py", "t"]


def test_an_agents_fault_on_a_worker_is_one_message(giveway, own_files, cluster):
    Path("mine.py").write_text(ROBOT.replace("pass\n", "1 / 0\n"))
    for spreading in ("--jobs 2", f"--cluster {cluster.scheduler_address}"):
        status, _, err = giveway(f"run maze mine.py:Robot --seeds 2 {spreading}")
        assert status == 2 and re.fullmatch(r"giveway: mine.py, line \d+: ZeroDivisionError: .*\n", err)


def test_an_address_that_is_no_scheduler_is_refused(giveway, cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        ports = closed.getsockname()[1], cluster.scheduler.http_server.port
        for address in [*(f"127.0.0.1:{port}" for port in ports), next(iter(cluster.scheduler.workers))]:
            status, _, err = giveway(f"run maze --cluster {address}")
            assert status == 2 and "No Dask scheduler answers" in err


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl+C to a process group")
@pytest.mark.parametrize(("on_cluster", "name"), [(False, "SIGINT"), (False, "SIGHUP"), (True, "SIGINT")])
def test_a_signal_keeps_finished_runs_and_leaves_no_worker_busy(own_files, cluster, on_cluster, name):
    flag = Path("started").absolute()
    spreading = ["--cluster", cluster.scheduler_address] if on_cluster else ["--jobs", "2"]
    arguments = ["run", "maze", "adaptive", f"mine.py:Robot:started={flag}", "--episodes", "500", "--json"]
    process = subprocess.Popen(
        [*MAIN, *arguments, "--trace", "t", *spreading],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        wait_for(lambda: flag.exists() and any(Path().glob(".*/0-0-1")))
        time.sleep(1)  # for its result to follow its trace
        children = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.Signals[name])
        out, err = process.communicate(timeout=60)
    finally:
        process.kill()
    assert (process.returncode, err.count("\n")) == (130, 1)
    assert [run["agent"] for run in json.loads(out)["runs"]] == ["adaptive"]
    assert not list(Path().glob(".giveway*"))
    assert bool(children) != on_cluster
    wait_for(lambda: not any(alive(child) for child in children))
    with cluster.get_client() as client:
        wait_for(lambda: not any(client.run(lambda dask_worker: dask_worker.state.executing_count).values()))


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl+C to a process group")
def test_ctrl_c_while_workers_start_is_neither_lost_nor_noisy():
    script = """
import os, signal, time, joblib
from game import main

start = joblib.Parallel.__call__

def interrupted(*arguments):
    started = start(*arguments)
    time.sleep(0.3)  # by now they are importing
    os.killpg(0, signal.SIGINT)
    time.sleep(0.5)  # time to complain
    return started

joblib.Parallel.__call__ = interrupted
main()
"""
    done = subprocess.run(
        [sys.executable, "-c", script, "run", "maze", "--seeds", "4", "--jobs", "2"],
        capture_output=True,
        cwd=Path(MAIN[1]).parent,
        start_new_session=True,
    )
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
