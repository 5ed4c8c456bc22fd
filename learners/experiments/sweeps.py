"""A sweep: each agent at every combination of the values of one or two parameters or scenario keys."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from itertools import product
from math import isfinite, prod
from typing import Any, NamedTuple

from learners.agents import Agents, literal
from learners.commands import Role
from learners.learner import Learner
from learners.user_class import UserLearner
from sim.errors import InputError, within
from sim.variants import Variants
from sim.world import Scenario

MOST_NAMES = 2
MOST_COMBINATIONS = 400
SCENARIO = "scenario"

SweepRequest = dict[str, list[Any]]
"""Each name as it was typed, and its values."""
SweptValues = dict[str, Any]
"""One value for each swept name that bears on an agent."""


class SweptName(NamedTuple):
    owner: str
    """A role, the scenario, or a kind of table in it, such as "lane"."""
    name: str

    def __str__(self) -> str:
        return f"{self.owner}.{self.name}"


class SweptAgent(NamedTuple):
    """An agent at one combination."""

    agent: str
    settings: SweptValues
    tuned: str
    """The agent, with its share of the settings written in."""
    make: Callable[[int], Scenario] | None
    """Its scenario for a seed, if the settings change that."""


def read_sweep(options: Iterable[str]) -> SweepRequest:
    """From `rigor=0.5,0.75` and the like. A comma between brackets belongs to its value."""
    sweep: SweepRequest = {}
    for option in options:
        name, equals, listed = (part.strip() for part in option.partition("="))
        if not (name and equals):
            raise InputError(f"{option!r} is no sweep. Write NAME=VALUE,VALUE, as in rigor=0.5,0.75,0.95.")
        if "=" in listed:
            raise InputError(f"{option!r} has two names. Give each a --sweep of its own.")
        if name in sweep:
            raise InputError(f"{name} is swept twice. Give all its values at once.")
        values = re.split(r",(?![^\[\]()]*[\])])", listed.removesuffix(","))
        if not all(map(str.strip, values)):
            raise InputError(f"{option!r} lacks a value. Write NAME=VALUE,VALUE, as in rigor=0.5,0.75,0.95.")
        sweep[name] = list(map(literal, values))
    return sweep


def checked(sweep: Mapping[str, Iterable[Any]]) -> SweepRequest:
    if len(sweep) > MOST_NAMES:
        raise InputError(f"A sweep takes one or two names, not {len(sweep)}.")
    for name, values in sweep.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise InputError(f"{name} cannot be swept over {values!r}. Give a list of values.")
    listed = {name: list(values) for name, values in sweep.items()}
    if (count := prod(map(len, listed.values()))) > MOST_COMBINATIONS:
        raise InputError(f"This sweep has {count:,} combinations, and the most is {MOST_COMBINATIONS}.")
    plain = {name: [_plain(name, value) for value in values] for name, values in listed.items()}
    for name, values in plain.items():
        if not values:
            raise InputError(f"{name} has no values to sweep. Give at least one.")
        if repeated := [value for number, value in enumerate(values) if value in values[:number]]:
            raise InputError(f"{name} has the value {value_text(repeated[0])} twice. Give each once.")
    return plain


def value_text(value: object) -> str:
    return str(value).replace(", ", ",")


def settings_text(settings: SweptValues) -> str:
    return " ".join(f"{name}={value_text(value)}" for name, value in settings.items())


def variants(
    sweep: SweepRequest,
    table: Agents,
    agents: Sequence[tuple[str, Mapping[Role, Learner]]],
    scenario: Variants,
) -> list[SweptAgent]:
    """`agents` come with their learners. One that lacks a swept parameter is not run again for each value."""
    keys = {SweptName(kind or SCENARIO, key): (kind, key) for kind, key in scenario.keys(sweep)}
    owned = [_parameters(learners) for _, learners in agents]
    known = [*dict.fromkeys(target for targets in owned for target in targets), *keys]
    targets = {name: _target(name, known) for name in sweep}
    if len(set(targets.values())) < len(targets):
        raise InputError(f"{' and '.join(sweep)} are the same thing. Give all its values at once.")

    found, makers = [], dict[str, Callable[[int], Scenario]]()
    for (agent, _), parameters in zip(agents, owned, strict=True):
        names = [name for name in sweep if targets[name] in (*parameters, *keys)]
        for values in product(*(sweep[name] for name in names)):
            settings = dict(zip(names, values, strict=True))
            chosen = {targets[name]: value for name, value in settings.items()}
            changes = {keys[target]: value for target, value in chosen.items() if target in keys}
            if changes and repr(changes) not in makers:
                with within(f"With {settings_text(settings)}"):
                    makers[repr(changes)] = scenario.maker(changes)
            tuning = {target: value for target, value in chosen.items() if target not in keys}
            found.append(SweptAgent(agent, settings, _tuned(table, agent, tuning), makers.get(repr(changes))))
    return found


def _plain(name: str, value: Any) -> Any:
    """As JSON and a scenario file can hold it, also where it came from numpy."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return [_plain(name, one) for one in value]
    if isinstance(value, str | int | None) or (isinstance(value, float) and isfinite(value)):
        return value
    raise InputError(f"{name} cannot be {value!r}. Give numbers, words or pairs such as [1,3].")


def _parameters(learners: Mapping[Role, Learner]) -> list[SweptName]:
    return [SweptName(role, name) for role, learner in learners.items() for name in _names(learner)]


def _names(learner: Learner) -> list[str]:
    if isinstance(learner, UserLearner):
        return learner.code.setting_names()
    return [name for one in learner.parameters().values() for name in (one.name, one.dial.also) if name]


def _target(typed: str, known: Sequence[SweptName]) -> SweptName:
    plain = typed.lower().replace("-", "_")
    if plain.removeprefix(f"{SCENARIO}.") == "episodes":
        raise InputError("episodes cannot be swept. Run the most with --episodes: each one is in the CSV.")
    matches = [one for one in known if plain in (one.name.lower(), str(one).lower())]
    if len(matches) > 1:
        raise InputError(f"{typed} is ambiguous here. Sweep {' or '.join(map(str, matches))}.")
    if not matches:
        names = [one.name for one in known if one.name != "episodes"]
        close = get_close_matches(plain, [*names, *map(str, known)], n=1, cutoff=0.75)
        advice = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(dict.fromkeys(names))}."
        raise InputError(f"Neither these agents nor the scenario have {typed!r} to sweep. {advice}")
    return matches[0]


def _tuned(table: Agents, agent: str, tuning: Mapping[SweptName, object]) -> str:
    if not tuning:
        return agent
    parts = table.parts(agent)
    for (role, name), value in tuning.items():
        if name in parts[role].settings:
            raise InputError(f"{agent} sets {name}, and so does the sweep. Leave one of them out.")
        if re.search(r"[:,]|\+(?!\d)", str(value)):
            raise InputError(f"{name} cannot be {value_text(value)}. Give a number or a word.")
        parts[role].settings[name] = str(value)
    return "+".join(map(str, parts.values()))
