"""The crossing's table of agents: its own, and the general ones."""

from learners.agents import Agents
from learners.crossing.foresight.supervisor import Foresight
from learners.crossing.human import HumanSupervisor
from learners.crossing.paper import PAPER_TREE, Qrl, Rlsr
from learners.crossing.quick import Quick
from learners.general.agents import GeneralActor, GeneralSupervisor
from learners.general.tree import TreeSupervisor

AnyDriver = Qrl | Rlsr | Quick | GeneralActor
AnySupervisor = TreeSupervisor | Foresight | GeneralSupervisor | HumanSupervisor

_AS_QRL = {name: parameter.default for name, parameter in Qrl.parameters().items()}
AGENTS = Agents.of(
    "driver", AnyDriver, AnySupervisor, {"tree": PAPER_TREE, "sarsa": _AS_QRL}, {"rls": "rlsr+tree"}
)
