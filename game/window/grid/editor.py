"""The grid's editor: paint cells, rewards, wind and ice, and set the rules. A stroke is one edit."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from pygame import FRect

from game.session.grid import calls
from game.window.board.camera import Lens
from game.window.board.mouse import cells_between, panning
from game.window.grid.look import GridEditor, GridFrame, Look
from game.window.grid.tiles import Tile, tile_image
from game.window.ui.canvas import Point
from game.window.ui.widgets import Ui, bound
from game.window.ui.words import exact, percent, reward_text
from sim.cells import Cell
from sim.grid.board import FLOOR, KINDS, MAX_SIDE, START, WALL, Board, Kind


class Tool(NamedTuple):
    tile: Tile
    about: str
    letter: str = ""
    """That it paints, or whose meaning it starts from."""
    amount: str = ""
    """The name of the number that it takes."""


TOOLS = {
    "floor": Tool(Tile("floor"), "Plain ground, which also rubs out.", FLOOR),
    "wall": Tool(Tile("wall"), "A move into it goes nowhere.", WALL),
    "start": Tool(Tile("floor"), "Where every episode begins.", START),
    "goal": Tool(Tile("goal"), "Ends the episode.", "G", "Pays"),
    "cliff": Tool(Tile("cliff", edge=True), "A fall, and back to the start.", "C", "Pays"),
    "water": Tool(Tile("water"), "A fall, which ends the episode.", "H", "Pays"),
    "reward": Tool(Tile("coin"), "Pays on every visit. Too much, and the robot stays for it.", "", "Pays"),
    "ice": Tool(Tile("floor", icy=True), "A move from it may veer to either side.", "I", "Slips"),
    "wind": Tool(Tile("floor"), "Blows a whole column upward. 0 calms it.", "", "Strength"),
    "pan": Tool(Tile("floor"), "Drag to move the view. The wheel zooms."),
}
ICONS = {"start": "robot", "wind": "wind", "pan": "target"}
REWARDS = (
    -100,
    -50,
    -20,
    -10,
    -5,
    -2,
    -1,
    -0.5,
    -0.1,
    -0.04,
    -0.01,
    0,
    0.01,
    0.1,
    0.5,
    1,
    2,
    5,
    10,
    20,
    50,
    100,
)
SLIPS = (0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 2 / 3, 0.8, 1)
GAMMAS = (0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 1)
WINDS = (-3, -2, -1, 0, 1, 2, 3)
SIDES = (*range(1, 21), 25, 30, 40, 50, 75, 100, 150, 200, MAX_SIDE)
ROW = 31


def brush(ui: Ui, frame: GridFrame, look: Look, editor: GridEditor, lens: Lens, board: Board) -> None:
    spot, tool = panning("grid", look.camera, lens), editor.tool
    if tool == "pan":
        ui.pointer.add(spot)
        return

    def extend(before: Point, now: Point) -> None:
        cells = list(filter(board.holds, cells_between(lens.cell_at(before), lens.cell_at(now))))
        stroke = list(dict.fromkeys(editor.stroke + cells))
        editor.stroke = (cells or stroke)[-1:] if tool == "start" else stroke

    def finish() -> None:
        cells, editor.stroke = editor.stroke, []
        if cells and tool == "wind":
            frame.do.ask(calls.blow, [column for column, _ in cells], round(_amount(editor, board)))
        elif cells:
            frame.do.ask(calls.paint, cells, _paint(editor, board))

    spot.press, spot.drag, spot.release = lambda at: extend(at, at), extend, finish
    hovered: list[Cell] = [lens.cell_at(ui.pointer.at)] if ui.pointer.add(spot) else []
    for cell in filter(board.holds, editor.stroke or hovered):
        place, bounds = lens.square(cell, lens.cell), lens.bounds(board)
        if tool == "wind":
            place = FRect(place.x, bounds.y, place.w, bounds.h).clip(lens.rect)
        ui.box(place, ui.theme.accent, lens.cell * 0.12, 0.3 if tool == "wind" else 0.55)


def grid_editor(ui: Ui, frame: GridFrame, editor: GridEditor, room: FRect) -> None:
    theme, board, pitch = ui.theme, frame.picture.scenario.board, (room.w + 6) / 5
    ui.text("Pick, then click or drag on the grid.", (room.x, room.y + 6), 12.5, theme.muted)
    for number, name in enumerate(TOOLS):
        _tool_button(
            ui,
            editor,
            name,
            FRect(room.x + number % 5 * pitch, room.y + 22 + number // 5 * 76, pitch - 6, 70),
        )
    tool, y = TOOLS[editor.tool], room.y + 188
    ui.text(tool.about, (room.x, y), 12.5, theme.muted)

    def row(
        name: str, now: float, steps: Sequence[float], shown: str, choose: Callable[[float], object]
    ) -> None:
        nonlocal y
        y += ROW
        lower, higher = [one for one in steps if one < now - 1e-3], [one for one in steps if one > now + 1e-3]
        less, more = (bound(choose, ones[end]) if ones else None for ones, end in ((lower, -1), (higher, 0)))
        ui.text(name, (room.x, y), 13)
        ui.stepper(name, FRect(room.right - 130, y - 13, 130, 26), shown, less, more)

    if tool.amount:
        amount = _amount(editor, board)
        steps, shown = {"Slips": (SLIPS, percent), "Strength": (WINDS, exact)}.get(
            tool.amount, (REWARDS, reward_text)
        )
        row(tool.amount, amount, steps, shown(amount), partial(editor.amounts.__setitem__, editor.tool))
    y = room.y + 260
    ui.rule((room.x, y - 18), (room.right, y - 18), theme.line)
    ui.text("The whole grid", (room.x, y), 13, bold=True)
    ask = frame.do.ask

    def set_rule(name: str, value: float) -> None:
        ask(calls.set_rule, name, value)

    row(
        "A plain step pays",
        board.step,
        REWARDS,
        reward_text(board.step),
        partial(set_rule, "step"),
    )
    row("Any move slips", board.slip, SLIPS, percent(board.slip), partial(set_rule, "slip"))
    row("Discount, γ", board.gamma, GAMMAS, exact(board.gamma), partial(set_rule, "gamma"))
    row("Columns", board.width, SIDES, str(board.width), lambda to: ask(calls.resize, round(to), None))
    row("Rows", board.height, SIDES, str(board.height), lambda to: ask(calls.resize, None, round(to)))
    tip = "Leave only the start and the goals"
    ui.button(FRect(room.x, y + 24, 110, 28), "Clear the grid", bound(ask, calls.clear), tip=tip)


def _tool_button(ui: Ui, editor: GridEditor, name: str, rect: FRect) -> None:
    theme, chosen = ui.theme, editor.tool == name
    hovered = ui.hotspot(name, rect, bound(setattr, editor, "tool", name))
    fill = theme.accent if chosen else theme.hover if hovered else theme.raised
    ui.box(rect, fill, 8)
    icon = FRect(0, rect.y + 7, 40, 40).move_to(centerx=rect.centerx)
    ui.blit(tile_image(TOOLS[name].tile, ui.px(icon.w), theme, fill), ui.pixels(icon))
    if name in ICONS:
        ui.sprite(ICONS[name], icon.center, 26, theme.accent if name == "start" else theme.text)
    ui.text(name, (rect.centerx, rect.bottom - 12), 12, theme.on_colour if chosen else theme.text, "center")


def _kind(tool: str, board: Board) -> Kind:
    """The grid's own meaning of the tool's letter, if it is still that sort of cell."""
    letter = TOOLS[tool].letter
    usual, own = KINDS.get(letter, Kind(1.0)), board.kinds.get(letter)
    return own if own and (own.then, own.failure) == (usual.then, usual.failure) else usual


def _amount(editor: GridEditor, board: Board) -> float:
    return editor.amounts.get(editor.tool, _usual_amount(editor.tool, board))


def _usual_amount(tool: str, board: Board) -> float:
    """One that leaves the goal worth reaching."""
    kind = _kind(tool, board)
    reward = board.step if kind.reward is None else kind.reward
    if tool == "reward":
        return board.step / 2 if board.step < 0 else board.step + 0.01
    if tool == "water" and not any(TOOLS[tool].letter in row for row in board.rows):
        return min(reward, 100 * board.step)  # or drowning would be the cheapest way to stop paying for steps
    return {"ice": kind.slip or 0, "wind": 1}.get(tool, reward)


def _paint(editor: GridEditor, board: Board) -> str | Kind:
    tool = TOOLS[editor.tool]
    if not tool.amount:
        return tool.letter
    field = "slip" if editor.tool == "ice" else "reward"
    return replace(_kind(editor.tool, board), **{field: float(_amount(editor, board))})
