"""The grid in the window."""
