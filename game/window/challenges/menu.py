"""The list of levels. None is locked."""

from math import ceil

from pygame import FRect

from game.challenges.figures import SLOT
from game.challenges.progress import Achieved
from game.window.challenges.page import Page, draw_star
from game.window.ui.layout import GAP
from game.window.ui.widgets import Ui, bound
from sim.words import number_text

COLUMNS, ROWS = 5, 3
HIGHEST = 190


def level_menu(ui: Ui, page: Page, body: FRect) -> None:
    theme, count = ui.theme, len(page.challenges)
    achieved = [page.progress.of(one.key) for one in page.challenges]
    title = ui.text("Challenges", (body.x + 6, body.y + 26), 26, bold=True)
    ui.text("One idea each, in any order", (title.right + 16, body.y + 29), 14, theme.muted)
    total = f"{sum(one.stars for one in achieved)} of {3 * count}"
    left = ui.text(total, (body.right - 6, body.y + 27), 18, anchor="midright", bold=True).left
    draw_star(ui, (left - 20, body.y + 26), 24, True)

    first = page.number - page.number % (COLUMNS * ROWS)
    if count > COLUMNS * ROWS:
        more = (first + COLUMNS * ROWS) % (ceil(count / (COLUMNS * ROWS)) * COLUMNS * ROWS)
        ui.button(FRect(left - 160, body.y + 12, 110, 30), "More levels", bound(page.pick, more))
    width, height = (body.w + GAP) / COLUMNS, min((body.h - 56 + GAP) / ROWS, HIGHEST + GAP)
    for number in range(first, min(first + COLUMNS * ROWS, count)):
        row, column = divmod(number - first, COLUMNS)
        card = FRect(body.x + column * width, body.y + 56 + row * height, width - GAP, height - GAP)
        _card(ui, page, card, number, achieved[number])


def _card(ui: Ui, page: Page, card: FRect, number: int, achieved: Achieved) -> None:
    theme, level = ui.theme, page.challenges[number].level
    hovered = ui.hotspot(level.title, card, bound(page.open_level, number))
    fill = theme.raised if hovered else theme.card
    ui.framed(card, fill, theme.accent if number == page.number else fill, 12, 2)
    room = card.inflate(-32, -28)
    heading = f"{number + 1}  ·  The {level.role}"
    ui.text(heading, (room.x, room.y + 8), 13, theme.accent, bold=True, room=room.w)
    ui.text(level.title, (room.x, room.y + 36), 19, bold=True, room=room.w)
    # The idea could give the answer away, so it waits for the first star.
    known = achieved.stars and level.idea and not SLOT.search(level.idea)  # figures are of one go
    about = level.idea if known else level.brief.partition(". ")[0].rstrip(".") + "."
    with ui.clipped(text := FRect(room.x, room.y + 56, room.w, room.h - 90)):
        ui.paragraph(about, text, 13, theme.text if achieved.stars else theme.muted)
    for star in range(3):
        draw_star(ui, (room.x + 14 + 32 * star, room.bottom - 14), 28, star < achieved.stars)
    best = achieved.best is not None and level.best
    note = f"best {number_text(achieved.best)}" if best else level.world
    ui.text(note, (room.right, room.bottom - 12), 13, theme.text if best else theme.muted, "midright")
