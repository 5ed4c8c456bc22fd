"""The maze's table of agents: its own, and the general ones."""

from learners.agents import Agents
from learners.general.agents import GeneralActor, GeneralSupervisor
from learners.general.guard import GuardSupervisor
from learners.learner import Value
from learners.maze.adaptive import Adaptive
from learners.maze.scout import Scout

AnyRobot = Adaptive | Scout | GeneralActor
AnySupervisor = GuardSupervisor | GeneralSupervisor

# Nothing in a maze is left to chance, so one try of a way tells all, and hope does the exploring.
_HOPEFUL: dict[str, Value] = {"epsilon": 0.0, "alpha": 0.999, "gamma": 0.7, "optimism": 1.0}
_DEFAULTS: dict[str, dict[str, Value]] = {
    "q": _HOPEFUL,
    "sarsa": _HOPEFUL,
    "expected-sarsa": _HOPEFUL,
    "monte-carlo": _HOPEFUL | {"alpha": 0.5},
    "dyna": _HOPEFUL | {"alpha": 1.0, "gamma": 0.93, "optimism": 0.1, "kappa": 1e-5, "planning": 150},
    "tree": {"trusts": "facts", "nodes": 499},
    "guard": {"trusts": "facts"},
}

AGENTS = Agents.of("robot", AnyRobot, AnySupervisor, _DEFAULTS)
