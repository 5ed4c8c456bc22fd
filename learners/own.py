"""Your own learner, `my_agent.py:MyDriver`: a plain class with `act` and `learn`, as a driver or a robot."""

import ast
import pickle
import re
from typing import Any

from learners.crossing.base import Driver
from learners.crossing.records import Proposal
from learners.guest import Guest
from learners.maze.base import Robot, even
from sim.crossing.observation import Experience, View
from sim.dice import Dice
from sim.errors import InputError
from sim.maze.observation import Junction, Passage

HABIT_RATE = 0.25
"""How far one choice moves the shares that are shown for a robot's ways."""


class OwnDriver(Driver, tag="own"):
    title = "Your own"
    about = "A driver from a Python file"

    guest: Guest

    def propose(self, view: View, dice: Dice) -> Proposal:
        return Proposal(self.guest.act(view, view.actions, "one of view.actions"))

    def learn(self, experience: Experience) -> None:
        self.guest.learn(experience)


class OwnRobot(Robot, tag="own"):
    """It is asked once, on arriving, so that looking at its chances never runs its code."""

    title = "Your own"
    about = "A robot from a Python file"

    guest: Guest
    chosen: tuple[Junction, int] | None = None
    habits: dict[Junction, tuple[float, ...]] = {}
    """Each way's share of its recent choices."""

    def arrive(self, junction: Junction) -> None:
        self.chosen = (
            junction,
            self.guest.act(junction, range(len(junction.ways)), "an index into junction.ways"),
        )

    def chances(self, junction: Junction) -> tuple[float, ...]:
        if self.chosen and self.chosen[0] == junction:
            return tuple([float(way == self.chosen[1]) for way in range(len(junction.ways))])
        return self.habits.get(junction) or even(len(junction.ways))

    def learn(self, passage: Passage, dice: Dice) -> None:
        junction = passage.junction
        now, self.chosen = self.chances(junction), None
        self.habits[junction] = tuple(
            [old + HABIT_RATE * (new - old) for old, new in zip(self.chances(junction), now, strict=True)]
        )
        self.guest.learn(passage)
        if passage.next and not passage.outcome:
            self.arrive(passage.next)


def split_file(agent: str) -> tuple[str | None, str]:
    """The Python file that an agent starts with, if any, and the rest. A path may hold any sign."""
    if found := re.fullmatch(r"\s*(.+?\.py):(.*)", agent, re.IGNORECASE):
        return found[1], found[2]
    if found := re.match(r"\s*([^=]+\.py)\s*([+:]|$)", agent, re.IGNORECASE):
        raise InputError(f"Name the class too, as in {found[1]}:MyLearner.")
    return None, agent


def invited(file: str, class_name: str, settings: list[tuple[str, str]]) -> Guest:
    guest = Guest(file, class_name, {name: _value(text.strip()) for name, text in settings})
    if not guest.path.is_file():
        raise InputError(f"There is no file {file}. Check the path: it was looked for at {guest.path}.")
    return guest


def _value(text: str) -> object:
    """A Python literal, or else the text itself. `false` as text would count as true."""
    try:
        return ast.literal_eval(text.title() if text.lower() in ("true", "false", "none") else text)
    except (ValueError, SyntaxError):
        return text


def pack(guest: Guest) -> bytes:
    """msgpack's hook for snapshots in memory. A file must never be written with it."""
    return pickle.dumps(guest)


def unpack(kind: type[Guest], packed: bytes) -> Any:
    """msgpack's hook for snapshots in memory. A file must never be read with it."""
    return pickle.loads(packed)
