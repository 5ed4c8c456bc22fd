"""The table of agents, and how `rlsr+tree:rigor=0.8` becomes one. A new learner needs one row here."""

import re
from collections.abc import Callable
from typing import TypeVar, get_args

from learners.crossing.foresight import Foresight
from learners.crossing.qlearning import Qrl, Rlsr
from learners.crossing.quick import Quick
from learners.crossing.tree import TreeSupervisor
from learners.crossing.untaught import HumanDriver, RandomDriver
from learners.learner import Learner
from learners.maze.adaptive import Adaptive
from learners.maze.qlearning import Dyna, QRobot
from learners.maze.scout import Scout
from learners.maze.untaught import HumanRobot, RandomRobot
from learners.own import OwnDriver, OwnRobot, invited, split_file
from sim.errors import InputError
from sim.scenarios import PAPER_MAZES, World

# fmt: off
AnyDriver = (
    Qrl
    | Rlsr
    | Quick
    | RandomDriver
    | HumanDriver
    | OwnDriver
)
SomeSupervisor = (
    TreeSupervisor
    | Foresight
)
AnySupervisor = SomeSupervisor | None
AnyRobot = (
    Adaptive
    | Scout
    | QRobot
    | Dyna
    | RandomRobot
    | HumanRobot
    | OwnRobot
)
# fmt: on

DRIVERS: dict[str, type[AnyDriver]] = {
    kind.name(): kind for kind in get_args(AnyDriver) if kind is not OwnDriver
}
SUPERVISORS: dict[str, type[SomeSupervisor]] = {kind.name(): kind for kind in get_args(SomeSupervisor)}
ROBOTS: dict[str, type[AnyRobot]] = {kind.name(): kind for kind in get_args(AnyRobot) if kind is not OwnRobot}
SHORT_NAMES = {"rls": "rlsr+tree"}

Kind = TypeVar("Kind", bound=Learner)


def default_agent(world: World, scenario: str) -> str:
    if world == "crossing":
        return "rls"
    return "adaptive" if scenario in PAPER_MAZES else "scout"


def crossing_agent(text: str) -> tuple[AnyDriver, AnySupervisor]:
    """From `DRIVER[+SUPERVISOR]`. After a short name, a parameter goes to the part that has it."""
    file, rest = split_file(text)
    name, settings = ("", []) if file else _split(text)
    if name in SHORT_NAMES:
        driver, supervisor = crossing_agent(SHORT_NAMES[name])
        for key, value in settings:
            (supervisor if supervisor and key in supervisor.parameters() else driver).tune(key, value)
        return driver, supervisor
    # A plus before a digit belongs to a number, as in 1e+2.
    first, *others = re.split(r"\+(?!\d)", rest)
    if len(others) > 1 or (others and not file and _split(first)[0] in SHORT_NAMES):
        raise InputError(f"{text!r} has two supervisors. Write DRIVER+SUPERVISOR, such as rlsr+tree.")
    driver = OwnDriver(invited(file, *_split(first, str))) if file else _made(first, "driver", DRIVERS)
    return driver, (_made(others[0], "supervisor", SUPERVISORS) if others else None)


def maze_agent(text: str) -> AnyRobot:
    file, rest = split_file(text)
    return OwnRobot(invited(file, *_split(rest, str))) if file else _made(text, "robot", ROBOTS)


def _made(text: str, role: str, kinds: dict[str, type[Kind]]) -> Kind:
    name, settings = _split(text)
    if name not in kinds:
        known = [*kinds, *SHORT_NAMES] if role == "driver" else list(kinds)
        raise InputError(f"There is no {role} called {name!r}. Choose from {', '.join(known)}.")
    learner = kinds[name]()
    for key, value in settings:
        learner.tune(key, value)
    return learner


def _split(text: str, cased: Callable[[str], str] = str.lower) -> tuple[str, list[tuple[str, str]]]:
    """`name:key=value,key=value` as the name and its settings."""
    name, *parts = (part.strip() for part in re.split("[:,]", text))
    settings = []
    for part in parts:
        key, equals, value = part.partition("=")
        if not equals:
            raise InputError(f"{part!r} in {text!r} is not a setting. Write name=value, such as epsilon=0.3.")
        settings.append((cased(key.strip()), value))
    return cased(name), settings
