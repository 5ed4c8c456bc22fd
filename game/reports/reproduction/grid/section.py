"""The grid's part of the report, with its figures and data."""

from pathlib import Path
from typing import NamedTuple

from game.reports.data import write_csv, write_episodes
from game.reports.reproduction.claims import claims_table
from game.reports.reproduction.grid import studies
from game.reports.reproduction.grid.claims import cliff_claims, maze_claims
from game.reports.reproduction.grid.figures import plot_cliff, plot_mazes
from game.reports.reproduction.studies import scaled
from game.reports.summary import title
from game.reports.tables import means

CLIFF_SEEDS, MAZE_SEEDS = 10, 6

TEXT = """\
**{title}**

{cliff}

The changing mazes run on {seeds} seeds. Here their walls move when the book's do, after so many moves:
{blocking:,} in `blocking` and {shortcut:,} in `shortcut`. Every learner has its defaults.

{claims}"""


class Section(NamedTuple):
    text: str
    figures: tuple[str, ...]
    """The names of its PNG files."""


def write_grid_section(out: Path, seeds: int, jobs: int | None) -> Section:
    """`seeds` is the whole report's, with which these studies scale."""
    cliff, maze_seeds = studies.cliff(scaled(CLIFF_SEEDS, seeds), jobs), scaled(MAZE_SEEDS, seeds)
    if cliff.interrupted:
        raise KeyboardInterrupt
    mazes = studies.changing_mazes(maze_seeds, jobs)
    plot_cliff(cliff, out / "grid-cliff.png")
    plot_mazes(mazes, out / "grid-mazes.png")
    write_episodes(cliff, out / "data" / "episodes-cliff.csv")
    goals = (
        (name, agent, seed, int(move) + 1)
        for name, agents in mazes.items()
        for agent, walks in agents.items()
        for seed, so_far in enumerate(walks.goals)
        for move in so_far.searchsorted(range(1, so_far[-1] + 1))
    )
    write_csv(out / "data" / "grid-goals.csv", ["scenario", "agent", "seed", "move"], goals)
    text = TEXT.format(
        title=title(cliff),
        cliff=means(cliff, pattern="`{}`").markdown(),
        seeds=maze_seeds,
        claims=claims_table([*cliff_claims(cliff), *maze_claims(mazes)]).markdown(),
        **{name: change_at for name, (change_at, _) in studies.MAZES.items()},
    )
    return Section(text, ("grid-cliff", "grid-mazes"))
