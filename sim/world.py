"""What a world supplies here: its scenario type, its built-in scenarios, and its files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic

from msgspec import Meta, Struct, to_builtins
from typing_extensions import TypeVar

from sim.toml_structs import Settings, built, setting_lines

SKETCH_COLUMNS, SKETCH_LINES = 79, 45


class Scenario(Struct, frozen=True, kw_only=True, tag_field="world"):
    """One setting of a world. Each world's own type has the world's name as its tag."""

    episodes: Annotated[int, Meta(ge=1)] | None = None

    @classmethod
    def world_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def code(self) -> str | None:
        """The file or module that running it would import."""
        return None


SomeScenario = TypeVar("SomeScenario", bound=Scenario, default=Any)


class Opened(Struct, Generic[SomeScenario], frozen=True):
    scenario: SomeScenario
    drawing: Any = None
    """For a drawn one, what its file showed before anything was placed."""
    from_seed: bool = False
    """Another seed gives another scenario."""
    reading: tuple[str, ...] = ()
    """How the file was read, where another reading was possible. Each interface says so."""


class World(Generic[SomeScenario]):
    """By default a scenario file holds the scenario's fields, and `check` lists them."""

    scenario_type: type[SomeScenario]
    built_in: ClassVar[Mapping[str, str]]
    """Its scenarios, and what they are for. The first is the default."""
    folder = Path(__file__).with_name("builtin")
    """Where each of those has its file."""
    open_tables: tuple[str, ...] = ()
    """Its keys that hold a table of any names."""

    @property
    def keys(self) -> tuple[str, ...]:
        """Those that its scenario files take."""
        return self.scenario_type.__struct_encode_fields__

    def read(self, settings: Settings, text: str, seed: int, legend: str | None) -> Opened[SomeScenario]:
        return Opened(built(self.scenario_type, settings))

    def is_file(self, name: str, folder: Path) -> bool:
        """Whether a name that is not built in stands for something in this folder."""
        return True

    def named(self, name: str) -> Opened[SomeScenario] | None:
        """A scenario that needs no file. It gives None if this name can only be a file's."""
        return None

    def beside(self, scenario: SomeScenario, folder: Path) -> SomeScenario:
        """Its file lies in this folder, where any files that it names are looked for."""
        return scenario

    def read_drawing(self, data: bytes, legend: str | None) -> Opened[SomeScenario] | None:
        """Read a map. It gives None if this world takes no maps."""
        return None

    def claims(self, data: bytes, legend: str | None) -> bool:
        """Whether a map has something that only this world has."""
        return False

    def paragraphs(self, scenario: SomeScenario) -> list[list[str]]:
        """The lines of a file that reads back as this scenario."""
        return [[f'world = "{scenario.world_name()}"', *setting_lines(scenario)]]

    def notes(self, scenario: SomeScenario) -> tuple[str, ...]:
        """What the user should be told on opening it."""
        return ()

    def facts(self, opened: Opened[SomeScenario]) -> dict[str, object]:
        """For `check --json`."""
        return dict(to_builtins(opened.scenario))

    def summary(self, opened: Opened[SomeScenario]) -> list[str]:
        """For `check`."""
        return [line for lines in self.paragraphs(opened.scenario) for line in lines]


def sketch(lines: Sequence[str]) -> list[str]:
    """A drawing for `check` or, if that would not fit a terminal, its top left corner."""
    if len(lines) <= SKETCH_LINES and len(lines[0]) <= SKETCH_COLUMNS:
        return ["", *lines, ""]
    return ["Its top left corner:", *(line[:SKETCH_COLUMNS] for line in lines[: SKETCH_LINES // 3]), ""]
