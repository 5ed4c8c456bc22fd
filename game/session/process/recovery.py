"""Open the runs again in a new worker, after the old one has died or been ended."""

from pathlib import Path

from msgspec import Struct, structs

from game.session.session import Session
from game.session.showing.picture import Kept, Picture
from learners.training.run import Run
from learners.training.saves import load_run
from sim.errors import InputError
from sim.world import Scenario


class Remnant(Struct, frozen=True):
    """What the window knows of a run. It holds the scenario itself, since its file may be gone."""

    scenario: Scenario
    name: str
    agents: tuple[str, ...]
    seed: int
    file: Path | None = None

    @classmethod
    def of(cls, picture: Picture) -> "Remnant":
        agents = tuple(entrant.agent for entrant in picture.entrants)
        return cls(picture.scenario, picture.name, agents, picture.seed)

    def kept_as(self, kept: Kept | None) -> "Remnant":
        file = kept and kept.holds_learning and (kept.path or kept.source)
        return structs.replace(self, file=Path(file) if file else None)

    def bare(self) -> "Remnant":
        """Only the world, for when the agents or their knowledge may be what ends the worker."""
        return structs.replace(self, agents=(), file=None)

    def run(self, faults: list[str]) -> Run:
        try:
            if self.file:
                return load_run(self.file, self.scenario.code)
            return Run.on(self.scenario, self.name, self.agents, self.seed)
        except InputError as error:
            faults.append(str(error))
            return (self.kept_as(None) if self.file else self.bare()).run(faults)


def recovered(remnants: list[Remnant], keeping: bool) -> Session:
    """The last one is shown."""
    faults: list[str] = []
    first, *others = (remnant.run(faults) for remnant in remnants)
    session = Session(first, keeping)
    for run in others:
        session.put(run)
    for fault in faults:
        session.say(fault, error=True)
    return session
