"""The crossing paper's claims and figures, and ours."""
