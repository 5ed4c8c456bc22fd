"""What the worlds that are made of cells share in the window."""
