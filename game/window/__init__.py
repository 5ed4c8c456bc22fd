"""The pygame front end. It draws pictures from a session, and sends it what the user does."""

import os

# Before anything here imports pygame.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")

import pygame

from sim.errors import InputError

if not getattr(pygame, "IS_CE", False):
    raise InputError(
        "Giveway needs pygame-ce, and the older pygame is installed in its place. "
        "Mend it with: pip uninstall -y pygame pygame-ce, then: pip install pygame-ce"
    )
