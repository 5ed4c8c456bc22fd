"""A driver that learns the fastest way to the goal, and never looks at the traffic."""

from typing import Annotated

from msgspec import field

from learners.crossing.motion import Handling
from learners.learner import Dial
from learners.roles import Actor, Proposal, Values
from sim.crossing.observation import Drive, View
from sim.dice import Dice

LONG_WAIT = 8
"""Held up for this many steps, it hangs back: it cannot reverse, and the gap may need a run-up."""


class Quick(Actor, tag="quick"):
    """An action's value is minus the steps to the goal, so that a crash is nothing to it."""

    title = "Quick"
    about = "Learns to cross fast, and leaves safety to the supervisor"

    epsilon: Annotated[float, Dial("Exploration", "How often it acts at random", symbol="ε")] = 0.0
    heed: Annotated[float, Dial("Heed", "How much it hangs back when its supervisor foresees a wait")] = 1.0

    handling: Handling = field(default_factory=Handling)

    def values(self, view: View) -> tuple[float, ...] | None:
        if not self.handling.gain:
            return None
        return tuple([-float(steps) for steps in self.handling.steps_by_action(view)])

    def propose(self, view: View, dice: Dice, hold_ups: Values | None = None) -> Proposal:
        """`foresight` can say how many steps the traffic and slips are likely to add after each action."""
        hold_ups = hold_ups or (0,) * len(view.actions)
        values, waits = self.values(view), [self.heed * steps for steps in hold_ups]
        if values:
            values = tuple([round(value - wait, 6) for value, wait in zip(values, waits, strict=True)])
        tried = self.handling.tried
        untried = [action for action in view.actions if (view.speed, action) not in tried]
        if values is None or (untried and not self.frozen) or dice.random() < self.epsilon:
            return Proposal(dice.pick(untried or view.actions), values, explored=True)

        # Among equals it likes speed, unless the wait is long. Chance settles the rest, so that it
        # goes on pressing the pedal at top speed, and notices if that is raised.
        speeds = [
            view.speed if action in untried else tried[view.speed, action].speed for action in view.actions
        ]
        ranks = {
            action: (value, speed * (1 if wait < LONG_WAIT else -1))
            for action, value, wait, speed in zip(view.actions, values, waits, speeds, strict=True)
        }
        best = max(ranks.values())
        return Proposal(dice.pick([action for action, rank in ranks.items() if rank == best]), values)

    def learn(self, experience: Drive, dice: Dice) -> None:
        self.handling.learn(experience)
