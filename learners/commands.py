"""Everything that a user, a schedule or the tour can do to a run. A run logs these and replays them."""

from typing import Generic

from msgspec import Struct

from learners.learner import Value
from sim.cells import NO_MARGINS, Cell, Margins
from sim.coding import Controls
from sim.world import SomeScenario

Role = str
"""A learner's part in an agent, such as "supervisor"."""
Contents = tuple[tuple[Cell, str], ...]
"""Cells, each with what it becomes in its world's own words."""


class Supervise(Struct, frozen=True, tag="supervise"):
    """Switch a supervisor on or off. An agent that has none gets its world's usual one, knowing nothing."""

    on: bool
    entrant: int = 0


class Tune(Struct, frozen=True, tag="tune"):
    role: Role
    name: str
    value: Value
    entrant: int = 0


class TakeOver(Struct, frozen=True, tag="take_over"):
    """Hand the controls to the player, or back. The learner goes on learning from what happens."""

    on: bool
    entrant: int = 0


class Steer(Struct, frozen=True, tag="steer"):
    """The player's next action, or the index of their next way."""

    choice: int | Controls
    entrant: int = 0


class Veto(Struct, frozen=True, tag="veto"):
    """The player, as the supervisor, stops the coming move."""

    entrant: int = 0


class Alter(Struct, frozen=True, tag="alter"):
    """Change cells for the rest of this run."""

    contents: Contents


class Edit(Struct, Generic[SomeScenario], frozen=True, tag="edit"):
    """Change the scenario itself, so that the change outlives a restart."""

    scenario: SomeScenario
    contents: Contents | None = None
    """What changes in the world as it now stands. None replaces all of it."""
    margins: Margins = NO_MARGINS
    """How the world is first resized. `scenario` and `contents` count cells as they are after that."""


AgentCommand = Supervise | Tune | TakeOver | Steer | Veto
Command = AgentCommand | Alter | Edit
