"""Art, colours and type."""
