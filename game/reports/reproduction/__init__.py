"""`giveway reproduce`: both papers' experiments and our own, as figures, data and a report."""
