"""What a step on the grid did: a move or, for a planner that is still at work, a sweep."""

from msgspec import Struct

from learners.grid.records import Lesson, Proposal, Review, Sweep
from sim.cells import Cell
from sim.grid.board import Move
from sim.grid.observation import Experience, Outcome


class GridRecord(Struct, frozen=True, gc=False):
    """The counts are of its episode so far, this step included."""

    episode: int
    outcome: Outcome | None
    steps: int
    vetoes: int
    total_reward: float
    failures: int


class MoveRecord(GridRecord, frozen=True, gc=False):
    proposal: Proposal
    review: Review | None
    """Also while the supervisor is off, when it says what it would have done."""
    supervising: bool
    by_hand: bool
    experience: Experience
    move: Move
    lesson: Lesson | None

    @property
    def cell(self) -> Cell:
        """Where the move began."""
        return self.experience.view.cell

    @property
    def vetoed(self) -> bool:
        return self.experience.action != self.proposal.action

    @property
    def slipped(self) -> bool:
        return self.move.direction != self.experience.action


class SweepRecord(GridRecord, frozen=True, gc=False):
    """The robot stood still, so the counts are as they were."""

    sweep: Sweep
