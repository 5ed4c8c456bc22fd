"""The maze's table of agents. A new robot joins the union here."""

from learners.agents import Agents, by_name
from learners.maze.adaptive import Adaptive
from learners.maze.baselines import HumanRobot, RandomRobot
from learners.maze.qlearning import Dyna, QRobot
from learners.maze.scout import Scout
from learners.maze.user_robot import UserRobot

BuiltInRobot = Adaptive | Scout | QRobot | Dyna | RandomRobot | HumanRobot
AnyRobot = BuiltInRobot | UserRobot

ROBOTS = by_name(BuiltInRobot)
AGENTS = Agents({"robot": ROBOTS}, user_learner=UserRobot)
