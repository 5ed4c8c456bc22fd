"""Your own driver, `my_agent.py:MyDriver`: a plain class with `act` and `learn`."""

from learners.crossing.base import Driver
from learners.crossing.records import Proposal
from learners.user_class import UserClass
from sim.crossing.observation import Experience, View
from sim.dice import Dice


class UserDriver(Driver, tag="own"):
    title = "Your own"
    about = "A driver from a Python file"

    code: UserClass

    @property
    def label(self) -> str:
        return self.code.class_name

    def propose(self, view: View, dice: Dice) -> Proposal:
        return Proposal(self.code.act(view, view.actions, "one of view.actions"))

    def learn(self, experience: Experience) -> None:
        self.code.learn(experience)
