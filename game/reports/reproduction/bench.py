"""What a study works with: its seeds and workers, and a folder for its figures and data."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from learners.experiments import Comparison, Experiment
from learners.experiments.trials import OnProgress
from sim.world import Scenario

USUAL_SEEDS = 20
"""A study's numbers of seeds go with this one, and are scaled with it."""
PAPER_REPEATS = 3
"""Of the crossing paper's experiment."""


class Section(NamedTuple):
    """A part of the report. All but its text make its row in the table of conclusions."""

    title: str
    claimed: str
    headline: str
    holds: Sequence[bool]
    """For each of its claims."""
    text: str


@dataclass
class Bench:
    folder: Path
    seeds: int
    jobs: int | None
    cluster: str | None
    watch: Callable[[str, Comparison], AbstractContextManager[OnProgress]]
    """Shows a named comparison while it runs."""
    found: dict[str, Experiment] = field(default_factory=dict)
    """Each comparison as it ends, so that an interruption can keep it."""
    sections: dict[str, Section] = field(default_factory=dict)
    """Those that are done, by module."""

    @property
    def data(self) -> Path:
        return self.folder / "data"

    def scaled(self, seeds: int) -> int:
        return max(seeds * self.seeds // USUAL_SEEDS, 2)

    def compare(
        self,
        world: str,
        scenario: str,
        agents: Mapping[str, int],
        make: Callable[[int], Scenario] | None = None,
        name: str | None = None,
    ) -> Experiment:
        """Each agent on so many seeds, before scaling. `name` tells two on one scenario apart."""
        name, counts = name or scenario, {agent: self.scaled(seeds) for agent, seeds in agents.items()}
        seeds = range(max(counts.values()))
        comparison = Comparison(world, *agents, scenario=scenario, seeds=seeds, make=make, fewer_seeds=counts)
        with self.watch(name, comparison) as progress:
            self.found[name] = comparison.run(self.jobs, self.cluster, progress=progress)
        if self.found[name].interrupted:
            raise KeyboardInterrupt
        return self.found[name]

    def figure(self, name: str, plot: Callable[..., None], *shown: object) -> str:
        """Draws it with `plot(*shown, path)`, and gives the paragraph that shows it."""
        plot(*shown, self.folder / f"{name}.png")
        return f"![{name}]({name}.png)"
