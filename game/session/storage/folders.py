"""Where the window puts files: those that the user asks for, and runs that would otherwise be lost."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from platformdirs import user_documents_path

from learners.training.run import Run
from learners.training.saves import SUFFIX
from sim import spares
from sim.files import check_writable


def saved_folder() -> Path:
    return user_documents_path() / "Giveway"


def kept_folders() -> tuple[Path, Path]:
    return spares.own_folders("unfinished")


def kept_runs() -> list[Path]:
    """The latest first."""
    found = []
    for folder in kept_folders():
        with suppress(OSError):
            found += [(path.stat().st_mtime, path) for path in folder.glob(f"[!.]*{SUFFIX}")]
    return [path for _, path in sorted(found, reverse=True)]


def stem(about: str) -> str:
    return re.sub(r"[^0-9a-z]+", "-", about.lower())[:60].strip("-") or "run"


def dated_name(folder: Path, about: str, suffix: str) -> Path:
    """One that no file has yet."""
    return spares.unused_name(folder, f"{stem(about)}-{datetime.now():%Y-%m-%d-%H%M%S}", suffix)


def save_new(about: str, suffix: str, write: spares.Writer = check_writable) -> Path:
    """Among the user's documents, if it can be. With no `write`, it only finds the place."""
    folders = saved_folder(), spares.temporary_folder()
    return spares.write_first((dated_name(folder, about, suffix) for folder in folders), write)


def about(run: Run) -> str:
    return " ".join([Path(run.name).stem, *(entrant.agent for entrant in run.state.entrants)])


def shown(path: Path) -> str:
    return str("~" / path.relative_to(Path.home())) if path.is_relative_to(Path.home()) else str(path)
