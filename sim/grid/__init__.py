"""The grid: the world of the textbooks."""
