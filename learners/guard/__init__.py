"""`guard`, a supervisor for any world: a state is a list of numbers, and an action is a number from 0.

Read `rule.py` first. It takes its risks from `backup.py` or `model.py`, which are fitted to `memory.py`.
"""

from learners.guard.progress import EpisodeTally
from learners.guard.reasons import Reason
from learners.guard.rule import Guard, Verdict
from learners.guard.saves import load_guard, save_guard

__all__ = ["EpisodeTally", "Guard", "Reason", "Verdict", "load_guard", "save_guard"]
