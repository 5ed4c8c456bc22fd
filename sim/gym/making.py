"""From an id, or a class in a file, to an environment."""

import re
import runpy
import sys
import warnings
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec, find_highest_version, get_env_id, parse_env_id

from sim.errors import InputError
from sim.gym.scenario import GymScenario, file_and_class
from sim.neighbours import neighbours

PACKAGES = {"Box2D": "gymnasium[box2d]", "mujoco": "gymnasium[mujoco]", "jax": "gymnasium[jax]"}
"""By the module that is missing."""


def registered(name: str, also_meant: Sequence[str] = ()) -> EnvSpec:
    """With no version, the latest."""
    module, _, name = name.rpartition(":")
    if module:
        sys.path.append(here := str(Path.cwd()))  # as `python` itself would look there
        try:
            import_module(module)
        finally:
            sys.path.remove(here)
    known = {one.lower(): one for one in gymnasium.registry}
    if name.lower() in known:
        return gymnasium.registry[known[name.lower()]]
    for one in known.values():
        namespace, bare, _ = parse_env_id(one)
        if get_env_id(namespace, bare, None).lower() == name.lower():
            return gymnasium.registry[get_env_id(namespace, bare, find_highest_version(namespace, bare))]
    known |= {one: one for one in also_meant}
    near = [known[one] for one in get_close_matches(name.lower(), known, n=3)]
    raise InputError(
        f"There is no environment called {name[:60]!r}. "
        + (f"Did you mean {' or '.join(near)}? " if near else "")
        + "If a package registers it, write MODULE:ID, as in highway_env:highway-v0."
    )


def made(scenario: GymScenario, drawn: bool) -> tuple[Any, int | None]:
    """With the time limit that it is registered with. We count the steps, which is quicker than a wrapper."""
    options = dict(scenario.options or {})
    limit, _ = options.pop("max_episode_steps", None), options.pop("render_mode", None)
    if drawn:
        options["render_mode"] = "rgb_array"
    if own := file_and_class(scenario.id):
        maker = _maker(*own)
        takes = signature(maker).parameters.values()
        if not any(one.name == "render_mode" or one.kind == one.VAR_KEYWORD for one in takes):
            options.pop("render_mode", None)
        return maker(**options), limit
    spec = registered(scenario.id)
    with warnings.catch_warnings():
        # Box2D's, of its own build. Turned into an error, it crashes Python.
        warnings.filterwarnings("ignore", "builtin type .* has no __module__")
        env = gymnasium.make(spec, max_episode_steps=-1, disable_env_checker=True, **options)
    return env, limit or spec.max_episode_steps


def how_to_install(error: BaseException) -> str | None:
    """If a package is missing. Gymnasium raises its own error from Python's."""
    cause = error if isinstance(error, ModuleNotFoundError) else error.__cause__ or error.__context__
    if not isinstance(cause, ModuleNotFoundError) or not cause.name:
        return None
    module = re.sub(r"\..*", "", cause.name)
    if module == "Box2D" and sys.version_info >= (3, 14):
        return (
            "It needs Box2D, which is ready-made only up to Python 3.13. In a clone, start with "
            "uv run --python 3.13 main.py. Or have it compiled: pip install swig, "
            'and then pip install "gymnasium[box2d]".'
        )
    package = PACKAGES.get(module, module.replace("_", "-"))
    return (
        f'It needs {module}, which is not installed. Install it with pip install "{package}", '
        f'or in a clone start with uv run --with "{package}" main.py.'
    )


def _maker(file: str, name: str) -> Any:
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise InputError(f"There is no file {file}. Check the path: it was looked for at {path}.")
    with neighbours(path.parent):
        names = runpy.run_path(str(path), run_name="own_environment")
    if not callable(names.get(name)):
        classes = [key for key, one in names.items() if isinstance(one, type) and hasattr(one, "step")]
        raise InputError(f"This file has no class {name!r}. It has {', '.join(classes) or 'no environment'}.")
    return names[name]
