"""Robots. They see junctions and nothing else of the maze."""
