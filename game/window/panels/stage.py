"""One entrant's world, with its counters and whatever the mouse can do there."""

from pygame import FRect

from game.window.frame import Frame
from game.window.ui.widgets import Ui
from game.window.ui.words import LETTERS, counters
from game.window.view import WorldView
from sprites.theme import DARK


def draw_stage(ui: Ui, frame: Frame, view: WorldView, rect: FRect, index: int) -> object:
    with ui.clipped(rect):
        in_view = view.draw_stage(ui, frame, rect, index)
        _counters(ui, frame, rect, index)
    ui.round_off(rect)
    return in_view


def _counters(ui: Ui, frame: Frame, rect: FRect, index: int) -> None:
    picture = frame.picture
    entrant = frame.known.entrants[index]
    record = picture.entrants[index].record
    episode = (
        f"{picture.episode_noun.one.capitalize()} {(record.episode if record else picture.moment[0]) + 1:,}"
    )
    title = f"{LETTERS[index]}  {entrant.title}" if frame.racing else episode
    state = "fast-forward" if frame.hurrying else "paused" if frame.playback.paused and not frame.tour else ""
    if picture.departed:
        state = "replay, not as recorded"
    room = rect.w - 20
    if state and index == len(picture.entrants) - 1 and rect.w > 420:
        centre = rect.right - 10 - ui.tag_rect(state, (0, 0), 12).w / 2, rect.y + 23
        room -= (
            ui.tag(
                state,
                centre,
                DARK.warn if frame.hurrying else DARK.page,
                DARK.on_colour if frame.hurrying else DARK.text,
                12,
            ).w
            + 6
        )
    parts, head = (
        counters(picture, entrant, frame.terms.rare_outcomes),
        min(ui.width(title, 13, True), room - 20),
    )
    # Where room is short, vetoes go first and successes next: failures are what is being compared.
    while parts and head + ui.width("  ·  ".join(parts), 12.5) + 34 > room:
        del parts[0 if len(parts) == len(picture.task.outcomes) - len(frame.terms.rare_outcomes) else -1]
    text = "  ·  ".join(parts)
    box = FRect(rect.x + 10, rect.y + 10, head + 20 + (ui.width(text, 12.5) + 14 if text else 0), 26)
    ui.box(box, DARK.page, 8)
    colour = DARK.entrants[index] if frame.racing else DARK.text
    ui.text(title, (box.x + 10, box.centery), 13, colour, bold=True, room=head)
    ui.text(text, (box.x + head + 24, box.centery), 12.5, DARK.muted)
