import json
import logging
from typing import NamedTuple

import pytest

from game.cli import main


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def spare(tmp_path_factory, monkeypatch):
    (folder := tmp_path_factory.mktemp("data") / "spare").mkdir()
    monkeypatch.setattr("sim.spares.data_folder", lambda: folder.parent)
    monkeypatch.setattr("sim.spares.temporary_folder", lambda: folder)
    return folder


@pytest.fixture
def giveway(capsys, tmp_path, monkeypatch, spare):
    """Run a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        with pytest.raises(SystemExit) as end:
            main([*line.split(), *more])
        return Done(end.value.code, *capsys.readouterr())

    yield run
    logging.disable(logging.NOTSET)  # --cluster silences it
