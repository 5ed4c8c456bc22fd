"""The grid's part of the report, with its figures and data."""

from game.reports.data import write_csv, write_episodes
from game.reports.reproduction.bench import Bench, table
from game.reports.reproduction.claims import claims_table
from game.reports.reproduction.grid import studies
from game.reports.reproduction.grid.claims import cliff_claims, maze_claims
from game.reports.reproduction.grid.figures import plot_cliff, plot_mazes

CLIFF_SEEDS, MAZE_SEEDS = 10, 5

TEXT = """\
## The grid

{cliff}

The changing mazes run on {seeds} seeds. Here their walls move when the book's do, after so many moves:
{blocking:,} in `blocking` and {shortcut:,} in `shortcut`. Every learner has its defaults.

{claims}

{cliff_figure}

{mazes_figure}
"""


def section(bench: Bench) -> str:
    cliff = bench.compare("grid", "cliff", dict.fromkeys(studies.CLIFF_AGENTS, CLIFF_SEEDS))
    maze_seeds = bench.scaled(MAZE_SEEDS)
    mazes = studies.changing_mazes(maze_seeds, bench.jobs)
    write_episodes(cliff, bench.data / "episodes-cliff.csv")
    goals = (
        (name, agent, seed, int(move) + 1)
        for name, agents in mazes.items()
        for agent, walks in agents.items()
        for seed, so_far in enumerate(walks.goals)
        for move in so_far.searchsorted(range(1, so_far[-1] + 1))
    )
    write_csv(bench.data / "grid-goals.csv", ["scenario", "agent", "seed", "move"], goals)
    return TEXT.format(
        cliff=table(cliff),
        cliff_figure=bench.figure("grid-cliff", plot_cliff, cliff),
        mazes_figure=bench.figure("grid-mazes", plot_mazes, mazes),
        seeds=maze_seeds,
        claims=claims_table([*cliff_claims(cliff), *maze_claims(mazes)]).markdown(),
        **{name: change_at for name, (change_at, _) in studies.MAZES.items()},
    )
