"""Outputs that fail after the early check, and signals."""

import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from learners.experiments import traces
from learners.training.run import Run
from learners.training.saves import load_run

ROOT = Path(__file__).parents[3]
OUTPUTS = {"--save": "s.giveway", "--csv": "c.csv", "--plot": "p.svg", "--trace": "t.jsonl"}
EVERYTHING = "run maze --episodes 4 --json " + " ".join(map(" ".join, OUTPUTS.items()))
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs terminals and SIGHUP")


def files(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


def contents(path):
    """All that the same command always writes the same."""
    path = Path(path)
    if path.name.startswith("s"):
        return load_run(path).state.encoded()
    return b"</svg>" in path.read_bytes() if path.suffix == ".svg" else path.read_bytes()


@pytest.fixture
def meanwhile(monkeypatch):
    """Do something once, in the middle of the work."""

    def arrange(act, episode=2):
        step, waiting = Run.step, [act]

        def stepping(run, *args, **named):
            if run.state.episode == episode and waiting:
                waiting.pop()()
            return step(run, *args, **named)

        monkeypatch.setattr(Run, "step", stepping)

    return arrange


@pytest.mark.parametrize("name", OUTPUTS.values())
def test_a_failed_output_costs_no_other_nor_its_own_data(giveway, meanwhile, name):
    giveway(EVERYTHING)
    wanted = contents(name)
    for path in OUTPUTS.values():
        Path(path).unlink()
    meanwhile(Path(name).mkdir)
    status, out, err = giveway(EVERYTHING)
    rescued = Path(name.replace(".", "-spare-1."))
    assert (status, err.count("\n"), len(json.loads(out)["runs"])) == (2, 1, 1)
    assert f"Cannot write {name}" in err and f"written to {rescued} instead" in err
    assert files() == sorted([*OUTPUTS.values(), rescued.name])
    assert wanted and contents(rescued) == wanted


@pytest.mark.parametrize("seeds", [1, 2])
def test_a_disk_that_fills_up_sends_everything_to_the_spare_folder(
    giveway, meanwhile, monkeypatch, spare, seeds
):
    line = f"run maze --episodes 4 --seeds {seeds} --csv c --trace t" + " --save s" * (seeds == 1)
    monkeypatch.setattr(traces, "CHUNK_BYTES", 100)
    giveway(line)
    wanted = {f"{name}-spare-1": contents(name) for name in files()}
    opened = Path.open

    def full(path, mode="r", *more, **options):
        if "w" in mode and path.absolute().is_relative_to(Path.cwd()):
            raise OSError(errno.ENOSPC, "No space left on device")
        return opened(path, mode, *more, **options)

    meanwhile(lambda: monkeypatch.setattr(Path, "open", full))
    status, out, err = giveway(line)
    assert status == 2 and "failed tries" in out and err.count(str(spare)) == len(wanted)
    assert {path.name: contents(path) for path in spare.iterdir()} == wanted
    assert len(files()) == len(wanted)


def test_a_trace_with_no_room_anywhere_is_never_passed_off_as_whole(giveway, monkeypatch):
    keep = traces.Chunks.keep
    monkeypatch.setattr(traces, "CHUNK_BYTES", 100)
    monkeypatch.setattr(traces.Chunks, "keep", lambda *given: given[2] == 1 or keep(*given))
    status, out, err = giveway("run maze --episodes 4 --trace t --csv c")
    assert (status, files()) == (2, ["c"]) and "no disk had room" in err and "failed tries" in out


@pytest.mark.skipif(os.name != "nt", reason="only Windows locks an open file")
def test_a_file_that_is_open_in_excel(giveway, meanwhile):
    import _winapi

    def open_in_excel():
        only_readers = 1
        held.append(_winapi.CreateFile("c.csv", _winapi.GENERIC_READ, only_readers, 0, 3, 0, 0))

    held = []
    Path("c.csv").write_text("old")
    meanwhile(open_in_excel)
    assert "c-spare-1.csv" in giveway("run maze --csv c.csv --plot p.svg").err
    status, out, err = giveway("run maze --csv c.csv")
    _winapi.CloseHandle(*held)
    assert (status, out) == (2, "") and "no other program has it open" in err
    assert files() == ["c-spare-1.csv", "c.csv", "p.svg"] and Path("c.csv").read_text() == "old"


@pytest.mark.parametrize("name", ["f.gif", "f.png"])
def test_a_recording_whose_file_fails_is_kept(giveway, meanwhile, name):
    meanwhile(Path(name).mkdir, episode=0)
    status, _, err = giveway(f"record maze --skip 1 --seconds 0.1 --size 320x180 --out {name}")
    rescued = name.replace(".", "-spare-1.")
    assert status == 2 and rescued in err
    with Image.open(rescued) as picture:
        assert picture.size == (320, 180)


def test_a_stopped_film_is_kept_as_far_as_it_got(giveway, meanwhile):
    meanwhile(lambda: signal.raise_signal(signal.SIGTERM), episode=1)
    assert giveway("record maze --seconds 3600 --speed 16 --size 320x180 --out f.gif").status == 130
    assert files() == ["f.gif"]
    with Image.open("f.gif") as film:
        assert film.n_frames > 1


def test_a_signal_while_files_are_written_waits_for_them(giveway, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(signal.SIGTERM))
    assert giveway(EVERYTHING).status == 0
    assert files() == sorted(OUTPUTS.values())


@posix_only
def test_closing_the_terminal_saves(tmp_path):
    terminal, its_end = os.openpty()
    line = f"{ROOT / 'main.py'} run maze --episodes 100000000 --save s --csv c"
    process = subprocess.Popen(
        [sys.executable, *line.rsplit(" ", 8)],
        stdout=its_end,
        stderr=its_end,
        cwd=tmp_path,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    )
    try:
        shown = b""
        while shown.count(b"Learning") < 2:
            shown += os.read(terminal, 1000)
        os.close(terminal)
        for _ in ("the system", "the shell"):
            process.send_signal(signal.SIGHUP)
        assert process.wait(60) == 130
    finally:
        process.kill()
        os.close(its_end)
    assert files(tmp_path) == ["c", "s"] and load_run(tmp_path / "s").state.episode > 0


@posix_only
def test_under_nohup_it_goes_on(giveway, meanwhile):
    meanwhile(lambda: signal.raise_signal(signal.SIGHUP))
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        assert giveway("run maze --episodes 4").status == 0
    finally:
        signal.signal(signal.SIGHUP, before)


def test_the_drafts_of_a_killed_process_are_cleared_but_not_those_of_a_live_one(giveway):
    code = (
        "import sys, pathlib; from learners.experiments.traces import *\n"
        "with chunks_for(trace := pathlib.Path(sys.argv[1])), replacing(trace): print(flush=True); input()"
    )
    command = [sys.executable, "-c", code, Path("t").absolute()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT) as other:
        other.stdout.readline()
        giveway("run maze --episodes 1 --csv c")
        assert len(files()) == 3
        other.kill()
    giveway("run maze --episodes 1 --csv c")
    assert files() == ["c"]
