"""The learners that every world has. A new one joins its union here."""

from learners.agents import Agents
from learners.general.baselines import Human, Random
from learners.general.dqn import Dqn
from learners.general.dyna import Dyna
from learners.general.guard import GuardSupervisor
from learners.general.monte_carlo import MonteCarlo
from learners.general.one_step import ExpectedSarsa, QLearning, Sarsa
from learners.general.ppo import Ppo
from learners.general.reinforce import Reinforce
from learners.general.tiles import Tiles
from learners.general.tree import TreeSupervisor
from learners.general.user import UserActor, UserSupervisor

_Tabular = QLearning | Sarsa | ExpectedSarsa | MonteCarlo | Dyna
GeneralActor = _Tabular | Tiles | Dqn | Reinforce | Ppo | Random | Human | UserActor
GeneralSupervisor = TreeSupervisor | GuardSupervisor | UserSupervisor

AGENTS = Agents.of("learner", GeneralActor, GeneralSupervisor)
