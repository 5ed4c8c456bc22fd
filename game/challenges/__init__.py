"""Challenges: levels read from files, played on the real learners, and judged in stars. No pygame."""
