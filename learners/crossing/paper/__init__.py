"""The agents of the crossing paper, with its rules."""
