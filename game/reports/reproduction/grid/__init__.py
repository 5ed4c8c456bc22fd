"""The textbook's cliff and its two changing mazes."""
