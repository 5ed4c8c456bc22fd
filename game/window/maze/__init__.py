"""The maze on screen."""
