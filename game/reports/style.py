"""The look of every figure. Nothing here uses pyplot, so no display or global figure is involved."""

import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from sim.files import replacing

INK, FAINT, PAPER = "#1f2933", "#7b8794", "#ffffff"
GOOD, BAD = "#009e73", "#d55e00"
COLOURS = ("#0072b2", "#e69f00", GOOD, BAD, "#cc79a7", "#56b4e9", "#6b4c9a", "#8c6d31")
"""Okabe and Ito's, which colour-blind readers can tell apart, and two more."""
DASHES = ("-", (0, (5, 1.5)), (0, (1.2, 1.2)), (0, (5, 1.5, 1.2, 1.5)), (0, (9, 2)))
TITLE_LETTERS_PER_INCH = 7.5
LEGEND_LETTERS = 70
"""In a line of one name."""

_STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": FAINT,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.labelcolor": INK,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.1,
    "figure.titlesize": 13,
    "figure.titleweight": "bold",
    "grid.color": "#e4e7eb",
    "legend.frameon": False,
    "legend.handlelength": 3,
    "lines.linewidth": 2,
    "savefig.dpi": 130,
    "text.color": INK,
    "text.parse_math": False,  # names are the user's, and may hold a $
    "xtick.color": INK,
    "ytick.color": INK,
}


@contextmanager
def figure(path: Path, title: str, width: float, height: float) -> Iterator[Figure]:
    """A figure to draw on, in inches, which is then saved in the format of the path's suffix."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        drawn = Figure((width, height), layout="constrained")
        heading = wrapped(title, int(width * TITLE_LETTERS_PER_INCH))
        drawn.suptitle(heading, x=0.01, ha="left")
        drawn.set_figheight(height + 0.25 * heading.count("\n"))
        yield drawn
        with replacing(path) as draft:
            drawn.savefig(draft)


def legend(drawn: Figure, names: Sequence[str], title: str | None = None) -> None:
    """Under the panels, in as many columns as fit. The figure grows, so the panels keep their size."""
    labels = [wrapped(name, LEGEND_LETTERS) for name in names]
    lines = [Line2D([], [], **line_style(number)) for number in range(len(names))]
    width, height = drawn.get_size_inches()
    for columns in range(min(len(names), 6), 0, -1):
        box = drawn.legend(lines, labels, loc="outside lower center", ncols=columns, title=title)
        wide, tall = (pixels / drawn.dpi for pixels in box.get_window_extent().size)
        if wide + 0.3 < width or columns == 1:
            drawn.set_size_inches(max(width, wide + 0.3), height + tall)
            return
        box.remove()


def wrapped(typed: str, letters: int) -> str:
    """A file's name need not be valid Unicode, and matplotlib would fail on it."""
    return textwrap.fill(typed.encode(errors="replace").decode(), letters, break_on_hyphens=False)


def line_style(number: int) -> dict[str, Any]:
    return {"color": COLOURS[number % len(COLOURS)], "linestyle": DASHES[number % len(DASHES)]}
