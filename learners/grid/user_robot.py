"""Your own robot and supervisor, `my_agent.py:MyRobot+my_shield.py:Shield`: plain classes."""

from msgspec import structs

from learners.grid.base import Robot, Supervisor
from learners.grid.records import Caution, Proposal, Review, Values
from learners.user_answers import Choices
from learners.user_class import UserClass, UserLearner
from sim.cells import Cell, moved, moved_back
from sim.dice import Dice
from sim.grid.observation import ACTIONS, Action, Experience, View

MOVES = Choices(ACTIONS, "one of view.actions")


class UserRobot(UserLearner, Robot, tag="own"):
    title = "Your own"
    about = "A robot from a Python file"

    code: UserClass
    origin: Cell = (0, 0)
    """The cell that the class knows as [0, 0], so that its knowledge outlives a resizing."""
    seen: dict[Cell, View] = {}
    """The cells that it has stood on, about which it can be asked."""

    def propose(self, view: View, dice: Dice) -> Proposal:
        own = _own(view, self.origin)
        values, action = self.code.values(own, MOVES), self.code.act(own, MOVES)
        if values:
            self.seen[own.cell] = own
        return Proposal(action, values, values is not None and values[action] < max(values))

    def learn(self, experience: Experience, dice: Dice) -> None:
        self.code.learn(_own_step(experience, self.origin))

    def values(self, cell: Cell) -> Values | None:
        view = self.seen.get(moved_back(cell, self.origin))
        return self.code.peek(view, MOVES) if view else None

    def renumber(self, shift: Cell) -> None:
        self.origin = moved(self.origin, shift)


class UserSupervisor(UserLearner, Supervisor, tag="own", kw_only=True):
    title = "Your own"
    about = "A supervisor from a Python file"

    code: UserClass
    cautions: dict[Cell, Caution] = {}
    """What it last said in each cell, so that a picture never runs its `review`."""

    def review(self, view: View, proposed: Action, dice: Dice) -> Review:
        own = _own(view, self.origin)
        action, reason, certainties = self.code.review(own, proposed, MOVES)
        risks = tuple([1 - certainty for certainty in certainties]) if certainties else None
        earlier = self.cautions.pop(own.cell, None)
        if risks:
            vetoed = set(earlier.vetoed if earlier else ()) - {action} | {proposed} - {action}
            self.cautions[own.cell] = Caution(risks, tuple(sorted(vetoed)))
        return Review(action, risks, evidence=reason, reason=reason.text if reason else "")

    def caution(self, view: View) -> Caution | None:
        return self.cautions.get(self.place(view))

    def learn(self, experience: Experience) -> None:
        self.code.learn(_own_step(experience, self.origin))


def _own(view: View, origin: Cell) -> View:
    return View(moved_back(view.cell, origin), view.around)


def _own_step(experience: Experience, origin: Cell) -> Experience:
    return structs.replace(
        experience, view=_own(experience.view, origin), after=_own(experience.after, origin)
    )
