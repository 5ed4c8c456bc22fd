"""Changes to a maze, and their undoing."""

from collections.abc import Sequence

from msgspec.structs import replace

from learners.commands import Alter, Edit
from learners.training.maze.loop import MazeLoop, in_maze_words
from learners.training.run import Run
from sim.cells import Cell, moved, moved_back
from sim.dice import Dice
from sim.errors import InputError
from sim.maze.layout import Content, Maze, MazeScenario
from sim.maze.resizing import cut_off, resized

MazeRun = Run[MazeScenario, MazeLoop]
CONTENT_WORDS: dict[str, str] = {
    "exit": "exit",
    "dead_end": "dead end",
    "floor": "corridor",
    "wall": "wall",
    "start": "start",
}


def maze_loop(run: MazeRun) -> MazeLoop:
    return run.state.entrants[0].loop


def inverse(run: MazeRun, edit: Edit) -> Edit:
    """What takes `edit` back, once it has been issued."""
    scenario, margins = run.state.scenario, edit.margins
    if edit.contents is None:
        return Edit(scenario, None, margins.undone())
    maze = maze_loop(run).world.maze
    after = resized(maze, margins, edit.scenario.maze.start).changed(in_maze_words(edit.contents))
    cells = [moved_back(cell, margins.shift) for cell, _ in edit.contents] + cut_off(maze.grid, margins)
    contents = [(cell, content_of(maze, cell)) for cell in cells if maze.grid.holds(cell)]
    if after.start != moved(maze.start, margins.shift):
        contents.insert(0, (maze.start, "start"))
    # Cells alone cannot bring back a thin wall.
    exact = resized(after, margins.undone(), scenario.maze.start).changed(contents).grid == maze.grid
    return Edit(scenario, tuple(contents) if exact else None, margins.undone())


def alterations(run: MazeRun) -> list[tuple[Alter, Alter]]:
    """Each so far: as it was issued, and with its cells as the maze numbers them now."""
    shift, found = (0, 0), []
    for stamped in reversed(run.commands[: run.state.commands_done]):
        match stamped.command:
            case Edit(margins=margins):
                shift = moved(shift, margins.shift)
            case Alter(contents) as alter:
                found.append((alter, Alter(tuple((moved(cell, shift), what) for cell, what in contents))))
    return found[::-1]


def switch(run: MazeRun, picked: Sequence[Cell]) -> Alter:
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


def as_shown(run: MazeRun) -> MazeScenario:
    """The scenario with the user's switches made part of it, since what is saved should be what they see."""
    scenario = run.state.scenario
    maze = maze_loop(run).world.maze
    cells = [cell for _, alter in alterations(run) for cell, _ in alter.contents]
    contents = [(cell, content_of(maze, cell)) for cell in cells if maze.grid.is_floor(cell)]
    return replace(scenario, maze=scenario.maze.changed(contents))


def content_of(maze: Maze, cell: Cell) -> Content:
    return maze.marks.get(cell) or ("floor" if maze.grid.is_floor(cell) else "wall")
