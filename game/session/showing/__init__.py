"""From a run to the picture that the window draws."""
