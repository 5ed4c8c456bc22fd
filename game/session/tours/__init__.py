"""Tours: the built-in scripts, how one is read, and how its questions are decided."""
