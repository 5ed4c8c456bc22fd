"""The robots that only the grid has: the planners, which are given its rules."""
