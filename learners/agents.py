"""A world's table of agents, and how `driver+supervisor:rigor=0.8` or `my_agent.py:Mine` becomes one."""

import ast
import re
from collections.abc import Callable, Mapping
from typing import Any, get_args

from msgspec import Struct

from learners.commands import Role
from learners.learner import Learner
from learners.user_class import UserClass
from sim.errors import InputError

SUPERVISOR: Role = "supervisor"


class Agents(Struct, frozen=True):
    roles: Mapping[Role, Mapping[str, type[Learner]]]
    """The one who acts, and then the supervisor if the world has any. For each, its learners by name."""
    short_names: Mapping[str, str] = {}
    user_learner: Callable[[UserClass], Learner] | None = None
    """Makes the one who acts from a user's class."""

    @property
    def actor(self) -> Role:
        return next(iter(self.roles))

    def made(self, text: str, seed: int) -> tuple[Any, Any]:
        """The one who acts, and its supervisor or None. `seed` is for a user's class."""
        file, rest = split_file(text)
        name, settings = ("", []) if file else _split(text)
        if name in self.short_names:
            actor, supervisor = self.made(self.short_names[name], seed)
            for key, value in settings:  # each goes to the part that has it
                (supervisor if supervisor and key in supervisor.parameters() else actor).tune(key, value)
            return actor, supervisor
        # A plus before a digit belongs to a number, as in 1e+2.
        first, *others = re.split(r"\+(?!\d)", rest) if SUPERVISOR in self.roles else [rest]
        if len(others) > 1 or (others and not file and _split(first)[0] in self.short_names):
            example = "+".join(next(iter(kinds)) for kinds in self.roles.values())
            raise InputError(
                f"{text!r} has two supervisors. Write {self.actor.upper()}+SUPERVISOR, such as {example}."
            )
        actor = self._from_file(file, first, seed) if file else self._built_in(first, self.actor)
        return actor, (self._built_in(others[0], SUPERVISOR) if others else None)

    def _built_in(self, text: str, role: Role) -> Learner:
        (name, settings), kinds = _split(text), self.roles[role]
        if name not in kinds:
            known = [*kinds, *(self.short_names if role == self.actor else ())]
            raise InputError(f"There is no {role} called {name!r}. Choose from {', '.join(known)}.")
        learner = kinds[name]()
        for key, value in settings:
            learner.tune(key, value)
        return learner

    def _from_file(self, file: str, text: str, seed: int) -> Learner:
        if self.user_learner is None:
            raise InputError(f"This world takes no {self.actor} from a file.")
        class_name, settings = _split(text, str)
        code = UserClass(file, class_name, {name: _value(value.strip()) for name, value in settings}, seed)
        if not code.path.is_file():
            raise InputError(f"There is no file {file}. Check the path: it was looked for at {code.path}.")
        return self.user_learner(code)


def by_name(union: Any) -> dict[str, type[Learner]]:
    """A world lists its learners as a union, which is what saving needs."""
    return {kind.name(): kind for kind in get_args(union) or [union]}


def split_file(agent: str) -> tuple[str | None, str]:
    """The Python file that an agent starts with, if any, and the rest. A path may hold any sign."""
    if found := re.fullmatch(r"\s*(.+?\.py):(.*)", agent, re.IGNORECASE):
        return found[1], found[2]
    if found := re.match(r"\s*([^=]+\.py)\s*([+:]|$)", agent, re.IGNORECASE):
        raise InputError(f"Name the class too, as in {found[1]}:MyLearner.")
    return None, agent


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


def _value(text: str) -> object:
    """A Python literal, or else the text itself. `false` as text would count as true."""
    try:
        return ast.literal_eval(text.title() if text.lower() in ("true", "false", "none") else text)
    except (ValueError, SyntaxError):
        return text
