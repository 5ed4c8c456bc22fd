"""`foresight`, our supervisor for the crossing. Read `supervisor.py` first."""
