"""A world's table of agents, and how `driver+supervisor:rigor=0.8` or `my_agent.py:Mine` becomes one."""

import ast
import os
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Self, get_args

from msgspec import Struct
from msgspec.structs import replace

from learners.commands import Role
from learners.learner import Learner, Parameter, Value
from learners.user_class import UserClass
from sim.coding import GymCoding
from sim.errors import InputError

SUPERVISOR: Role = "supervisor"
_PLUS = re.compile(r"(?<![=eE])\+|\+(?!\d)")
"""Between two parts, and not within a number such as 1e+2."""


class TypedLearner(NamedTuple):
    """One learner of an agent, as it was typed."""

    file: str | None
    name: str
    """Of a built-in learner, or of the class in that file."""
    settings: dict[str, str]

    def __str__(self) -> str:
        settings = ",".join(f"{key}={value}" for key, value in self.settings.items())
        return ":".join(filter(None, (self.file, self.name, settings)))


class Agents(Struct, frozen=True):
    roles: Mapping[Role, Mapping[str, type[Learner]]]
    """The one who acts, and then the supervisor. For each, its built-in learners by name, the usual first."""
    stand_ins: Mapping[Role, Callable[..., Learner]]
    """For each role, what makes a learner from `code`, a UserClass."""
    defaults: Mapping[str, Mapping[str, Value]]
    """By a learner's name, where this world's differ from its own."""
    short_names: Mapping[str, str]

    @classmethod
    def of(
        cls,
        actor: Role,
        actors: Any,
        supervisors: Any,
        defaults: Mapping[str, Mapping[str, Value]] | None = None,
        short_names: Mapping[str, str] | None = None,
    ) -> Self:
        """A world lists its learners as two unions, which is what saving needs."""
        unions = {actor: actors, SUPERVISOR: supervisors}
        roles = {role: {kind.name(): kind for kind in get_args(union)} for role, union in unions.items()}
        stand_ins = {role: kinds.pop("own") for role, kinds in roles.items()}
        return cls(roles, stand_ins, defaults or {}, short_names or {})

    def new(self, kind: type[Learner]) -> Any:
        """With this world's defaults."""
        return kind(**self.defaults.get(kind.name(), {}))

    def parameters(self, kind: type[Learner]) -> list[Parameter]:
        """With this world's defaults."""
        defaults = self.defaults.get(kind.name(), {})
        return [
            replace(one, default=defaults.get(name, one.default)) for name, one in kind.parameters().items()
        ]

    @property
    def actor(self) -> Role:
        return next(iter(self.roles))

    def made(self, text: str, seed: int, coding: GymCoding | None = None) -> tuple[Any, Any]:
        """The one who acts, and its supervisor or None. `seed` and `coding` are for a user's class."""
        learners = {
            role: self._from_file(part.file, part, role, seed, coding)
            if part.file
            else self._built_in(part, role)
            for role, part in self.parts(text).items()
        }
        return learners[self.actor], learners.get(SUPERVISOR)

    def parts(self, text: str) -> dict[Role, TypedLearner]:
        first, *others = self._split(text)
        parts = [first, *others]
        if not first.file and first.name in self.short_names:
            parts[:1] = actor, supervisor = self._split(self.short_names[first.name])
            supervisors = self.roles[SUPERVISOR][supervisor.name].parameters()
            for key, value in first.settings.items():  # each goes to the part that has it
                (supervisor if key in supervisors else actor).settings[key] = value
        if len(parts) > len(self.roles):
            example = "+".join(next(iter(kinds)) for kinds in self.roles.values())
            raise InputError(
                f"{text!r} has two supervisors. Write {self.actor.upper()}+SUPERVISOR, such as {example}."
            )
        return dict(zip(self.roles, parts, strict=False))

    def _split(self, text: str) -> list[TypedLearner]:
        file, rest = split_file(text)
        if file and self._begins_with_a_name(file):
            file, rest = None, text
        first, *others = _PLUS.split(rest, maxsplit=1)
        return [_part(file, first), *(self._split(others[0]) if others else ())]

    def _begins_with_a_name(self, file: str) -> bool:
        """Whether `q+mine.py` is two parts. A path may hold a plus too, so a file of that name wins."""
        first, *others = _PLUS.split(file, maxsplit=1)
        if not others or _exists(file):
            return False
        name = first.partition(":")[0].strip().lower()
        return _exists(others[0]) or any(name in known for known in (self.short_names, *self.roles.values()))

    def _built_in(self, part: TypedLearner, role: Role) -> Learner:
        kinds = self.roles[role]
        if part.name not in kinds:
            known = [*kinds, *(self.short_names if role == self.actor else ())]
            raise InputError(f"There is no {role} called {part.name!r}. Choose from {', '.join(known)}.")
        learner: Learner = self.new(kinds[part.name])
        for one in learner.parameters().values():
            if one.name in part.settings and one.dial.also in part.settings:
                raise InputError(f"{one.dial.also} is another name for {one.name}. Give only one of them.")
        for key, value in part.settings.items():
            learner.tune(key, value)
        return learner

    def _from_file(
        self, file: str, part: TypedLearner, role: Role, seed: int, coding: GymCoding | None
    ) -> Learner:
        supervises = role == SUPERVISOR
        settings = {name: literal(value) for name, value in part.settings.items()}
        # A seed of its own, or a supervisor would draw the very numbers that its learner draws.
        code = UserClass(file, part.name, settings, seed + supervises, supervises, coding)
        if not _exists(file):
            raise InputError(f"There is no file {file}. Check the path: it was looked for at {code.path}.")
        return self.stand_ins[role](code=code)


def split_file(agent: str) -> tuple[str | None, str]:
    """All up to the end of an agent's first Python file, if any, and the rest. A path may hold any sign."""
    if found := re.fullmatch(r"\s*(.+?\.py):(.*)", agent, re.IGNORECASE):
        return found[1], found[2]
    if found := re.match(r"\s*([^=]+\.py)\s*([+:]|$)", agent, re.IGNORECASE):
        raise InputError(f"Name the class too, as in {found[1]}:MyLearner.")
    return None, agent


def literal(typed: str) -> object:
    """A Python literal, or else the text itself. `false` as text would count as true."""
    text = typed.strip()
    try:
        return ast.literal_eval(text.title() if text.lower() in ("true", "false", "none") else text)
    except (ValueError, SyntaxError, TypeError):
        return text


def _part(file: str | None, text: str) -> TypedLearner:
    """From `name:key=value,key=value`. Case counts only in a user's own names."""
    cased = str if file else str.lower
    name, *pieces = (piece.strip() for piece in re.split("[:,]", text))
    settings = {}
    for piece in pieces:
        key, equals, value = piece.partition("=")
        if not equals:
            raise InputError(
                f"{piece!r} in {text!r} is not a setting. Write name=value, such as epsilon=0.3."
            )
        settings[cased(key.strip())] = value
    return TypedLearner(file, cased(name), settings)


def _exists(file: str) -> bool:
    """pathlib would raise for text that can be no path."""
    return os.path.isfile(os.path.expanduser(file.strip()))  # noqa: PTH111, PTH113
