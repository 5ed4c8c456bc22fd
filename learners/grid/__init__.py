"""The robots of the grid, and their supervisors."""
