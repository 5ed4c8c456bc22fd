"""Drivers, supervisors and robots, and the loop that trains them."""
