"""A Gymnasium environment in a session."""
