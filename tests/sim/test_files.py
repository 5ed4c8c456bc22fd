import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from sim.errors import InputError
from sim.files import check_writable, read_text, replacing, write_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and devices")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "run.gif"
    path.write_bytes(b"old")
    return path


def test_the_old_file_stays_until_the_new_one_is_whole(old):
    with replacing(old) as draft:
        draft.write_bytes(b"new")
        assert (draft.parent, draft.suffix, old.read_bytes()) == (old.parent, ".gif", b"old")
    assert old.read_bytes() == b"new"
    assert list(old.parent.iterdir()) == [old]


def test_an_interrupted_write_loses_nothing_and_leaves_nothing(old):
    with pytest.raises(KeyboardInterrupt), replacing(old) as draft:
        draft.write_bytes(b"half")
        raise KeyboardInterrupt
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


def test_a_full_disk_loses_nothing_and_leaves_nothing(old, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"run\.gif: No space left on device\. Free some space"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # a mode would not stop an administrator
    with pytest.raises(InputError, match="read-only"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"


@posix_only
def test_links_and_permissions_are_kept(old):
    old.chmod(0o640)
    link = old.with_name("link.gif")
    link.symlink_to(old)
    write_atomically(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode & 0o777) == (True, b"new", 0o640)


def test_a_new_file_gets_the_usual_permissions(old):
    write_atomically(old.with_name("new"), b"new")
    assert old.with_name("new").stat().st_mode == old.stat().st_mode


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        check_writable(pipe)
        write_atomically(pipe, b"data")
        assert reader.read() == b"data"
    assert pipe.is_fifo()


@posix_only
def test_standard_output_that_is_appended_to_a_file_keeps_what_was_there(old):
    code = "from sim.files import *; print('a', end=''); write_atomically(Path('/dev/stdout'), b'b')"
    with old.open("ab") as output:
        subprocess.run([sys.executable, "-c", code], stdout=output, cwd=Path(__file__).parents[2], check=True)
    assert old.read_bytes() == b"oldab"


def test_checking_changes_nothing(old):
    check_writable(old)
    check_writable(old.with_name("new.csv"))
    assert (list(old.parent.iterdir()), old.read_bytes()) == ([old], b"old")


@pytest.mark.parametrize(("name", "mend"), [("nowhere/x.csv", "Check the name"), (".", "not a folder")])
def test_checking_names_the_mend(tmp_path, name, mend):
    with pytest.raises(InputError, match=mend):
        check_writable(tmp_path / name)


def test_reading(old):
    old.write_bytes("\ufeffε\n".encode())
    assert read_text(old) == "ε\n"
    with pytest.raises(InputError, match="over the limit"):
        read_text(old, most=5)
    old.write_bytes(b"one\ntw\xf6")
    with pytest.raises(InputError, match="Line 2 is not UTF-8"):
        read_text(old)
    with pytest.raises(InputError, match=r"Cannot read .*missing"):
        read_text(old.with_name("missing"))
