"""Edits to a scenario, and their undoing."""

from collections.abc import Sequence

from msgspec.structs import replace

from learners.commands import Alter, Edit
from learners.training.maze import MazeLoop
from learners.training.run import Run
from sim.dice import Dice
from sim.errors import InputError
from sim.maze.layout import Content, Maze, MazeScenario
from sim.maze.observation import Cell
from sim.scenarios import Scenario

UNDOS_KEPT = 200


class Edits:
    """Stacks of the edits that would take each change back, and bring it back again."""

    def __init__(self) -> None:
        self.undo: list[Edit] = []
        self.redo: list[Edit] = []


def maze_loop(run: Run) -> MazeLoop:
    loop = run.state.entrants[0].loop
    if not isinstance(loop, MazeLoop):
        raise InputError("Only a maze has cells to change.")
    return loop


def maze_scenario(run: Run) -> MazeScenario:
    if not isinstance(run.state.scenario, MazeScenario):
        raise InputError("Only a maze has cells to change.")
    return run.state.scenario


def inverse(run: Run, edit: Edit) -> Edit:
    """What takes `edit` back, once it has been issued."""
    scenario = run.state.scenario
    if edit.contents is None or not isinstance(scenario, MazeScenario):
        return Edit(scenario)
    maze = maze_loop(run).world.maze
    contents = [(cell, content_of(maze, cell)) for cell, _ in edit.contents]
    if any(content == "start" for _, content in edit.contents):
        contents.insert(0, (maze.start, "start"))
    # Cells alone cannot bring back a thin wall.
    exact = maze.changed(edit.contents).changed(contents).grid == maze.grid
    return Edit(scenario, tuple(contents) if exact else None)


def switch(run: Run, picked: Sequence[Cell]) -> Alter:
    """Switch the picked ends, or else the exit that the robot favours and a dead end from the seed."""
    loop = maze_loop(run)
    maze = loop.world.maze
    exits = [cell for cell in picked if maze.kind(cell) == "exit"] or maze.exits
    dead_ends = [cell for cell in picked if maze.kind(cell) == "dead_end"] or maze.dead_ends
    if not exits or not dead_ends:
        lacking = "dead end within reach" if exits else "exit"
        raise InputError(f"This maze has no {lacking} to switch. Click a junction to make one, or press E.")

    def favour(cell: Cell) -> tuple[int, float]:
        moves = maze.distances.to(cell)
        return loop.recent_exits.count(cell), -(float("inf") if moves is None else moves)

    dead_end = Dice.seeded("switch", run.seed, run.state.commands_done).pick(dead_ends)
    return Alter(((max(exits, key=favour), "dead_end"), (dead_end, "exit")))


def as_shown(run: Run) -> Scenario:
    """The scenario with the user's switches made part of it, since what is saved should be what they see."""
    scenario = run.state.scenario
    if not isinstance(scenario, MazeScenario):
        return scenario
    maze, done = maze_loop(run).world.maze, run.commands[: run.state.commands_done]
    cells = [cell for one in done if isinstance(one.command, Alter) for cell, _ in one.command.contents]
    contents = [(cell, content_of(maze, cell)) for cell in cells if maze.grid.is_floor(cell)]
    return replace(scenario, maze=scenario.maze.changed(contents))


def content_of(maze: Maze, cell: Cell) -> Content:
    return maze.marks.get(cell) or ("floor" if maze.grid.is_floor(cell) else "wall")
