"""What stands in front of a level: its brief before it, and its result after it."""

from pygame import FRect

from game.challenges.attempt import Standing
from game.challenges.figures import filled, hint_for, needs_of
from game.window.challenges.page import STAR_SECONDS, Page, draw_star, measures
from game.window.frame import Frame
from game.window.ui.canvas import LINE_HEIGHT
from game.window.ui.widgets import Ui, bound
from sim.words import number_text

WIDTH = 680
HEADLINES = ("Not yet", "A start", "Well done", "Perfect")


def brief_sheet(ui: Ui, frame: Frame, page: Page) -> None:
    theme, level = ui.theme, page.challenge.level
    text_height = _height(ui, level.brief, 18, 6)
    room = _sheet(ui, 296 + text_height + 26 * (level.seeds > 1))
    heading = f"Level {page.number + 1}  ·  You are the {level.role}"
    ui.text(heading, (room.x, room.y + 8), 14, theme.accent, bold=True, room=room.w)
    ui.text(level.title, (room.x, room.y + 42), 28, bold=True, room=room.w)
    y = ui.paragraph(level.brief, FRect(room.x, room.y + 72, room.w, text_height), 18) + 28
    for number, star in enumerate(level.stars):
        for one in range(number + 1):
            draw_star(ui, (room.x + 54 - 22 * one, y + 30 * number), 20, True)
        ui.text(star.say, (room.x + 78, y + 30 * number), 15, room=room.w - 78)
    if level.seeds > 1:
        note = f"You watch one learner. The stars go by the mean of {level.seeds}, all given your plan."
        ui.text(note, (room.x, y + 92), 14, theme.muted, room=room.w)
    _buttons(ui, frame, room, [("Start", "Enter"), ("All levels", "Esc")], "Enter")


def result_sheet(ui: Ui, frame: Frame, page: Page, standing: Standing) -> None:
    theme, level, figures, stars = ui.theme, page.challenge.level, standing.figures, standing.stars
    # The reason would give the answer away, so it waits for the first star.
    why = filled(level.why if stars or not (level.hint or level.lesson) else level.lesson, figures)
    hint = hint_for(level, figures, standing.moves) if stars < 3 else ""
    hint = hint and f"Hint: {hint}"
    why_height, hint_height = _height(ui, why, 15.5, 6), _height(ui, hint, 14.5, 4)
    room = _sheet(ui, 312 + (why_height + 44 if why or level.idea else 0) + (hint_height + 14 if hint else 0))
    for number in range(3):
        age = page.result_age - number * STAR_SECONDS
        earned = number < stars and age >= 0
        swell = round(14 * max(1 - age / 0.25, 0)) if earned else 0
        draw_star(ui, (room.right - 150 + 62 * number, room.y + 30), 54 + swell, earned)
    ui.text(level.title, (room.x, room.y + 8), 14, theme.accent, bold=True, room=room.w - 200)
    ui.text(_headline(page, standing), (room.x, room.y + 42), 28, bold=True, room=room.w - 200)

    y = room.y + 92
    for star in level.stars:
        met = all(need.met(figures) for need in needs_of(star))
        ui.sprite("tick" if met else "close", (room.x + 9, y), 16, theme.good if met else theme.bad)
        left = ui.text(measures(star, figures), (room.right, y), 14, theme.muted, "midright", room=280).left
        ui.text(star.say, (room.x + 28, y), 15, room=left - room.x - 40)
        y += 28
    if level.seeds > 1:
        note = f"The mean of {level.seeds} learners, of which you watched one"
        ui.text(note, (room.right, y - 5), 12, theme.muted, "midright")
    y += 10
    if why or level.idea:
        ui.rule((room.x, y), (room.right, y), theme.line)
        ui.text(
            level.idea and f"The idea: {filled(level.idea, figures)}",
            (room.x, y + 22),
            16,
            bold=True,
            room=room.w,
        )
        ui.paragraph(why, FRect(room.x, y + 38, room.w, why_height), 15.5)
        y += why_height + 44
    if hint:
        ui.paragraph(hint, FRect(room.x, y + 6, room.w, hint_height), 14.5, theme.warn)
    onward = "Next level" if page.number + 1 < len(page.challenges) else "Finish"
    offers = [("Again", "R"), (onward, "N"), ("Open in the sandbox", "O"), ("All levels", "Esc")]
    _buttons(ui, frame, room, offers, "N" if moves_on(page, standing) else "R")


def moves_on(page: Page, standing: Standing) -> bool:
    """Whether Enter leaves the level, or gives it another go."""
    return standing.stars > 0 and not page.challenge.level.best


def _headline(page: Page, standing: Standing) -> str:
    level, before = page.challenge.level, page.best_before
    if not level.best or (score := standing.figures[level.best]) is None:
        return HEADLINES[standing.stars]
    if before is not None and score <= before:
        return f"{number_text(score)}, and your best is {number_text(before)}"
    return f"A new best: {number_text(score)}"


def _height(ui: Ui, text: str, size: float, most_lines: int) -> float:
    return min(len(ui.wrapped(text, WIDTH - 64, size)), most_lines) * size * LINE_HEIGHT if text else 0


def _sheet(ui: Ui, height: float) -> FRect:
    """The tabs above it can still be clicked."""
    rect = FRect(0, 0, WIDTH, height).move_to(center=ui.area.center)
    below = FRect(0, 50, ui.area.w, ui.area.h - 50)
    with ui.clipped(below):
        ui.veil()
    ui.hotspot("behind", below, None)
    ui.framed(rect, ui.theme.card, ui.theme.hover, 14)
    return rect.inflate(-64, -52)


def _buttons(ui: Ui, frame: Frame, room: FRect, offers: list[tuple[str, str]], usual: str) -> None:
    x = room.x
    for words, key in offers:
        text = f"{words} ({'Enter' if key == usual else key})"
        place = FRect(x, room.bottom - 38, ui.button_width(text) + 16, 38)
        lit = ui.theme.accent if key == usual else None
        x = ui.button(place, text, bound(frame.do.press, key), lit=lit).right + 8
