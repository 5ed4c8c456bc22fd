"""What a player at the wheel is shown: the speed in force and the speed asked for, and the lag between."""

from pygame import FRect

from game.window.crossing.street import Street
from game.window.ui.widgets import Ui
from learners.training.crossing.loop import CrossingRecord
from sim.crossing.observation import Action, View
from sprites.theme import ON_ASPHALT as INK
from sprites.theme import Colour

COUNT_IN_SECONDS = 1.2
HEIGHT = 62
GAUGE, KEYS = 68, 84


def draw_course(ui: Ui, street: Street, view: View, pedal: Action, colour: Colour) -> None:
    """Where the coming step ends, and under a delay the one after it, which is the first that a key moves."""
    road = street.road
    position, speed = road.move(view.position, view.speed, pedal)
    if road.delay:
        if position != view.position:
            ui.sprite("future", street.ours(position), street.cell, colour, alpha=0.45)
        position += speed
    if speed:
        ui.sprite("ghost", street.ours(position), street.cell, INK.text if pedal else colour)


def draw_dashboard(
    ui: Ui,
    street: Street,
    view: View,
    record: CrossingRecord | None,
    time: float | None,
    pedal: Action,
    waiting: bool,
) -> None:
    """`view` is that before the coming step, and `record` the step on screen."""
    road = street.road
    if record and (record.outcome or time is not None):
        view = record.experience.after
    moving = record is not None and time != 1
    now = view.position - record.experience.view.position if record and moving else view.speed
    asked, refused = road.move(0, view.speed, pedal)[1], bool(record and record.vetoed)
    gauges = [
        ("Speed now", now, INK.text),
        *[("Next step", view.speed, INK.warn if refused else INK.text)] * road.delay,
        ("You ask for", asked, INK.accent),
    ]
    box = FRect(street.rect.x + 10, street.rect.bottom - 10 - HEIGHT, GAUGE * len(gauges) + KEYS + 10, HEIGHT)
    ui.box(box, INK.page, 9)
    for number, (name, speed, colour) in enumerate(gauges):
        x = box.x + 6 + (number + 0.5) * GAUGE
        ui.text(name, (x, box.y + 13), 11, INK.muted, "center")
        ui.text(str(speed), (x, box.y + 34), 23, colour, "center", bold=True)
        pitch = (GAUGE - 20) / road.max_speed
        for notch in range(road.max_speed):
            pip = FRect(x - GAUGE / 2 + 10 + notch * pitch, box.bottom - 12, pitch * 0.85, 5)
            ui.fill(pip, colour if notch < speed else INK.hover)
        if number:
            ui.sprite("chevron", (x - GAUGE / 2, box.y + 35), 11, INK.muted, 180)
    for number, (key, action) in enumerate((("←", -1), ("→", 1))):
        cap = FRect(box.right - KEYS + 4 + number * 38, box.y + 14, 34, 34)
        ui.box(cap, INK.accent if pedal == action else INK.raised, 7)
        ui.text(key, cap.center, 17, INK.on_colour if pedal == action else INK.text, "center", bold=True)
    if waiting and not record:
        text = "Your turn: → speeds up, ← brakes"
        centre = box.x + ui.tag_rect(text, (0, 0), 14).w / 2, box.y - 18
        ui.tag(text, centre, INK.accent, INK.on_colour, 14)


def draw_count_in(ui: Ui, street: Street, age: float) -> None:
    if age < COUNT_IN_SECONDS:
        beats, share = divmod(3 * age / COUNT_IN_SECONDS, 1)
        centre = street.before_lanes.centerx, street.origin[1]
        ui.disc(centre, 36, INK.page)
        ui.ring(centre, 36 + 14 * share, INK.accent, 4, 1 - share)
        ui.text(str(3 - int(beats)), centre, 46, INK.text, "center", bold=True)


def draw_veto_frame(ui: Ui, street: Street) -> None:
    edge = street.rect.inflate(-5, -5)
    corners = edge.topleft, edge.topright, edge.bottomright, edge.bottomleft
    for start, end in zip(corners, (*corners[1:], corners[0]), strict=True):
        ui.rule(start, end, INK.warn, 5)
