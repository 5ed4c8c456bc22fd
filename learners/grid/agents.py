"""The grid's table of agents: the general ones, and its planners."""

from learners.agents import Agents
from learners.general.agents import GeneralActor, GeneralSupervisor
from learners.grid.planners import PolicyIteration, ValueIteration

AnyRobot = GeneralActor | ValueIteration | PolicyIteration

AGENTS = Agents.of("robot", AnyRobot, GeneralSupervisor)
