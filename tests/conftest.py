import os

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """The window saves under this, and not in the real home folder."""
    monkeypatch.setattr("game.session.folders.saved_folder", lambda: tmp_path / "saved")
    monkeypatch.setattr("sim.spares.data_folder", lambda: tmp_path / "kept")
    monkeypatch.setattr("sim.spares.temporary_folder", lambda: tmp_path / "spare")
    return tmp_path
