"""Screenshots and films."""
