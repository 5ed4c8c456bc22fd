"""One open run, with what the window needs beside it: its presenter, the latest records and the edits."""

from dataclasses import dataclass, field
from itertools import count
from time import time_ns

from game.session.showing.curves import Curves
from game.session.storage.keeping import Keeper
from game.session.worlds import PRESENTERS
from learners.commands import Alter, Command, Edit, Steer, Veto
from learners.training.records import Record
from learners.training.run import Run

_serials = count(time_ns())
"""Of tabs. They differ from those of an earlier worker too."""


@dataclass
class Edits:
    """Stacks of the edits that would take each change back, and bring it back again."""

    undo: list[Edit] = field(default_factory=list)
    redo: list[Edit] = field(default_factory=list)
    earlier: bool = False
    """There are edits from before these, as in a run that was opened from a file."""


class Tab:
    def __init__(self, run: Run, keeper: Keeper | None = None) -> None:
        self.run = run
        self.keeper = keeper
        self.presenter = PRESENTERS[run.world](run)
        self.opened = next(_serials)
        self.stepped = 0
        self.jumped = 0
        self.edits = Edits(earlier=self.has_edits)
        self.warned_of_loss = False
        """The user has been told once that leaving it would lose it."""
        self.forget_motion()

    def forget_motion(self) -> None:
        """The run is somewhere else now, so show it at rest."""
        entrants = self.run.state.entrants
        self.records: list[Record | None] = [None for _ in entrants]
        self.moved = [False for _ in entrants]
        self.curves = Curves()
        self.presenter.forget_motion()
        self.jumped += 1

    def come_to_rest(self) -> None:
        self.records = [None for _ in self.records]
        self.presenter.come_to_rest()
        edits, done = (
            [isinstance(one.command, Edit) for one in self.run.commands],
            self.run.state.commands_done,
        )
        if any(edits[done:]):
            # The rewind has undone them, and they may not fit this earlier world.
            self.edits = Edits(earlier=any(edits[:done]))

    @property
    def player(self) -> int | None:
        return next((n for n, entrant in enumerate(self.run.state.entrants) if entrant.loop.by_hand), None)

    @property
    def has_edits(self) -> bool:
        return any(isinstance(one.command, Edit) for one in self.run.commands)

    @property
    def needs_player(self) -> bool:
        state = self.run.state
        return any(
            one.loop.needs_player and one.loop.world.episode == state.episode for one in state.entrants
        )

    def standing(self) -> object:
        """Only an attempt at a challenge has one."""
        return None

    def step(self) -> None:
        self.presenter.before_step()
        scenario, records = self.run.state.scenario, self.run.step()
        if self.keeper:
            self.keeper.changed()
        if self.run.state.scenario is not scenario:
            self.forget_motion()  # an edit was replayed, and these records belong to the world before it
            return
        for index, record in enumerate(records):
            self.moved[index] = record is not None
            if record:
                self.records[index] = record
                self.presenter.follow(index, record)

    def issue(self, command: Command) -> None:
        self.run.issue(command)
        self.curves = Curves()  # after a rewind, the history has just lost its future
        if self.keeper:
            self.keeper.changed(None if isinstance(command, Steer | Veto) else 0)
            if isinstance(command, Alter | Edit):
                self.keeper.flush()  # an edit that shows on screen is on disk
        if isinstance(command, Edit):
            self.forget_motion()
        self.presenter.issued(command)
