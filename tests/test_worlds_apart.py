"""The import contract that follows from the table of worlds, and so cannot stand in `pyproject.toml`."""

import grimp

from learners.training.worlds import TASKS

MAY_NAME_ANY_WORLD = (
    "learners.training.migrations",
    "game.reports.reproduction",
    "game.cli.reproduce",
    "sim.grid.drawings",  # a maze file opens as a grid too
)


def world_of(module):
    parts = module.removeprefix("game.gym").split(".")  # that is our worlds as environments, and not the gym
    return next((part for part in parts if part in TASKS), None)


def test_only_its_own_code_and_the_tables_import_a_world():
    graph = grimp.build_graph("game", "learners", "sim", "sprites", cache_dir=None)
    imports = [
        (one, other) for one in graph.modules for other in graph.find_modules_directly_imported_by(one)
    ]
    assert {world_of(imported) for _, imported in imports} == {None, *TASKS}
    assert not [
        (importer, imported)
        for importer, imported in imports
        if world_of(imported) not in (None, world_of(importer))
        and not (importer.endswith(".worlds") or importer.startswith(MAY_NAME_ANY_WORLD))
    ]
