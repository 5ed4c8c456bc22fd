"""The grid's table of agents. A new robot or supervisor joins its union here."""

from learners.agents import SUPERVISOR, Agents, by_name
from learners.grid.baselines import HumanRobot, RandomRobot
from learners.grid.dyna import Dyna
from learners.grid.guard import GuardSupervisor
from learners.grid.monte_carlo import MonteCarlo
from learners.grid.one_step import ExpectedSarsa, QLearning, Sarsa
from learners.grid.planners import PolicyIteration, ValueIteration
from learners.grid.tree import TreeSupervisor
from learners.grid.user_robot import UserRobot, UserSupervisor

BuiltInRobot = (
    QLearning
    | Sarsa
    | ExpectedSarsa
    | MonteCarlo
    | Dyna
    | ValueIteration
    | PolicyIteration
    | RandomRobot
    | HumanRobot
)
BuiltInSupervisor = TreeSupervisor | GuardSupervisor
AnyRobot = BuiltInRobot | UserRobot
AnySupervisor = BuiltInSupervisor | UserSupervisor | None

ROBOTS, SUPERVISORS = by_name(BuiltInRobot), by_name(BuiltInSupervisor)
AGENTS = Agents({"robot": ROBOTS, SUPERVISOR: SUPERVISORS}, {}, UserRobot, UserSupervisor)
