"""Your own robot, `my_agent.py:MyRobot`: a plain class with `act` and `learn`."""

from msgspec import structs

from learners.grid.base import Robot
from learners.grid.records import Proposal
from learners.user_class import UserClass
from sim.cells import Cell, moved, moved_back
from sim.dice import Dice
from sim.grid.observation import ACTIONS, Experience, View


class UserRobot(Robot, tag="own"):
    title = "Your own"
    about = "A robot from a Python file"

    code: UserClass
    origin: Cell = (0, 0)
    """The cell that the class knows as [0, 0], so that its knowledge outlives a resizing."""

    @property
    def label(self) -> str:
        return self.code.class_name

    def propose(self, view: View, dice: Dice) -> Proposal:
        return Proposal(self.code.act(self._own(view), ACTIONS, "one of view.actions"))

    def learn(self, experience: Experience, dice: Dice) -> None:
        view, after = self._own(experience.view), self._own(experience.after)
        self.code.learn(structs.replace(experience, view=view, after=after))

    def renumber(self, shift: Cell) -> None:
        self.origin = moved(self.origin, shift)

    def _own(self, view: View) -> View:
        return View(moved_back(view.cell, self.origin), view.around)
