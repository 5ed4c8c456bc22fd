"""Your own driver and supervisor, `my_agent.py:MyDriver+my_shield.py:Shield`: plain classes."""

from learners.crossing.base import Driver, Supervisor
from learners.crossing.records import Proposal, Review
from learners.user_answers import Choices
from learners.user_class import UserClass, UserLearner
from sim.crossing.observation import Action, Experience, View
from sim.dice import Dice


class UserDriver(UserLearner, Driver, tag="own"):
    title = "Your own"
    about = "A driver from a Python file"

    code: UserClass

    def propose(self, view: View, dice: Dice) -> Proposal:
        values = self.code.values(view, _actions(view))
        action = self.code.act(view, _actions(view))
        explored = values is not None and values[view.actions.index(action)] < max(values)
        return Proposal(action, values, explored)

    def values(self, view: View) -> tuple[float, ...] | None:
        return self.code.peek(view, _actions(view))

    def learn(self, experience: Experience) -> None:
        self.code.learn(experience)


class UserSupervisor(UserLearner, Supervisor, tag="own"):
    title = "Your own"
    about = "A supervisor from a Python file"

    code: UserClass

    def review(self, view: View, proposed: Action, dice: Dice) -> Review:
        action, reason, certainties = self.code.review(view, proposed, _actions(view))
        return Review(action, certainties, evidence=reason)

    def learn(self, experience: Experience) -> None:
        self.code.learn(experience)


def _actions(view: View) -> Choices:
    return Choices(view.actions, "one of view.actions")
