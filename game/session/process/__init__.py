"""The worker process that holds a session, and the window's link to it."""
