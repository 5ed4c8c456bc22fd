"""Each entrant's world, with its counters and whatever the mouse can do there."""

from pygame import FRect

from game.window.frame import DrawPanel, Frame
from game.window.panels.scoreboard import scoreboard
from game.window.panels.veto import veto_button
from game.window.ui.layout import GAP
from game.window.ui.widgets import Ui
from game.window.ui.words import LETTERS, counters, explained, with_plain_name
from game.window.view import WorldView
from sim.words import number_text
from sprites.theme import DARK


def has_spare_place(frame: Frame, view: WorldView) -> bool:
    return len(frame.picture.entrants) == 3 and view.spare_stage


def draw_stages(view: WorldView, ui: Ui, frame: Frame, rect: FRect, spare: DrawPanel = scoreboard) -> object:
    """Gives what the first had in view."""
    count = len(frame.picture.entrants) + has_spare_place(frame, view)
    wide, high = view.shape(frame.picture)
    # One row or two: whichever shows the world larger.
    rows = max(
        (1,) if count % 2 else (1, 2), key=lambda n: min(rect.w * n / count / wide, (rect.h / n - 44) / high)
    )
    columns, in_view = count // rows, []
    width, height = (rect.w + GAP) / columns, (rect.h + GAP) / rows
    for index in range(count):
        place = FRect(
            rect.x + index % columns * width, rect.y + index // columns * height, width - GAP, height - GAP
        )
        if index < len(frame.picture.entrants):
            in_view.append(_stage(ui, frame, view, place, index))
        else:
            spare(ui, frame, place)
    return in_view[0]


def _stage(ui: Ui, frame: Frame, view: WorldView, rect: FRect, index: int) -> object:
    with ui.clipped(rect):
        in_view = view.draw_stage(ui, frame, rect, index)
        _counters(ui, frame, rect, index)
        if index == frame.picture.veto_holder:
            veto_button(ui, frame, rect, "B")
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
    if not frame.racing and (frame.projector or frame.enlarged or frame.bare):
        # No menu names it here.
        name = with_plain_name(entrant.title, entrant, frame.terms.plain_names)
        title = f"{name if ui.width(name, 13, True) < rect.w * 0.4 else entrant.title}  ·  {episode}"
    state = "fast-forward" if frame.hurrying else "paused" if frame.playback.paused and not frame.tour else ""
    if frame.hurrying and frame.target:
        state += f" to {frame.target:,}"
    if frame.bare:
        state = ""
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
    if record and picture.moment[0] and (entrant.record or not picture.moment[1]):
        paid = (
            entrant.record.total_reward if entrant.record and entrant.record.episode == record.episode else 0
        )
        label = f"this {picture.episode_noun.one}'s {picture.sum_name}"
        if head + ui.width(f"{text}  ·  {label} −0000", 12.5) + 34 > room:
            label = picture.sum_name
        # Room for the widest likely number, so that the counter does not come and go.
        if head + ui.width(f"{text}  ·  {label} −0000", 12.5) + 34 <= room:
            text = "  ·  ".join([*parts, f"{label} {number_text(paid)}"])
    box = FRect(rect.x + 10, rect.y + 10, head + 20 + (ui.width(text, 12.5) + 14 if text else 0), 26)
    ui.box(box, DARK.page, 8)
    if frame.racing or frame.projector:
        tip = " ".join(explained(part, frame.terms.plain_names) for part in entrant.parts)
        ui.hotspot(f"About {LETTERS[index]}", FRect(box.topleft, (head + 20, box.h)), None, tip)
    counts = FRect(box.x + head + 20, box.y, box.w - head - 20, box.h)
    if picture.sum_name in text:
        tip = f"The sum of this {picture.episode_noun.one}'s rewards so far, with no discount."
        ui.hotspot(f"Counts of {LETTERS[index]}", counts, None, tip)
    colour = DARK.entrants[index] if frame.racing else DARK.text
    ui.text(title, (box.x + 10, box.centery), 13, colour, bold=True, room=head)
    ui.text(text, (box.x + head + 24, box.centery), 12.5, DARK.muted)
