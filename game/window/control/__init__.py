"""From what the user does to the owners of state."""
