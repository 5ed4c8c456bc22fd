"""The crossing's table of agents. A new driver or supervisor joins its union here."""

from learners.agents import SUPERVISOR, Agents, by_name
from learners.crossing.baselines import HumanDriver, RandomDriver
from learners.crossing.foresight.supervisor import Foresight
from learners.crossing.guard import GuardSupervisor
from learners.crossing.human import HumanSupervisor
from learners.crossing.paper.drivers import Qrl, Rlsr, Sarsa
from learners.crossing.paper.supervisor import TreeSupervisor
from learners.crossing.quick import Quick
from learners.crossing.user_driver import UserDriver, UserSupervisor

BuiltInDriver = Qrl | Rlsr | Sarsa | Quick | RandomDriver | HumanDriver
BuiltInSupervisor = TreeSupervisor | Foresight | GuardSupervisor | HumanSupervisor
AnyDriver = BuiltInDriver | UserDriver
AnySupervisor = BuiltInSupervisor | UserSupervisor | None

DRIVERS, SUPERVISORS = by_name(BuiltInDriver), by_name(BuiltInSupervisor)
AGENTS = Agents(
    {"driver": DRIVERS, SUPERVISOR: SUPERVISORS}, {"rls": "rlsr+tree"}, UserDriver, UserSupervisor
)
