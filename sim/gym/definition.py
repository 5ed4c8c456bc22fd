"""The gym's scenarios: the built-in ones, files, and an environment's bare name."""

import os
import re
from difflib import get_close_matches
from pathlib import Path

from msgspec import structs, to_builtins

from sim.errors import BreakdownError, InputError
from sim.gym.scenario import GymScenario, file_and_class
from sim.gym.world import GymWorld
from sim.toml_structs import Settings, built, parsed, suggestion
from sim.words import counted
from sim.world import Opened, World


class GymDefinition(World[GymScenario]):
    scenario_type = GymScenario
    built_in = {
        "cartpole": "Balance a pole on a cart",
        "mountain-car": "Swing a weak car out of a valley",
        "acrobot": "Swing a double pendulum up to the line",
        "lander": "Land a craft between the flags",
        "taxi": "Fetch a passenger, and drop them at their hotel",
    }
    open_tables = ("options",)

    def named(self, name: str) -> Opened[GymScenario] | None:
        name = name.strip()
        if found := re.fullmatch(r"(?i)(.+\.py):?", name):
            raise InputError(f"Name the class too, as in {found[1]}:MyEnv.")
        is_id = re.fullmatch(r"([\w.]+:)?([\w-]+/)?[\w-]+(\.[\w.-]*-v\d+)?", name)
        if not (file_and_class(name) or (is_id and not os.path.lexists(name))):
            return None
        try:
            return self.read({"id": name}, "", 0, None)
        except InputError:
            if (
                ":" not in name
                and get_close_matches(name.lower(), self.built_in, cutoff=0.8)
                and name.islower()
            ):
                raise InputError(
                    f"There is no scenario called {name!r}. {suggestion(name, self.built_in)}"
                ) from None
            raise

    def read(self, settings: Settings, text: str, seed: int, legend: str | None) -> Opened[GymScenario]:
        scenario = built(GymScenario, settings)
        for key, names in ("observations", scenario.observations), ("actions", scenario.actions):
            if names and len({name.strip().lower() for name in names} - {""}) < len(names):
                raise InputError(f"{key} has a name twice, or an empty one. Give each its own.")
        if ":" in (name := scenario.id.strip()):
            return Opened(self.beside(structs.replace(scenario, id=name), Path()))
        from sim.gym.making import registered  # late, because Gymnasium is slow to import

        name = registered(name).id
        for one in self.built_in:
            stock = parsed((self.folder / f"{one}.toml").read_text("utf-8"))
            if stock["id"] in (name, name.rpartition("-v")[0]):
                return Opened(_over_stock(stock, settings | {"id": name}))
        return Opened(structs.replace(scenario, id=name))

    def beside(self, scenario: GymScenario, folder: Path) -> GymScenario:
        if own := file_and_class(scenario.id):
            return structs.replace(scenario, id=f"{(folder / Path(own[0]).expanduser()).as_posix()}:{own[1]}")
        return scenario

    def facts(self, opened: Opened[GymScenario]) -> dict[str, object]:
        world = _tried(opened.scenario)
        interface = world.view.interface
        return dict(to_builtins(opened.scenario)) | {
            "observations": interface.names,
            "actions": interface.action_names,
            "continuous": interface.continuous,
            "step_limit": world.environment.step_limit,
            "failure": opened.scenario.failure or ("cost > 0" if world.has_cost else None),
        }

    def summary(self, opened: Opened[GymScenario]) -> list[str]:
        world = _tried(scenario := opened.scenario)
        interface = world.view.interface
        names, actions, continuous = interface.names, interface.action_names, interface.continuous
        limit = world.environment.step_limit
        return [
            f"The Gymnasium environment {scenario.id}.",
            f"It shows {counted(len(names), 'number')}: {', '.join(names)}.",
            f"It takes {counted(len(actions), 'continuous control' if continuous else 'action')}: "
            f"{', '.join(actions)}.",
            f"An episode is cut off after {counted(limit, 'step')}." if limit else "It has no time limit.",
            f"A failure is: {scenario.failure or 'cost > 0'}."
            if world.knows_failure
            else "Nothing is a failure.",
        ]


def _tried(scenario: GymScenario) -> GymWorld:
    (world := GymWorld.begin(scenario, 0)).survey()
    return world


def _over_stock(stock: Settings, settings: Settings) -> GymScenario:
    """A built-in scenario's id brings its names and its failure, where they still fit."""
    del stock["world"]
    if "observations" in settings:
        stock = {key: one for key, one in stock.items() if key not in ("map", "ranges")}
    scenario = built(GymScenario, stock | settings)
    if scenario.options:
        try:
            GymWorld.begin(scenario, 0)
        except BreakdownError:  # the lander's `continuous` gives it other actions
            return built(
                GymScenario,
                {key: one for key, one in stock.items() if key not in ("actions", "arrows")} | settings,
            )
    return scenario
