"""The mouse in the maze: pan and zoom, and picking ends and junctions to change."""

from pygame import FRect

from game.session.calls import interventions
from game.session.maze.picture import MazeScene
from game.session.maze.presenter import MazePicture
from game.window.board.camera import Lens
from game.window.board.mouse import panning
from game.window.maze.look import Look, MazeFrame
from game.window.ui.canvas import Point
from game.window.ui.widgets import Ui, bound
from learners.commands import Alter
from sim.cells import Cell, moved_back
from sim.maze.layout import Content, Maze

PICKABLE = ("exit", "dead_end", "junction")


def is_pickable(picture: MazePicture, cell: Cell) -> bool:
    return picture.overview.seen is None and picture.entrants[0].scene.maze.kind(cell) in PICKABLE


def switch(frame: MazeFrame, look: Look) -> None:
    frame.do.ask(interventions.switch, look.picked)
    look.picked = []
    frame.do.show_latest()


def pick_and_pan(ui: Ui, frame: MazeFrame, look: Look, lens: Lens, scene: MazeScene) -> None:
    camera, maze = look.camera, scene.maze
    picking = frame.picture.overview.seen is None  # a player must not find exits by pointing

    def clicked(point: Point) -> None:
        cell = _near(lens, maze, point) if picking else None
        _pick(look, maze, cell)
        if cell and maze.kind(cell) == "junction":
            look.watched = moved_back(cell, scene.origin)

    spot = panning("maze", camera, lens)
    spot.click = clicked
    if ui.pointer.add(spot) and picking and (cell := _near(lens, maze, ui.pointer.at)):
        ui.sprite("watched", lens.centre(cell), max(lens.cell * 1.1, 20), ui.theme.accent, alpha=0.7)
    for cell in look.picked:
        ui.sprite("watched", lens.centre(cell), max(lens.cell * 1.2, 22), ui.theme.warn)


def change_bar(ui: Ui, frame: MazeFrame, look: Look, rect: FRect, maze: Maze) -> None:
    """What can be done with the picked cells."""
    picked = look.picked
    if not picked:
        return
    cell, kind = picked[-1], maze.kind(picked[-1])

    def make(content: Content) -> None:
        frame.do.ask(interventions.issue, Alter(((cell, content),)))
        look.picked = []
        frame.do.show_latest()

    offers = []
    if kind != "junction":
        partner = "a dead end" if kind == "exit" else "the exit"
        offers.append(
            (
                "Switch these two (X)" if len(picked) == 2 else f"Switch with {partner} (X)",
                bound(switch, frame, look),
            )
        )
    if len(picked) == 1:
        offers += [("Make it an exit", bound(make, "exit"))] * (kind != "exit")
        offers += [("Make it a dead end", bound(make, "dead_end"))] * (kind != "dead_end")
        offers += [("Open it up again", bound(make, "floor"))] * (
            cell in maze.marks and len(maze.grid.ways(cell)) > 1
        )
    bar = FRect(0, rect.y + 4, sum(ui.button_width(text) + 6 for text, _ in offers) + 6, 38)
    bar = bar.move_to(right=rect.right - 6).clamp(ui.area)
    ui.framed(bar, ui.theme.card, ui.theme.warn, 10)
    x = bar.x + 6
    for text, action in offers:
        lit = ui.theme.warn if text.startswith("Switch") else None
        x = ui.button(FRect(x, bar.y + 5, ui.button_width(text), 28), text, action, lit=lit).right + 6


def _near(lens: Lens, maze: Maze, point: Point) -> Cell | None:
    """The end or junction under the pointer or, where cells are small, beside it."""
    column, row = lens.cell_at(point)
    offsets = (0, -1, 1) if lens.cell < 20 else (0,)
    cells = sorted(
        ((column + x, row + y) for x in offsets for y in offsets),
        key=lambda c: abs(c[0] - column) + abs(c[1] - row),
    )
    return next((cell for cell in cells if maze.kind(cell) in PICKABLE), None)


def _pick(look: Look, maze: Maze, cell: Cell | None) -> None:
    """One cell at a time, or an exit and a dead end together."""
    picked = look.picked
    if cell is None or cell in picked:
        look.picked = [other for other in picked if cell and other != cell]
    else:
        partners = [other for other in picked if {maze.kind(other), maze.kind(cell)} == {"exit", "dead_end"}]
        look.picked = [*partners, cell]
