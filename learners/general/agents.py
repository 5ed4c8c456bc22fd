"""The learners that every world has. A new one joins its union here."""

from learners.agents import Agents
from learners.general.baselines import Human, Random
from learners.general.dyna import Dyna
from learners.general.guard import GuardSupervisor
from learners.general.monte_carlo import MonteCarlo
from learners.general.one_step import ExpectedSarsa, QLearning, Sarsa
from learners.general.tree import TreeSupervisor
from learners.general.user import UserActor, UserSupervisor

GeneralActor = QLearning | Sarsa | ExpectedSarsa | MonteCarlo | Dyna | Random | Human | UserActor
GeneralSupervisor = TreeSupervisor | GuardSupervisor | UserSupervisor

AGENTS = Agents.of("learner", GeneralActor, GeneralSupervisor)
