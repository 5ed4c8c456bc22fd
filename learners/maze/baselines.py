"""Robots that learn nothing."""

from learners.maze.base import Robot


class RandomRobot(Robot, tag="random"):
    title = "Random"
    about = "Takes any way, and learns nothing"


class HumanRobot(Robot, tag="human"):
    title = "You"
    about = "You choose, with the arrow keys, and see only where you have been"
    human = True
