"""Training at the crossing."""
