"""The gym's scenarios: the built-in ones, files, and an environment's bare name."""

import os
import re
from pathlib import Path

from msgspec import structs, to_builtins

from sim.errors import InputError
from sim.files import MOST_TEXT_BYTES, read_start
from sim.gym.scenario import GymScenario, file_and_class
from sim.gym.world import GymWorld
from sim.toml_structs import Settings, built, parsed
from sim.words import counted
from sim.world import Opened, World

_ID = re.compile(r"([\w.]+:)?([\w-]+/)?[\w-]+(\.[\w.-]*-v\d+)?")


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

    def is_file(self, name: str, folder: Path) -> bool:
        return os.path.lexists(folder / name) or not _ID.fullmatch(name) or file_and_class(name) is not None

    def named(self, name: str) -> Opened[GymScenario] | None:
        found = re.fullmatch(r"(?i)(.+\.py):?", name)  # which may also hold a maze
        if found and re.search(rb"def step\b|\bgym", read_start(Path(found[1]), MOST_TEXT_BYTES)):
            raise InputError(f"Name the class too, as in {found[1]}:MyEnv.")
        if self.is_file(name, Path()) and not file_and_class(name):
            return None
        return Opened(self._completed({"id": name}, typed=True))

    def read(self, settings: Settings, text: str, seed: int, legend: str | None) -> Opened[GymScenario]:
        return Opened(self._completed(settings, typed=False))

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
            f"An episode is cut off after {counted(limit, 'step')}."
            if limit
            else "It ends its episodes itself.",
            f"A failure is: {scenario.failure or 'cost > 0'}."
            if world.knows_failure
            else "Nothing is a failure.",
        ]

    def _completed(self, settings: Settings, typed: bool) -> GymScenario:
        """The id of a built-in scenario brings its names and its failure, as far as they still fit."""
        scenario = built(GymScenario, settings)
        for key, names in ("observations", scenario.observations), ("actions", scenario.actions):
            if names and len({name.strip().lower() for name in names} - {""}) < len(names):
                raise InputError(f"{key} has a name twice, or an empty one. Give each its own.")
        if ":" in (name := scenario.id.strip()):
            return self.beside(structs.replace(scenario, id=name), Path())
        from sim.gym.making import registered  # late, because Gymnasium is slow to import

        name = registered(name, [*self.built_in] * typed).id
        stocks = (parsed((self.folder / f"{one}.toml").read_text("utf-8")) for one in self.built_in)
        stock = next((one for one in stocks if one["id"] in (name, name.rpartition("-v")[0])), {})
        unfit = ["world", *("map", "ranges") * ("observations" in settings)]
        # With this option the lander has other actions.
        unfit += ("actions", "arrows") * bool((scenario.options or {}).get("continuous"))
        return built(
            GymScenario,
            {key: one for key, one in stock.items() if key not in unfit} | settings | {"id": name},
        )


def _tried(scenario: GymScenario) -> GymWorld:
    (world := GymWorld.begin(scenario, 0)).survey()
    return world
