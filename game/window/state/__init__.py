"""The owners of the window's state. Each is changed only through its own methods."""
