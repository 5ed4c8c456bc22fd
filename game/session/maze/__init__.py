"""What the window is shown of a maze, and the calls that change one."""
