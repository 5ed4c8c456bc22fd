"""The map: value, best action or risk as colours over two numbers, with the episode's trail on it."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from math import dist

import pygame
from pygame import FRect, Surface

from game.session.gym.picture import SHADES, GymScene, Layer, Map
from game.window.frame import Frame
from game.window.gym.actions import ACTION_COLOURS
from game.window.gym.choice import LAYERS, AxisMenu, MapChoice, offered_layers
from game.window.ui.canvas import Point
from game.window.ui.ramps import INK, PAPER, RAMP, along
from game.window.ui.widgets import Ui, bound
from game.window.ui.words import brief
from sprites.theme import Colour, Theme

RISKS = ("#1f4f5c", "#c9a23c", "#ff5a3c")
SETTINGS = (ACTION_COLOURS[0], "#e9edf4", ACTION_COLOURS[1])
FAINTEST = 175
TRAIL_LENGTH = 1.5
"""In widths and heights of the map."""


def map_card(choice: MapChoice, ui: Ui, frame: Frame, rect: FRect) -> None:
    entrant = frame.picture.entrants[0]
    note = f"{entrant.title}, after {entrant.scene.steps_taken:,} steps"
    draw_map(ui, frame, choice, ui.card(rect, "What it believes", note), 0)


def draw_map(ui: Ui, frame: Frame, choice: MapChoice, rect: FRect, index: int) -> None:
    scene: GymScene = frame.picture.entrants[index].scene
    chart, interface, theme, roomy = scene.map, scene.view.interface, ui.theme, rect.h > 260
    plot = FRect(rect.x + 40, rect.y + 28, rect.w - 42, rect.h - 28 - (70 if roomy else 24))
    area, colours = ui.pixels(plot), _colours(chart.layer, interface.continuous)
    sharp = tuple([bool(interface.kinds[at]) for at in chart.axes])
    ui.blit(_painted(chart, sharp, colours, theme, area.size), area)
    if chart.ends is None:
        waiting = "The supervisor knows no risk yet" if chart.layer == "risk" else "No opinion here yet"
        ui.text(waiting, (plot.centerx, plot.bottom - 18), 13, theme.muted, "center", room=plot.w - 8)

    trail = [_place(scene, plot, numbers) for numbers in reversed(scene.trail)]
    lengths = accumulate(map(dist, trail, trail[1:]), initial=0)
    ui.trail(trail[: bisect([*lengths], TRAIL_LENGTH * (plot.w + plot.h))], PAPER, INK)
    ui.disc(trail[0], 6.5, INK)
    ui.disc(trail[0], 4.5, PAPER)

    two, top = (
        len(interface.names) > 1,
        FRect(plot.x if roomy else rect.x, rect.y, rect.w * (0.42 if roomy else 0.49), 22),
    )
    right = _axis(ui, frame, choice, scene, top, upright=two)
    if two:
        _ticks(ui, scene, plot, upright=True)
        if roomy:
            _axis(ui, frame, choice, scene, top.move_to(midtop=(plot.centerx, plot.bottom + 3)), False, True)
        else:
            right = _axis(ui, frame, choice, scene, top.move_to(left=right + 4), False)
    offered = offered_layers(frame)
    tabs = FRect(0, rect.y, 56 * len(offered), 22).move_to(right=plot.right)
    if tabs.x > right + 4 and not ui.bare:
        titles, tips = [one.capitalize() for one in offered], [f"Show {LAYERS[one]} (Q)" for one in offered]
        chosen = offered.index(chart.layer) if chart.layer in offered else None
        ui.choices(tabs, titles, chosen, lambda n: setattr(choice, "layer", offered[n]), tips)
    _legend(ui, scene, colours, FRect(rect.x + 4, plot.bottom + (28 if roomy else 6), rect.w - 6, 18))
    if roomy:
        _ticks(ui, scene, plot, upright=False)
        ui.paragraph(_footnote(scene), FRect(rect.x + 4, plot.bottom + 50, rect.w - 6, 20), 11.5, theme.muted)


def _place(scene: GymScene, plot: FRect, numbers: Point) -> Point:
    (across, up), spans = scene.map.axes, scene.map.spans
    x, y = (
        min(max((number - low) / (high - low), 0), 1)
        for number, (low, high) in zip(numbers, (spans[across], spans[up]), strict=True)
    )
    down = 0.5 if across == up else y if scene.view.interface.kinds[up] else 1 - y
    return plot.x + plot.w * x, plot.y + plot.h * down


def _ticks(ui: Ui, scene: GymScene, plot: FRect, upright: bool) -> None:
    at, muted = scene.map.axes[upright], ui.theme.muted
    kinds, (low, high) = scene.view.interface.kinds[at], scene.map.spans[at]
    zero = [0] * (0.15 < -low / (high - low) < 0.85)
    for tick in (0, kinds - 1) if kinds else (low, high, *zero * upright):
        x, y = _place(scene, plot, (tick, tick))
        if upright:
            ui.text(
                brief(tick), (plot.x - 5, min(max(y, plot.y + 6), plot.bottom - 6)), 11, muted, "midright"
            )
        else:
            ui.text(
                brief(tick), (x, plot.bottom + 12), 11, muted, "midleft" if x < plot.centerx else "midright"
            )


def _axis(
    ui: Ui,
    frame: Frame,
    choice: MapChoice,
    scene: GymScene,
    room: FRect,
    upright: bool,
    centred: bool = False,
) -> float:
    """Its name, which opens a menu of the others. Gives where it ends."""
    interface, at = scene.view.interface, scene.map.axes[upright]
    text = f"{('↓' if interface.kinds[at] else '↑') if upright else '→'} {interface.names[at]}"
    box = FRect(room.topleft, (min(ui.button_width(text, True), room.w), room.h))
    box.centerx = room.centerx if centred else box.centerx
    if ui.bare or len(interface.names) < 2:
        ui.text(text, box.center, 13, anchor="center", room=box.w)
    else:
        menu = bound(frame.do.open, AxisMenu(choice, scene.map.axes, upright, interface.names, box, ui.scale))
        name = f"{'Up' if upright else 'Across'} the map"
        ui.button(box, name, menu, menu=True, label=text, tip="Pick another of the numbers that it sees")
    return box.right


def _legend(ui: Ui, scene: GymScene, colours: tuple[Colour, ...], rect: FRect) -> None:
    chart, interface, theme, y = scene.map, scene.view.interface, ui.theme, rect.centery
    if chart.layer == "action" and not interface.continuous:
        x = rect.x
        for name, colour in zip(interface.action_names, ACTION_COLOURS, strict=False):
            if x + 15 + ui.width(name, 12) > rect.right:
                break
            ui.box(FRect(x, y - 5.5, 11, 11), colour, 3)
            x = ui.text(name, (x + 15, y), 12).right + 9
        return
    title = {"value": "Value, V", "risk": "Worst action's risk"}.get(chart.layer, interface.action_names[0])
    x = ui.text(title, (rect.x, y), 12.5, bold=True, room=rect.w * 0.4).right + 10
    if chart.ends:
        low, high = (
            brief(end) if chart.layer == "value" else f"{end:.0%}".replace("-", "−") for end in chart.ends
        )
        x = ui.text(low, (x, y), 12, theme.muted).right + 6
        width = min(rect.right - x - ui.width(high, 12) - 6, 190)
        for number, colour in enumerate(some := colours[::3]):
            ui.fill(FRect(x + width * number / len(some), y - 5, width / len(some), 10), colour)
        ui.text(high, (x + width + 6, y), 12, theme.muted)


def _footnote(scene: GymScene) -> str:
    others = [kinds for at, kinds in enumerate(scene.view.interface.kinds) if at not in scene.map.axes]
    held = "are as they are now" if all(others) else "are typical of each spot"
    return "Faint: seldom visited." + f" Other numbers {held}." * bool(others)


@lru_cache
def _colours(layer: Layer, continuous: bool) -> tuple[Colour, ...]:
    """By shade, from 1."""
    if layer == "action" and not continuous:
        return (ACTION_COLOURS * SHADES)[: SHADES - 1]
    stops = {"value": RAMP, "risk": RISKS, "action": SETTINGS}[layer]
    return tuple([along(stops, shade / (SHADES - 2)) for shade in range(SHADES - 1)])


@lru_cache(maxsize=8)
def _painted(
    chart: Map, sharp: tuple[bool, ...], colours: tuple[Colour, ...], theme: Theme, size: tuple[int, int]
) -> Surface:
    """Measurements blend into their neighbours, and kinds do not."""
    shades, image = pygame.image.frombytes(chart.shades, chart.size, "P"), Surface(chart.size, depth=32)
    shades.set_palette([pygame.Color(colour) for colour in (theme.hover, *colours)])
    image.blit(shades)
    mist = bytearray.fromhex(theme.page[1:] + "00") * len(chart.shades)
    mist[3::4] = chart.strangeness
    (veil := pygame.image.frombuffer(mist, chart.size, "RGBA")).set_alpha(FAINTEST)
    image.blit(veil)
    blocks = [pixels if kinds else few for pixels, few, kinds in zip(size, chart.size, sharp, strict=True)]
    image = pygame.transform.scale(image, blocks)
    if chart.layer == "action" and not any(sharp):  # or its borders would be staircases
        image = pygame.transform.box_blur(pygame.transform.smoothscale_by(image, 4), 3)
    return pygame.transform.smoothscale(image, size)
