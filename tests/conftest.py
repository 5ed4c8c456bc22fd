import errno
import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """The window saves under this, and not in the real home folder."""
    monkeypatch.setattr("game.session.storage.folders.saved_folder", lambda: tmp_path / "saved")
    monkeypatch.setattr("sim.spares.data_folder", lambda: tmp_path / "kept")
    monkeypatch.setattr("sim.spares.temporary_folder", lambda: tmp_path / "spare")
    return tmp_path


@pytest.fixture
def held(monkeypatch):
    """Make Path's `method` fail so many times for files of this name, as a virus scanner does on Windows."""
    monkeypatch.setattr("sim.files.HELD_SECONDS", 0.2)

    def hold(method, name, times):
        real, left = getattr(Path, method), [times]

        def refusing(path, *more, **options):
            target = more[0] if method == "replace" else path
            if left[0] and Path(target).match(name):
                left[0] -= 1
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(path, *more, **options)

        monkeypatch.setattr(Path, method, refusing)
        return left

    return hold


@pytest.fixture
def ladder(monkeypatch):
    """The example world joins the tables."""
    from tests.ladder.world import ROWS

    for table, row in ROWS:
        monkeypatch.setitem(table, "ladder", row)
