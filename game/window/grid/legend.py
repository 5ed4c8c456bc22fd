"""The strip under a lone robot's grid: what the colours mean, and a button for each layer."""

from collections.abc import Set

from pygame import FRect

from game.session.grid.picture import SHADES, UNKNOWN
from game.window.grid.colours import palette, scenery
from game.window.grid.look import GridFrame
from game.window.ui.widgets import Ui, bound
from game.window.ui.words import exact

LEGEND_HEIGHT = 36
BAR_WIDTH = 128


def draw_legend(ui: Ui, frame: GridFrame, layers: Set[str], rect: FRect) -> None:
    theme, overview, y = ui.theme, frame.known.overview, rect.centery - 2
    ui.fill(rect, scenery(theme).sky)
    x, right, sheet = rect.x + 14, rect.right - 10, overview.sheets[0]
    if "unpainted" not in layers and (sheet.beliefs or any(sheet.shades)):
        thing, symbol = ("move", "Q") if "moves" in layers else ("cell", "V")
        name = f"True value, {symbol}*" if overview.truth else f"A {thing}'s value, {symbol}"
        x = ui.text(name, (x, y), 12.5, bold=True).right + 12
        x = ui.text(exact(overview.scale.low), (x, y), 12, theme.muted).right + 6
        pitch = BAR_WIDTH / len(SHADES)
        for number, shade in enumerate(SHADES):
            ui.fill(FRect(x + number * pitch, y - 5, pitch, 10), palette(theme)[shade])
        x = ui.text(exact(overview.scale.high), (x + BAR_WIDTH + 6, y), 12, theme.muted).right + 14
        ui.box(FRect(x, y - 6, 12, 12), palette(theme)[UNKNOWN], 3)
        x = ui.text("still 0", (x + 17, y), 12, theme.muted).right + 10
    buttons = [("Four moves", "Q", "moves" in layers), ("True values", "O", "truth" in layers)]
    if len(frame.picture.entrants[0].parts) > 1:
        buttons.append(("Risk", "W", "unfenced" not in layers))
    if frame.bare or frame.tour or x + sum(ui.button_width(text) + 4 for text, *_ in buttons) > right:
        return
    for text, key, on in reversed(buttons):
        place = FRect(0, y - 12, ui.button_width(text), 24).move_to(right=right)
        tip = f"{frame.keys[key].about} ({key})"
        right = (
            ui.button(place, text, bound(frame.do.press, key), lit=theme.accent if on else None, tip=tip).left
            - 4
        )
