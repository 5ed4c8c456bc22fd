"""A robot in a maze whose ends change."""
