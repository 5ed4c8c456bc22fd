"""The crossing on screen."""

from game.window.crossing import stated  # noqa: F401  (it registers its sentence)
