"""The map: value, best action or risk as colours over two numbers, with the episode's trail on it."""

from functools import lru_cache

import pygame
from pygame import FRect, Surface

from game.session.gym.picture import SHADES, GymScene, Layer, Map
from game.window.dialogs.menus import Menu, MenuItem
from game.window.frame import Frame
from game.window.gym.actions import ACTION_COLOURS
from game.window.ui.canvas import Point
from game.window.ui.pointer import scaled
from game.window.ui.ramps import INK, PAPER, RAMP, along
from game.window.ui.widgets import Ui, bound
from game.window.ui.words import brief
from sprites.theme import Colour, Theme

LAYERS: dict[Layer, tuple[str, str]] = {
    "value": ("Value", "The reward that it expects from each spot on, V"),
    "action": ("Action", "What it would most like to do at each spot"),
    "risk": ("Risk", "The supervisor's risk for the worst action at each spot"),
}
RISKS = ("#1f4f5c", "#c9a23c", "#ff5a3c")
SETTINGS = (ACTION_COLOURS[0], "#e9edf4", ACTION_COLOURS[1])
FAINTEST = 175
MOST_IN_A_MENU = 18


class MapChoice:
    """What the user has the map show."""

    def __init__(self) -> None:
        self.axes: tuple[int, int] | None = None
        self.layer: Layer = "value"
        self._toured: tuple[str, ...] = ()

    def begin_run(self) -> None:
        self.axes = None

    def follow(self, frame: Frame) -> None:
        if (toured := frame.tour.layers if frame.tour else ()) != self._toured:
            self._toured, self.layer = toured, next((one for one in LAYERS if one in toured), "value")
        if self.layer not in _offered(frame):
            self.layer = "value"

    def turn(self, frame: Frame) -> None:
        offered = _offered(frame)
        self.layer = [*offered, "value"][offered.index(self.layer) + 1]

    def pick(self, shown: tuple[int, int], upright: bool, number: int) -> None:
        """Picking the other axis's number swaps the two."""
        this, other = shown[::-1] if upright else shown
        other = this if other == number else other
        self.axes = (other, number) if upright else (number, other)


def _offered(frame: Frame) -> list[Layer]:
    supervised = any(len(entrant.parts) > 1 for entrant in frame.picture.entrants)
    return [layer for layer in LAYERS if supervised or layer != "risk"]


def map_card(choice: MapChoice, ui: Ui, frame: Frame, rect: FRect) -> None:
    entrant = frame.picture.entrants[0]
    note = f"{entrant.title}, after {entrant.scene.steps_taken:,} steps"
    draw_map(ui, frame, choice, ui.card(rect, "What it believes", note), 0)


def draw_map(ui: Ui, frame: Frame, choice: MapChoice, rect: FRect, index: int) -> None:
    theme, entrant = ui.theme, frame.picture.entrants[index]
    scene: GymScene = entrant.scene
    chart, names, roomy = scene.map, scene.view.interface.names, rect.h > 260
    (across, up), flat = chart.axes, chart.size[1] == 1 and chart.axes[0] == chart.axes[1]
    plot = FRect(rect.x + 40, rect.y + 28, rect.w - 42, rect.h - 28 - (70 if roomy else 44))
    area = ui.pixels(plot)
    sharp = tuple([bool(scene.view.interface.kinds[at]) for at in chart.axes])
    colours = _colours(chart.layer, scene.view.interface.continuous)
    ui.blit(_painted(chart, sharp, colours, theme, area.size), area)

    def place(numbers: Point) -> Point:
        x, y = (
            min(max((number - low) / (high - low), 0), 1)
            for number, (low, high) in zip(numbers, (chart.spans[across], chart.spans[up]), strict=True)
        )
        return plot.x + plot.w * x, plot.centery if flat else plot.bottom - plot.h * y

    if chart.ends is None:
        waiting = "No failure is known yet" if chart.layer == "risk" else "It has no opinion yet"
        ui.text(waiting, (plot.centerx, plot.y + 18), 13, theme.muted, "center", room=plot.w - 8)
    trail = [*map(place, scene.trail)]
    ui.trail(trail, PAPER, INK)
    ui.disc(trail[-1], 6.5, INK)
    ui.disc(trail[-1], 4.5, PAPER)

    for at, upright in [(across, False), (up, True)][: 2 - flat]:
        kinds, (low, high) = scene.view.interface.kinds[at], chart.spans[at]
        for tick in (
            (0, kinds - 1) if kinds else (low, high, *[0] * (0.15 < -low / (high - low) < 0.85 and upright))
        ):
            x, y = place((tick, tick))
            if upright:
                y = min(max(y, plot.y + 6), plot.bottom - 6)
                ui.text(brief(tick), (plot.x - 5, y), 11, theme.muted, "midright", room=38)
            else:
                ui.text(
                    brief(tick),
                    (x, plot.bottom + 12),
                    11,
                    theme.muted,
                    "midleft" if x < plot.centerx else "midright",
                )
        text = f"{'↑' if upright else '→'} {names[at]}"
        box = FRect(0, 0, min(ui.button_width(text, True), plot.w * 0.48), 22)
        box = (
            box.move_to(topleft=(plot.x, rect.y))
            if upright
            else box.move_to(midtop=(plot.centerx, plot.bottom + 3))
        )
        if ui.bare or len(names) < 2:
            ui.text(
                text, box.midleft if upright else box.center, 13, anchor="midleft" if upright else "center"
            )
        else:
            menu = bound(frame.do.open, AxisMenu(choice, chart.axes, upright, names, box, ui.scale))
            name = f"{'Up' if upright else 'Across'} the map"
            ui.button(box, name, menu, menu=True, label=text, tip="Pick another of the numbers that it sees")

    offered = _offered(frame)
    tabs = FRect(0, rect.y, 56 * len(offered), 22).move_to(right=plot.right)
    if tabs.w < plot.w * 0.5 and not ui.bare:
        titles, tips = zip(*(LAYERS[layer] for layer in offered), strict=True)
        chosen = offered.index(chart.layer) if chart.layer in offered else None
        ui.choices(tabs, titles, chosen, lambda n: setattr(choice, "layer", offered[n]), tips)
    _legend(ui, scene, colours, FRect(rect.x + 4, plot.bottom + 28, rect.w - 6, 18))
    if roomy:
        ui.paragraph(_footnote(scene), FRect(rect.x + 4, plot.bottom + 50, rect.w - 6, 20), 11.5, theme.muted)


class AxisMenu:
    """With many numbers it comes in pages."""

    def __init__(
        self,
        choice: MapChoice,
        axes: tuple[int, int],
        upright: bool,
        names: tuple[str, ...],
        under: FRect,
        scale: float,
    ) -> None:
        self._names = names
        self._choice, self._axes, self._upright = choice, axes, upright
        self._under, self._scale, self._first = under, scale, 0

    def __call__(self, ui: Ui, frame: Frame) -> None:
        names, most = self._names, min(MOST_IN_A_MENU, int(ui.area.h / 29) - 4)
        items = [
            MenuItem(
                name,
                "",
                bound(self._choice.pick, self._axes, self._upright, at),
                at == self._axes[self._upright],
            )
            for at, name in enumerate(names)
        ][self._first : self._first + most]
        if len(names) > most:
            items.append(MenuItem("More…", "", bound(self._turn, frame, most)))
        Menu(scaled(self._under, self._scale / ui.scale), items, "The run goes on.")(ui, frame)

    def _turn(self, frame: Frame, count: int) -> None:
        self._first = self._first + count if self._first + count < len(self._names) else 0
        frame.do.open(self)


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
    held = "are as now" if all(others) else "are as usual there"
    return "Faint: seldom or never visited." + f" The other numbers {held}." * bool(others)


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
    mist = bytearray(pygame.Color(theme.page)) * len(chart.shades)
    mist[3::4] = chart.strangeness
    (veil := pygame.image.frombuffer(mist, chart.size, "RGBA")).set_alpha(FAINTEST)
    image.blit(veil)
    blocks = [pixels if kinds else few for pixels, few, kinds in zip(size, chart.size, sharp, strict=True)]
    return pygame.transform.smoothscale(pygame.transform.scale(image, blocks), size)
