"""Bring an old saved run up to today's format. It is plain dictionaries and lists, as the file holds it."""

from learners.training.migrations import format_1, format_2

UPGRADES = (format_1.upgrade, format_2.upgrade)
"""Each changes a run in place, from its own format to the next."""
