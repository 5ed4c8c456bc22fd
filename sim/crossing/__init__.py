"""A car that crosses lanes of traffic."""
