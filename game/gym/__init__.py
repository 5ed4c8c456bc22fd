"""The worlds as Gymnasium environments, and a supervisor for any other. Importing this registers them."""

import gymnasium

from game.gym.sharing import shared
from game.gym.supervised import Supervised
from learners.guard import Guard, load_guard, save_guard

__all__ = ["Guard", "Supervised", "load_guard", "save_guard", "shared"]

for _name in ("Crossing", "Maze", "Grid"):
    # The environments check their own calls, which costs less than Gymnasium's two wrappers would.
    gymnasium.register(
        f"Giveway/{_name}-v0",
        f"game.gym.{_name.lower()}:{_name}Env",
        order_enforce=False,
        disable_env_checker=True,
    )
