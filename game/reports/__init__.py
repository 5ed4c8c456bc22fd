"""Summaries, data files and figures of finished runs."""
