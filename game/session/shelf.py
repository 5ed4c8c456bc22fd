"""Where the window puts files: those that the user asks for, and runs that would otherwise be lost."""

import re
import tempfile
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from time import time

from platformdirs import user_data_path, user_documents_path

from learners.training.run import Run
from sim.errors import InputError
from sim.files import check_writable


def saved_folder() -> Path:
    return user_documents_path() / "Giveway"


def kept_folder() -> Path:
    return user_data_path("giveway", appauthor=False) / "unfinished"


def spare_folder() -> Path:
    """For a home folder that cannot be written to, as on a lecture hall's machine."""
    return Path(tempfile.gettempdir()) / "Giveway"


def fresh_path(folder: Path, about: str, suffix: str) -> Path:
    """A dated name that no file has yet."""
    stem = f"{re.sub(r'[^0-9a-z]+', '-', about.lower())[:60].strip('-')}-{datetime.now():%Y-%m-%d-%H%M%S}"
    for place in (folder, spare_folder()):
        names = (place / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
        try:
            place.mkdir(parents=True, exist_ok=True)
            path = next(name for name in names if not name.exists())
            check_writable(path)
        except (OSError, InputError):
            continue
        return path
    raise InputError(
        f"Neither {folder} nor {spare_folder()} can be written to. Check their permissions and space."
    )


def kept_lately() -> bool:
    with suppress(OSError):
        return time() - kept_folder().stat().st_mtime < 24 * 3600
    return False


def about(run: Run) -> str:
    return " ".join([Path(run.name).stem, *(entrant.agent for entrant in run.state.entrants)])


def shown(path: Path) -> str:
    return str("~" / path.relative_to(Path.home())) if path.is_relative_to(Path.home()) else str(path)
