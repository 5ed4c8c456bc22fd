"""What a step did. Panels and traces read records, and never redo a learner's rule."""

from typing import Any

from msgspec import Struct

from learners.roles import Proposal, Review
from sim.coding import Experience


class Record(Struct, frozen=True, gc=False):
    """The counts are of its episode so far, this step included."""

    episode: int
    outcome: str | None
    steps: int
    vetoes: int
    total_reward: float
    failures: int

    @property
    def decision(self) -> "Step | None":
        """None where the agent chose no move."""
        return None


class Step(Record, frozen=True, gc=False):
    """One in which the agent chose a move. A world may add what its audience is shown."""

    proposal: Proposal
    review: Review | None
    """Also while the supervisor is off, when it says what it would have done."""
    supervising: bool
    by_hand: bool
    experience: Experience
    told: Experience | None
    """After a veto, what the learner was told in place of that."""
    lesson: Any
    """What the learner made of it."""

    @property
    def decision(self) -> "Step":
        return self

    @property
    def vetoed(self) -> bool:
        return self.experience.vetoed is not None

    @property
    def objected(self) -> bool:
        """The supervisor vetoed the proposal, or would have done were it on."""
        return self.review is not None and self.review.action != self.proposal.action

    @property
    def proposed_index(self) -> int:
        """Among the view's actions, to which a review's tuples run parallel."""
        index: int = self.experience.view.actions.index(self.proposal.action)
        return index
