"""The grid's part of a session."""
