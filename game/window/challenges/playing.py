"""A level in play: what to do now, the world, the goals, and the plan."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from pygame import FRect

from game.challenges import calls
from game.challenges.attempt import Standing
from game.challenges.figures import filled
from game.challenges.level import Level, Stage
from game.challenges.moves import ChooseOption, PlacePiece
from game.window.challenges.page import Page, draw_star, measures
from game.window.frame import Frame
from game.window.panels.catalogue import panels_of
from game.window.panels.veto import veto_button
from game.window.ui.canvas import Point
from game.window.ui.layout import GAP, cut_bottom, cut_right
from game.window.ui.widgets import Ui, bound
from game.window.ui.words import outcome_noun
from game.window.view import WorldView
from sim.words import counted, number_text
from sprites.theme import DARK, Colour

SIDE = 350
MOST_DOTS = 200
WIDE_OPTION = 14
"""With a label of more letters than this, each option has a row."""


def level_screen(
    ui: Ui, frame: Frame, view: WorldView, page: Page, standing: Standing, body: FRect
) -> object:
    level = page.challenge.level
    stage = level.stages[standing.stage]
    body, side = cut_right(body, SIDE)
    band, body = cut_bottom(body, body.h - 62 - GAP)
    body, strip = cut_bottom(body, 56)
    ui.box(band, ui.theme.card, 10)
    words = _prompt(level, stage, standing)
    lines = min(len(ui.wrapped(words, band.w - 32, 18)), 2)
    ui.paragraph(words, FRect(band.x + 16, band.centery - lines * 12.3, band.w - 32, lines * 24.6), 18)
    # The picture is ahead of a step in motion, and must not tell how it ends.
    known: Standing = frame.known.standing or standing
    _strip(ui, frame, level, stage, known if known.stage == standing.stage else standing, strip)

    goals, side = cut_bottom(side, side.h - 178 - GAP)
    _goals(ui, page, known, goals)
    if stage.planned:
        height = _plan(ui, frame, stage, standing, side)
        side = FRect(side.x, side.y + height + GAP, side.w, side.h - height - GAP)
    rivals = []
    for unplaced in range(len(frame.picture.entrants) - 1, 0, -1):
        side, rival = cut_bottom(side, min(side.h / unplaced - GAP, 260))
        rivals.append(rival)
    panels = [panels_of(view)[name] for name in level.panels][: int((side.h + GAP) // 170)]
    for number, panel in enumerate(panels):
        height = (side.h + GAP) / len(panels)
        with _only_to_look_at(ui):
            panel.draw(ui, frame, FRect(side.x, side.y + number * height, side.w, height - GAP))
    if not panels and side.h > 170:
        ui.paragraph(level.brief, ui.card(side, "The brief"), 15, ui.theme.muted)

    in_view = _stages(ui, frame, view, [body, *rivals])
    if standing.phase == "waiting" and stage.place:
        _spots(ui, frame, view, standing, body)
    if stage.control == "veto" and standing.phase == "running":
        veto_button(ui, frame, body, "Space")
    if banner := _banner(page, stage, standing):
        tag = ui.tag(banner, (body.x + body.w / 4, body.centery + 70), DARK.accent, DARK.on_colour, 17)
        ui.hotspot("banner", tag, bound(frame.do.press, "Enter"))
    return in_view


def _prompt(level: Level, stage: Stage, standing: Standing) -> str:
    if standing.phase == "judging" and level.seeds > 1:
        return f"Trying your plan on {counted(level.seeds - 1, 'more learner')}, to take the mean…"
    made = stage.planned and not stage.control and standing.phase != "waiting"
    return filled(stage.then if made else stage.say, standing.figures) or level.brief


def _banner(page: Page, stage: Stage, standing: Standing) -> str:
    if page.paused:
        return "Paused. P goes on" + ", Space vetoes" * (stage.control == "veto")
    waits = standing.phase == "waiting" and stage.control == "veto" and not stage.planned
    return "Press Space when you are ready" if waits else ""


@contextmanager
def _only_to_look_at(ui: Ui) -> Iterator[None]:
    """Without the sandbox's buttons, or anything else that its mouse can do, such as a rewind."""
    hotspots, ui.bare = len(ui.pointer.hotspots), True
    yield
    del ui.pointer.hotspots[hotspots:]
    ui.bare = False


class _Inset(Ui):
    """A rival's stage is small, and labels would cover it."""

    def tag(
        self,
        text: str,
        centre: Point,
        fill: Colour,
        ink: Colour,
        size: float = 13,
        within: FRect | None = None,
    ) -> FRect:
        return self.tag_rect(text, centre, size, within)


def _stages(ui: Ui, frame: Frame, view: WorldView, rects: list[FRect]) -> object:
    in_view = []
    # In a hurry, a stage leaves out the notes that last one step.
    inset = _Inset(ui.surface, ui.scale, ui.theme, ui.pointer, bare=True), replace(frame, hurrying=True)
    for index, (entrant, rect) in enumerate(zip(frame.picture.entrants, rects, strict=True)):
        with ui.clipped(rect), _only_to_look_at(ui):
            in_view.append(view.draw_stage(*(inset if index else (ui, frame)), rect, index))
            if frame.racing:
                name, within = "Your rival: " * bool(index) + entrant.title, rect.inflate(-16, -16)
                ui.tag(name, rect.topleft, DARK.page, DARK.entrants[index], 13, within)
        ui.round_off(rect)
    return in_view[0]


def _spots(ui: Ui, frame: Frame, view: WorldView, standing: Standing, rect: FRect) -> None:
    lens = view.lens(frame, rect, ui.scale)
    for cell in filter(lens.shows, standing.spots):
        square = lens.square(cell, lens.cell)
        hovered = ui.hotspot(f"cell {cell}", square, bound(frame.do.ask, calls.make, PlacePiece(cell)))
        if cell in standing.placed:
            ui.sprite("watched", square.center, square.w * 1.1, DARK.warn)
        elif hovered:
            ui.box(square, DARK.accent, square.w * 0.15, 0.6)
        elif len(standing.spots) <= 16:
            ui.ring(square.center, square.w * 0.48, DARK.accent, 2.5)


def _strip(ui: Ui, frame: Frame, level: Level, stage: Stage, standing: Standing, rect: FRect) -> None:
    """A dot for each of the stage's episodes or, in a level that goes on until it is lost, for all."""
    theme, outcomes = ui.theme, frame.picture.task.outcomes
    endless = level.lives is not None and level.stages[-1].episodes > MOST_DOTS
    episodes = standing.counted if endless and stage.counts else standing.episodes
    kinds = Counter(outcomes[one.outcome].kind for one in episodes)
    kinds |= Counter("failure" for one in episodes for _ in range(one.failures))
    endings = ["failure" if one.failures else outcomes[one.outcome].kind for one in episodes]
    colours = {"success": theme.good, "failure": theme.bad, "timeout": theme.warn}
    ui.box(rect, theme.card, 10)
    noun, number = (
        frame.picture.episode_noun.one.capitalize(),
        len(endings) + (standing.phase in ("waiting", "running")),
    )
    count = f"{noun} {number:,}" + f" of {stage.episodes:,}" * (not endless)
    ui.text(count, (rect.x + 16, rect.y + 18), 14, bold=True)
    counts = [counted(times, *outcome_noun(frame.picture, kind)) for kind, times in kinds.items()]
    ui.text("  ·  ".join(counts), (rect.x + 16, rect.y + 39), 12.5, theme.muted, room=250)
    room = FRect(rect.x + 276, rect.y + 8, rect.w - 292, rect.h - 16)
    if level.lives and standing.lives is not None:
        for life in range(min(level.lives, 10)):
            colour = theme.warn if life < standing.lives else theme.hover
            ui.sprite("shield", (room.right - 14 - 32 * life, room.centery), 28, colour)
        room.w -= 32 * min(level.lives, 10) + 10
    dots = min(len(endings) + 1 if endless else stage.episodes, MOST_DOTS)
    rows = 1 if dots <= 40 else 2 if dots <= 100 else 4
    columns = -(-dots // rows)
    pitch = min(room.w / columns, room.h / rows, 34)
    shown = endings[-dots:]
    for dot in range(dots):
        row, column = divmod(dot, columns)
        centre = room.x + (column + 0.5) * pitch, room.centery + (row - (rows - 1) / 2) * pitch
        ui.disc(centre, pitch * 0.36, colours[shown[dot]] if dot < len(shown) else theme.raised)


def _goals(ui: Ui, page: Page, standing: Standing, rect: FRect) -> None:
    challenge, level = page.challenge, page.challenge.level
    best = f"your best: {number_text(page.best_before)}" if page.best_before is not None else ""
    role = f"mean of {level.seeds} learners" if level.seeds > 1 else f"you are the {level.role}"
    room = ui.card(rect, level.title, best or role)
    earned = page.progress.of(challenge.key).stars
    for number, star in enumerate(level.stars):
        y = room.y + 22 + number * 43
        draw_star(ui, (room.x + 13, y), 24, number < earned)
        ui.text(star.say, (room.x + 36, y - 9), 14.5, room=room.w - 36)
        so_far = measures(star, standing.figures) if standing.figures["episodes"] else "not counted yet"
        if level.seeds > 1 and standing.figures["episodes"] and standing.phase != "over":
            so_far += ", for this one learner"
        ui.text(so_far, (room.x + 36, y + 10), 12, ui.theme.muted, room=room.w - 36)


def _plan(ui: Ui, frame: Frame, stage: Stage, standing: Standing, side: FRect) -> float:
    """Gives its height."""
    theme, waiting, left = ui.theme, standing.phase == "waiting", standing.changes_left
    tall = [len(stage.choices) < 3 and max(map(len, one.options)) > WIDE_OPTION for one in stage.choices]
    rows = [len(one.options) if own else 1 for one, own in zip(stage.choices, tall, strict=True)]
    pitch = min((side.h - 96 - 24 * len(rows)) / max(sum(rows), 1), 34)
    height = 48 + sum(24 + pitch * count for count in rows) + 48 * waiting
    note = "" if left is None else f"{left} of {counted(stage.changes or 0, 'change')} left"
    room = ui.card(FRect(side.topleft, (side.w, height if waiting or rows else 38)), "Your plan", note)
    y = room.y
    for choice, count in zip(stage.choices, rows, strict=True):
        title = ui.text(choice.title, (room.x, y + 10), 13, room=room.w)
        ui.text(choice.about, (title.right + 8, y + 10.5), 12, theme.muted, room=room.right - title.right - 8)
        across = len(choice.options) // count
        width = (room.w + 4) / across
        for index, option in enumerate(choice.options):
            row, column = divmod(index, across)
            place = FRect(room.x + column * width, y + 24 + row * pitch, width - 4, pitch - 4)
            choose = bound(frame.do.ask, calls.make, ChooseOption(choice.title, option))
            colour = theme.accent if option == choice.at_first else theme.warn
            lit = colour if option == standing.chosen[choice.title] else None
            ui.button(place, option, choose if waiting else None, lit=lit)
        y += 24 + pitch * count
    if waiting:
        place = FRect(room.x, room.bottom - 38, room.w, 36)
        ui.button(place, "Go (Enter)", bound(frame.do.press, "Enter"), lit=theme.good)
    return height if waiting or rows else 38
