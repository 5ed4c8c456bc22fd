"""Where the window puts files: those that the user asks for, and runs that would otherwise be lost."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path, user_documents_path

from learners.training.run import Run
from learners.training.saves import SUFFIX
from sim.errors import InputError
from sim.files import check_writable
from sim.spares import last_spare_folder


def saved_folder() -> Path:
    return user_documents_path() / "Giveway"


def kept_folder() -> Path:
    return user_data_path("giveway", appauthor=False) / "unfinished"


def kept_folders() -> tuple[Path, Path]:
    return kept_folder(), last_spare_folder() / "unfinished"


def kept_runs() -> list[Path]:
    """The latest first."""
    found = []
    for folder in kept_folders():
        with suppress(OSError):
            found += [(path.stat().st_mtime, path) for path in folder.glob(f"[!.]*{SUFFIX}")]
    return [path for _, path in sorted(found, reverse=True)]


def stem(about: str) -> str:
    return re.sub(r"[^0-9a-z]+", "-", about.lower())[:60].strip("-") or "run"


def dated_names(folder: Path, about: str, suffix: str) -> Iterator[Path]:
    dated = f"{stem(about)}-{datetime.now():%Y-%m-%d-%H%M%S}"
    return (folder / f"{dated}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))


def fresh_path(folder: Path, about: str, suffix: str) -> Path:
    """A dated name that no file has yet."""
    for place in (folder, last_spare_folder()):
        try:
            place.mkdir(parents=True, exist_ok=True)
            path = next(name for name in dated_names(place, about, suffix) if not name.exists())
            check_writable(path)
        except (OSError, InputError):
            continue
        return path
    raise InputError(
        f"Neither {folder} nor {last_spare_folder()} can be written to. Check their permissions and space."
    )


def about(run: Run) -> str:
    return " ".join([Path(run.name).stem, *(entrant.agent for entrant in run.state.entrants)])


def shown(path: Path) -> str:
    return str("~" / path.relative_to(Path.home())) if path.is_relative_to(Path.home()) else str(path)
