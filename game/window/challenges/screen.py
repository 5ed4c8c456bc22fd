"""One frame of the challenges."""

from pygame import FRect

from game.window.challenges.menu import level_menu
from game.window.challenges.page import Page
from game.window.challenges.playing import level_screen
from game.window.challenges.sheets import brief_sheet, result_sheet
from game.window.frame import Frame
from game.window.panels.bars import draw_hints, tab_bar
from game.window.ui.layout import GAP
from game.window.ui.widgets import Ui
from game.window.view import WorldView


def challenge_screen(page: Page, view: WorldView, ui: Ui, frame: Frame) -> object:
    """Gives what the first stage had in view."""
    body, standing, in_view = FRect(GAP, 50, ui.area.w - 2 * GAP, ui.area.h - 86), page.standing, None
    tab_bar(ui, frame, FRect(GAP, 0, body.w, 50))
    if not frame.messages:
        draw_hints(ui, frame, FRect(GAP, body.bottom + 2, body.w, 32), _hints(frame, page))
    if not page.playing:
        level_menu(ui, page, body)
    elif standing:
        in_view = level_screen(ui, frame, view, page, standing, body)
    else:
        ui.note("The learner is practising…", body)
    if page.playing and page.briefing:
        brief_sheet(ui, frame, page)
    elif page.playing and standing and standing.phase == "over":
        result_sheet(ui, frame, page, standing)
    return in_view


def _hints(frame: Frame, page: Page) -> list[tuple[str, str]]:
    if not page.playing:
        return [("← ↑ → ↓", "pick"), ("Enter", "play"), ("Esc", "sandbox"), ("M", "sound")]
    own: list[tuple[str, str]] = []
    if standing := page.standing:
        stage = page.challenge.level.stages[standing.stage]
        if standing.phase == "over":
            own = []
        elif standing.phase == "waiting" and stage.planned:
            own = [("Enter", "go")]
        elif stage.control == "drive":
            own = [*frame.terms.steering, ("P", "pause")]
        elif stage.control == "veto":
            own = [("Space or B", "veto the next move; hold to go on vetoing"), ("P", "pause")]
        else:
            own = [("F", "skip ahead"), ("P", "pause")]
    return [*own, ("R", "start again"), ("Esc", "all levels"), ("M", "sound")]
