"""The crossing on screen."""
