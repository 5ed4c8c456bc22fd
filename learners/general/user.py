"""Your own learner and supervisor, `my_agent.py:Mine+my_shield.py:Shield`: plain classes."""

from collections.abc import Collection

from learners.roles import Actor, Caution, Proposal, Review, Supervisor, Values
from learners.user_class import UserClass, UserLearner
from sim.coding import Coded, Experience, Key
from sim.dice import Dice

HABIT_RATE = 0.25
"""How far one choice moves the shares that are shown as its chances."""
MOST_NUMBERS = 2_000_000
"""In the keys of what is remembered for the picture. Among measurements, new states never stop coming."""


def _has_room(table: Collection[Key], key: Key) -> bool:
    return len(table) * len(key) < MOST_NUMBERS or key in table


class UserActor(UserLearner, Actor, tag="own"):
    title = "Your own"
    about = "A learner from a Python file"
    continuous = True

    code: UserClass
    habits: dict[Key, Values] = {}
    """Each action's share of its recent choices, wherever it has been."""

    @property
    def known(self) -> Collection[Key]:
        return self.habits

    def propose(self, view: Coded, dice: Dice) -> Proposal:
        values, action = self.code.values(view), self.code.act(view)
        explored = values is not None and values[view.actions.index(action)] < max(values)
        return Proposal(action, values, explored)

    def learn(self, experience: Experience, dice: Dice) -> None:
        view = experience.view
        if view.actions and _has_room(self.habits, key := view.key):
            shares = zip(view.actions, self.chances(view), strict=True)
            self.habits[key] = tuple(
                [share + HABIT_RATE * ((action == experience.proposed) - share) for action, share in shares]
            )
        self.code.learn(experience)

    def values(self, view: Coded) -> Values | None:
        return self.code.peek(view)

    def chances(self, view: Coded) -> Values:
        habits = self.habits.get(view.key, ())
        return habits if len(habits) == len(view.actions) else Actor.chances(self, view)


class UserSupervisor(UserLearner, Supervisor, tag="own"):
    title = "Your own"
    about = "A supervisor from a Python file"

    code: UserClass
    cautions: dict[Key, Caution] = {}
    """What it last said in each state, so that a picture never runs its `review`."""

    def review(self, view: Coded, proposed: int, dice: Dice) -> Review:
        action, reason, certainties = self.code.review(view, proposed)
        earlier = self.cautions.pop(view.key, None)
        if certainties and _has_room(self.cautions, view.key):
            vetoed = set(earlier.vetoed if earlier else ()) - {action} | {proposed} - {action}
            self.cautions[view.key] = Caution(tuple([1 - one for one in certainties]), tuple(sorted(vetoed)))
        return Review(action, certainties, evidence=reason)

    def caution(self, view: Coded) -> Caution | None:
        return self.cautions.get(view.key)

    def learn(self, experience: Experience) -> None:
        self.code.learn(experience)
