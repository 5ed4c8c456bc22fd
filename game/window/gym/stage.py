"""The environment's own picture, and gauges of the numbers that the learner sees."""

from functools import lru_cache
from math import ceil, floor, log10

import pygame
from pygame import FRect, Surface

from game.session.gym.picture import GymScene, Pixels
from game.window.frame import Frame
from game.window.ui.widgets import Ui
from game.window.ui.words import brief

LEAST_PITCH, MOST_PITCH = 19, 40
ENDINGS = {"failure": "Failed", "terminated": "Finished", "truncated": "Time is up"}


def draw_environment(ui: Ui, frame: Frame, rect: FRect, index: int) -> None:
    entrant, theme = frame.picture.entrants[index], ui.theme
    scene: GymScene = entrant.scene
    if isinstance(scene.picture, str):
        place = FRect(rect.x + 4, rect.y + 4, rect.w - 8, min(rect.h / 3, 90))
        top = ui.paragraph(scene.picture, place, 12.5, theme.muted)
        place = FRect(rect.x, top, rect.w, 40)
    else:
        width, height = scene.picture.size
        gauges = 50 + LEAST_PITCH * min(len(scene.view.numbers), 4) if rect.h > 300 else 0
        place = FRect(0, 0, width, height).fit(rect.inflate(0, -gauges)).move_to(top=rect.top)
        area = ui.pixels(place)
        ui.blit(_scaled(scene.picture, area.size), area)
    record = entrant.record
    if record and record.outcome and not frame.hurrying:
        colour = {"failure": theme.bad, "terminated": theme.good}.get(record.outcome, theme.accent)
        said = ENDINGS[record.outcome]
        if record.outcome == "terminated" and not frame.picture.scenario.failure:
            said, colour = "Ended", theme.accent  # nobody has said whether that is good
        ui.tag(said, (place.centerx, place.y + 22), colour, theme.on_colour, 14)
    elif record and record.decision and record.decision.vetoed and not frame.hurrying:
        ui.tag("Veto", (place.centerx, place.y + 22), theme.warn, theme.on_colour, 14)
    below = FRect(rect.x + 4, place.bottom + 6, rect.w - 8, rect.bottom - place.bottom - 6)
    if (about := frame.picture.scenario.about) and below.h > 40:
        top = ui.paragraph(about, FRect(below.x, below.y + 2, below.w, 36), 13) + 2
        below = FRect(below.x, top, below.w, below.bottom - top)
    _gauges(ui, scene, below, index)


def _gauges(ui: Ui, scene: GymScene, rect: FRect, index: int) -> None:
    theme, names = ui.theme, scene.view.interface.names
    if (rows := int(rect.h / LEAST_PITCH) - 1) < 1:
        return
    columns = min(ceil(len(names) / rows), max(int(rect.w / 170), 1))
    shown = min(len(names), rows * columns)
    rows = ceil(shown / columns)
    pitch, width = min((rect.h - 20) / rows, MOST_PITCH), (rect.w + 14) / columns
    title = "What it sees" + f": the first {shown} of {len(names):,} numbers" * (shown < len(names))
    ui.text(title, (rect.x, rect.y + 10), 12, theme.muted, room=rect.w)
    label = min(max(ui.width(name, 12.5) for name in names[:shown]) + 8, width * 0.45)
    for at in range(shown):
        x, y = rect.x + at // rows * width, rect.y + 20 + pitch * (at % rows + 0.5)
        number, (low, high) = scene.view.numbers[at], scene.map.spans[at]
        ui.text(names[at], (x, y), 12.5, room=label - 6)
        digits = 0 if scene.view.interface.kinds[at] else min(max(2 - floor(log10(high - low)), 0), 6)
        ui.text(
            f"{number:z.{digits}f}".replace("-", "−") if abs(number) < 1e6 else brief(number),
            (x + width - 14, y),
            12.5,
            anchor="midright",
        )
        track = FRect(x + label + 4, y - 2, width - label - 74, 4)
        if track.w > 12:
            ui.box(track, theme.hover, 2)
            share = min(max((number - low) / (high - low), 0), 1)
            ui.box(FRect(track.x + track.w * share - 1.5, y - 6, 3, 12), theme.entrants[index], 1)


@lru_cache(maxsize=4)
def _scaled(picture: Pixels, size: tuple[int, int]) -> Surface:
    whole = Surface(picture.size, depth=32)
    whole.blit(pygame.image.frombuffer(picture.colours, picture.size, "RGB"))
    return pygame.transform.smoothscale(whole, size)
