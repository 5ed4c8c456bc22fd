"""The maze paper's claims and figures, and ours."""
