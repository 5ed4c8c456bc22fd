"""What the window asks of a session, in any world."""
