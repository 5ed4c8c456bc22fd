"""The road's editor. Each click is one edit, which changes picture and rules together."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace
from pygame import FRect

from game.session.calls import interventions
from game.window.crossing.street import Street
from game.window.crossing.words import chance
from game.window.frame import Frame
from game.window.ui.canvas import Point
from game.window.ui.pointer import Hotspot
from game.window.ui.widgets import Ui, bound
from learners.commands import Edit
from sim.crossing.road import Lane, Road

ROW = 30
NOTCHES = 20
"""A chance goes up and down in so many steps."""


@dataclass
class RoadEditor:
    lane: int = 0
    road: Road | None = None
    """As last asked for. Quick clicks build on this, and not on a picture that lags behind."""


def lane_picker(ui: Ui, frame: Frame, editor: RoadEditor, street: Street) -> None:
    """On the stage: a click picks a lane, or lays a new one."""
    road = editor.road or street.road
    places = [lane.at for lane in road.lanes]

    def clicked(point: Point) -> None:
        at = street.position_at(point)
        if at in places:
            editor.lane = places.index(at)
        elif 1 <= at <= road.length:
            _set_lanes(frame, editor, road, road.lanes, Lane(at))

    def tint(at: int, colour: str) -> None:
        ui.box(FRect(street.ours(at - 0.5)[0], street.rect.top, street.cell, street.rect.h), colour, 0, 0.25)

    if places:
        tint(places[min(editor.lane, len(places) - 1)], ui.theme.accent)
    if ui.pointer.add(Hotspot("street", street.rect, click=clicked)):
        at = street.position_at(ui.pointer.at)
        if at not in places and 1 <= at <= road.length:
            tint(at, ui.theme.text)
            ui.tag(
                "Add a lane",
                (ui.pointer.at[0], ui.pointer.at[1] - 24),
                ui.theme.text,
                ui.theme.page,
                12,
                street.rect,
            )


def road_editor(ui: Ui, frame: Frame, editor: RoadEditor, room: FRect, road: Road) -> None:
    row, road = FRect(room.x, room.y, room.w, 25), editor.road or road

    def number(
        name: str,
        value: int,
        low: int,
        high: int,
        put: Callable[[int], object],
        shown: str = "",
        x: float = 0,
    ) -> None:
        less, more = (
            bound(put, to) if low <= to <= high else None for to in (min(value - 1, high), value + 1)
        )
        ui.stepper(name, FRect(row.right - 116 - x, row.y, 116, row.h), shown or str(value), less, more)

    def heading(text: str) -> None:
        row.y += ROW
        ui.text(text, row.midleft, 13)

    def likelihood(name: str, value: float, put: Callable[[float], object]) -> None:
        notch = round(value * NOTCHES, 6)
        less, more = (
            bound(put, to / NOTCHES) if 0 <= to <= NOTCHES else None
            for to in (math.ceil(notch) - 1, math.floor(notch) + 1)
        )
        heading(name)
        ui.stepper(name, FRect(row.right - 116, row.y, 116, row.h), chance(value), less, more)

    def put_road(field: str) -> Callable[[float | None], object]:
        return lambda value: _ask_for(frame, editor, replace(road, **{field: value}))

    row.y -= ROW
    for title, field, low, high in (
        ("Length of the road", "length", max([5, *(lane.at for lane in road.lanes)]), 200),
        ("Top speed", "max_speed", 1, 9),
        ("Most change of speed in a step", "max_change", 1, 3),
        ("Delay before a change acts", "delay", 0, 1),
    ):
        heading(title)
        number(title, getattr(road, field), low, high, put_road(field))
    likelihood("Rain: the pedal slips", road.slip, put_road("slip"))
    heading("Fog: cells of sight")
    clear = bound(put_road("sight"), None if road.sight else 10)
    ui.button(
        FRect(row.right - 200, row.y, 76, row.h), "no fog", clear, lit=None if road.sight else ui.theme.accent
    )
    if road.sight:
        number("Sight", road.sight, 1, 99, put_road("sight"))

    row.y += ROW + 12
    ui.rule((row.x, row.y - 8), (row.right, row.y - 8), ui.theme.line)
    taken = {lane.at for lane in road.lanes}
    after = max(taken, default=road.length // 2)
    free = [at for at in (*range(after, road.length + 1), *range(after, 0, -1)) if at not in taken]
    add = bound(_set_lanes, frame, editor, road, road.lanes, Lane(free[0])) if free else None
    ui.button(FRect(row.right - 96, row.y, 96, row.h), "Add a lane", add)
    if not road.lanes:
        ui.text("No lanes", row.midleft, 13, bold=True)
        return
    chosen = min(editor.lane, len(road.lanes) - 1)
    lane, others = road.lanes[chosen], road.lanes[:chosen] + road.lanes[chosen + 1 :]
    ui.button(
        FRect(row.right - 178, row.y, 76, row.h),
        "Remove",
        bound(_set_lanes, frame, editor, road, others, None),
    )
    back, on = (bound(setattr, editor, "lane", (chosen + step) % len(road.lanes)) for step in (-1, 1))
    ui.button(FRect(row.x, row.y, 25, 25), "Previous lane", back, icon="chevron", turn=180)
    ui.text(
        f"Lane {chosen + 1} of {len(road.lanes)}", (row.x + 80, row.centery), 13, anchor="center", bold=True
    )
    ui.button(FRect(row.x + 135, row.y, 25, 25), "Next lane", on, icon="chevron")

    def put_lane(**changes: object) -> None:
        _set_lanes(frame, editor, road, others, replace(lane, **changes))

    def move(to: int) -> None:
        beyond = range(to, road.length + 1) if to > lane.at else range(to, 0, -1)
        put_lane(at=next((at for at in beyond if at not in taken), lane.at))

    row.y += 4
    heading("Position")
    number("Position", lane.at, 1, road.length, move)
    heading("Comes from the")
    sides: tuple[Literal["bottom", "top"], ...] = ("bottom", "top")
    ui.choices(
        FRect(row.right - 140, row.y, 140, row.h),
        sides,
        sides.index(lane.side),
        lambda n: put_lane(side=sides[n]),
    )
    heading("Cars")
    endless = FRect(row.right - 200, row.y, 76, row.h)
    if lane.cars == "endless":
        ui.button(endless, "endless", lambda: put_lane(cars=7), lit=ui.theme.accent)
    else:
        ui.button(endless, "endless", lambda: put_lane(cars="endless"))
        number("Cars", lane.cars, 0, 1000, lambda cars: put_lane(cars=cars))

    def span(title: str, field: str, high: int) -> None:
        least, most = getattr(lane, field)
        heading(title)
        number(f"{title}, least", least, 1, high, lambda n: put_lane(**{field: (n, max(n, most))}), x=142)
        ui.text("to", (row.right - 129, row.centery), 12, ui.theme.muted, "center")
        number(f"{title}, most", most, 1, high, lambda n: put_lane(**{field: (min(least, n), n)}))

    span("Speeds", "speeds", 9)
    likelihood("Jitter: a car changes speed", lane.jitter, lambda jitter: put_lane(jitter=jitter))
    span("Gaps", "gaps", 99)
    span("First car at", "first", 99)
    ui.paragraph(
        "Click the street to pick a lane or lay a new one. The agent is not told of any change.",
        FRect(room.x, row.bottom + 14, room.w, 40),
        12.5,
        ui.theme.muted,
    )


def _set_lanes(
    frame: Frame, editor: RoadEditor, road: Road, lanes: tuple[Lane, ...], chosen: Lane | None
) -> None:
    ordered = tuple(sorted([*lanes, chosen] if chosen else lanes, key=lambda lane: lane.at))
    editor.lane = ordered.index(chosen) if chosen else 0
    _ask_for(frame, editor, replace(road, lanes=ordered))


def _ask_for(frame: Frame, editor: RoadEditor, road: Road) -> None:
    editor.road = road
    frame.do.ask(interventions.edit, Edit(road))
