"""A scenario with some keys set otherwise, as if its file had said so."""

from collections.abc import Callable, Iterable, Mapping

from sim.files import MOST_TEXT_BYTES, decoded, read_bytes
from sim.scenario_file import scenario_text, without_title
from sim.scenarios import scenario_path
from sim.toml_structs import Settings, parsed, unfenced
from sim.world import Scenario
from sim.worlds import world_of

ScenarioKey = tuple[str, str]
"""The kind of table that it stands in, such as "lane", or "" for the top of the file. Then its name."""


class Variants:
    def __init__(self, scenario: Scenario, text: str | None = None) -> None:
        """`text` is its file, for a scenario that is made anew for each seed."""
        self._world, self._from_seed = world_of(scenario), text is not None
        self._text = scenario_text(scenario) if text is None else text
        self._settings = parsed(self._text)
        del self._settings["world"]

    @staticmethod
    def source(name: str, world: str) -> str:
        return without_title(unfenced(decoded(read_bytes(scenario_path(name, world), MOST_TEXT_BYTES))))

    def keys(self, typed: Iterable[str]) -> list[ScenarioKey]:
        """A table of options also has any that is `typed` with its name, as in options.gravity."""
        options = [(kind, key) for kind in self._world.open_tables for key in self._settings.get(kind, ())]
        options += [
            (kind, key)
            for kind, _, key in (one.partition(".") for one in typed)
            if key and kind in self._world.open_tables
        ]
        tables = {kind: value for kind, value in self._settings.items() if _are_tables(value)}
        inner = ((kind, key) for kind, several in tables.items() for table in several for key in table)
        return [
            *(("", key) for key in self._world.keys if key not in tables),
            *dict.fromkeys([*inner, *options]),
        ]

    def maker(self, changes: Mapping[ScenarioKey, object]) -> Callable[[int], Scenario]:
        """From a seed. A key of a table is set in every table of its kind, and None leaves a key out."""
        settings = dict(self._settings)
        for (kind, key), value in changes.items():
            if kind in self._world.open_tables:
                settings[kind] = _with(settings.get(kind, {}), key, value)
            elif kind:
                settings[kind] = [_with(table, key, value) for table in settings[kind]]
            else:
                settings = _with(settings, key, value)

        def make(seed: int) -> Scenario:
            scenario: Scenario = self._world.read(dict(settings), self._text, seed, None).scenario
            return scenario

        if self._from_seed:
            return make
        fixed = make(0)
        return lambda seed: fixed


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(one, dict) for one in value)


def _with(table: Settings, key: str, value: object) -> Settings:
    return {name: one for name, one in {**table, key: value}.items() if one is not None}
