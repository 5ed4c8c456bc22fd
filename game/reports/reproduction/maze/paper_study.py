"""The maze paper's rule, examples and claims."""

from collections.abc import Iterator

import numpy as np

from game.reports.data import write_csv
from game.reports.reproduction.bench import Bench
from game.reports.reproduction.claims import claims_table
from game.reports.reproduction.maze.claims import paper_claims
from game.reports.reproduction.maze.examples import EPSILONS, Examples, examples, rule_curve
from game.reports.reproduction.maze.figures import UPDATES, plot_examples, plot_rule

SEEDS = 2000

TEXT = """\
## The maze

### The paper's claims

`adaptive` with its defaults, over {example_seeds:,} seeds. The paper shows one run of each example.

{maze_claims}

{rule_figure}

{examples_figure}
"""


def section(bench: Bench) -> str:
    mazes = examples(bench.scaled(SEEDS))
    rule = (
        (reward, epsilon, updates, chance)
        for reward, most in UPDATES.items()
        for epsilon in EPSILONS
        for updates, chance in enumerate(rule_curve(epsilon, reward, most))
    )
    write_csv(bench.data / "maze-rule.csv", ["reward", "epsilon", "updates", "probability"], rule)
    write_csv(bench.data / "maze-examples.csv", ["way", "seed", "tries", "probability"], _example_rows(mazes))
    return TEXT.format(
        example_seeds=len(mazes.first),
        maze_claims=claims_table(paper_claims(mazes)).markdown(),
        rule_figure=bench.figure("maze-rule", plot_rule),
        examples_figure=bench.figure("maze-examples", plot_examples, mazes),
    )


def _example_rows(mazes: Examples) -> Iterator[tuple[object, ...]]:
    for way, chances in {"first example": mazes.first, "switched": mazes.switched, **mazes.nested}.items():
        for seed, row in enumerate(np.round(chances, 6).tolist()):
            yield from ((way, seed, tries, chance) for tries, chance in enumerate(row))
