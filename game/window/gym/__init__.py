"""A Gymnasium environment in the window."""
