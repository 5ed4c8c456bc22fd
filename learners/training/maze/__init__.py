"""Training in the maze."""
