"""The parts of a frame that all worlds share."""
