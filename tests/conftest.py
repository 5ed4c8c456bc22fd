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
    from game.session import folders as places

    for function, name in ("saved", "saved"), ("kept", "kept"), ("last_spare", "spare"):
        monkeypatch.setattr(places, f"{function}_folder", lambda name=name: tmp_path / name)
    return tmp_path
