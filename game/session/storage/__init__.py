"""What outlives the window: kept runs, saved files, and preferences."""
