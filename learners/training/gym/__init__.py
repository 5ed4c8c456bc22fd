"""Training in a Gymnasium environment."""
