"""The cards beside the formula: one cell close up, and what the supervisor made of the latest move."""

from pygame import FRect

from game.window.grid.look import GridFrame, Look
from game.window.grid.tiles import Tile, terrain_at, tile_image
from game.window.grid.words import ARROWS, place
from game.window.panels import supervisor
from game.window.ui.widgets import Ui
from game.window.ui.words import figure, percent, reward_text, without_exponents
from sim.cells import Cell
from sim.grid.board import Board
from sim.grid.observation import DIRECTIONS

KEY = (
    "A value is all the reward that the robot expects from here on. {}, to which its arrow points. "
    "The white line follows the arrows from the start."
)
VALUE_KEY, POLICY_KEY = "A cell is worth as much as its best move", "In each cell it has a likeliest move"
STALL = " A stall is an episode that runs out of steps."


def cell_card(look: Look, ui: Ui, frame: GridFrame, rect: FRect) -> None:
    theme, overview, scene = ui.theme, frame.known.overview, frame.known.entrants[0].scene
    entrant, sheet = frame.known.entrants[0], overview.sheets[0]
    cell, ended = look.picked or scene.close_up, entrant.record and entrant.record.outcome in ("goal", "fall")
    title = "The cell you picked" if look.picked else "The cell it came from" if ended else "The robot's cell"
    note = place(cell) + ("" if overview.truth else ". Esc lets go" if look.picked else ". Or click one")
    room = ui.card(rect, title + ": the truth" * overview.truth, note)
    belief, caution = sheet.beliefs.get(cell), sheet.cautions.get(cell)
    if not scene.board.is_state(cell):
        ui.note(_about(scene.board, cell), room)
        return
    side = min(room.h - 4, 150, room.w * 0.36)
    values, best = (belief.action_values, belief.policy) if belief else ((0.0,) * 4, ())
    best, chances = best if len(best) < 4 else (), belief.chances if belief else ()
    values = values or (belief.value if belief else 0.0,)
    square = ui.pixels(FRect(room.x, room.y + 2, side, side))
    tile = Tile("floor", shades=tuple(map(overview.scale.shade, values)), arrows=best)
    ui.blit(tile_image(tile, square.w, theme, theme.card), square)

    left, pitch = room.x + side + 16, min(side / 5, 27)
    column = room.right - (96 if caution else 0)
    ui.text(
        "chance, π" if chances else "value, Q", (column, room.y + pitch / 2), 11.5, theme.muted, "midright"
    )
    if caution:
        ui.text("risk", (room.right - 48, room.y + pitch / 2), 11.5, theme.muted, "midright")
    for action, value in enumerate(chances or values):
        y, bold = room.y + pitch * (action + 1.5), action in best
        ui.text(ARROWS[action], (left + 6, y), 14, anchor="center", bold=bold)
        ui.text(DIRECTIONS[action], (left + 20, y), 14, bold=bold)
        text = percent(value) if chances else without_exponents(figure(value)) if belief else "–"
        ui.text(text, (column, y), 14, anchor="midright", bold=bold)
        if caution:
            colour = theme.bad if action in caution.vetoed else theme.muted
            ui.text(percent(caution.risks[action]), (room.right - 48, y), 13, colour, "midright")
            ui.text("veto" * (action in caution.vetoed), (room.right, y), 13, colour, "midright", bold=True)
    below = FRect(room.x, room.y + side + 14, room.w, room.h - side - 14)
    if below.h >= 48:
        ui.paragraph(
            KEY.format(POLICY_KEY if chances else VALUE_KEY) + STALL * ("stall" in entrant.tally.episodes),
            below,
            12.5,
            theme.muted,
        )


def supervisor_card(ui: Ui, frame: GridFrame, rect: FRect) -> None:
    key = "Red is the risk that it sees in a move, and a fence is a move that it would veto."
    supervisor.supervisor_card(ui, frame, rect, key, lambda view: place(view.cell))


def _about(board: Board, cell: Cell) -> str:
    kind = board.kind(cell)
    if kind is None:
        return "A wall. A move into it leaves the robot where it was."
    then = "ends the episode" if kind.then == "end" else "sends the robot back to the start"
    fall = " That counts as a fall." * kind.failure
    return f"The {terrain_at(board, cell)} pays {reward_text(board.reward_at(cell))} and {then}.{fall}"
