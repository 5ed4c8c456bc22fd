"""Short sounds, timed with the picture."""
