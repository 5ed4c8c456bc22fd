"""The learning curves, each in its card."""

from collections.abc import Callable

from pygame import FRect

from game.session.curves import RECENT, WINDOWS
from game.session.picture import EntrantPicture, MazeScene, Rates
from game.window.actions import go_to_episode
from game.window.app import App
from game.window.chart import Chart, Line, draw_chart
from game.window.maze.words import junction_name, way_names
from game.window.widgets import Ui
from game.window.words import EPISODE, LETTERS
from sprites.theme import Colour


def outcomes_chart(ui: Ui, app: App, rect: FRect) -> None:
    picture, theme, lines = app.playback.known, ui.theme, []
    for index, entrant in enumerate(picture.entrants):
        letter, colour = LETTERS[index], theme.entrants[index]
        if picture.world == "maze":
            lines.append(_line(entrant, letter if app.racing else "exits", colour, lambda r: r.succeeded))
        elif app.racing:
            lines.append(_line(entrant, letter, colour, lambda r: r.failed))
            stalls = _line(entrant, f"{letter} stalls", colour, lambda r: r.timed_out, dashed=True)
            lines += [stalls] if any(share for _, share in stalls.points) else []
        else:
            lines.append(_line(entrant, "crashes", theme.bad, lambda r: r.failed))
            lines.append(_line(entrant, "stalls", theme.accent, lambda r: r.timed_out, dashed=True))
    title = "Tries that find an exit" if picture.world == "maze" else "Crashes and stalls"
    _curve_card(ui, app, rect, title, lines, shares=True)
    if picture.span[1] > RECENT:
        toggle = FRect(rect.right - 86, rect.y + 8, 76, 22)
        text = "Show all" if app.view.recent else f"Last {RECENT}"
        ui.button(toggle, text, lambda: setattr(app.view, "recent", not app.view.recent))


def steps_chart(ui: Ui, app: App, rect: FRect) -> None:
    picture = app.playback.known
    lines = [
        _line(entrant, LETTERS[index] if app.racing else "steps", ui.theme.entrants[index], lambda r: r.steps)
        for index, entrant in enumerate(picture.entrants)
    ]
    _curve_card(
        ui,
        app,
        rect,
        "Steps to an exit" if picture.world == "maze" else "Steps to cross",
        lines,
        shares=False,
    )


def junction_chart(ui: Ui, app: App, rect: FRect) -> None:
    picture = app.playback.known
    watch, scene = picture.watch, picture.entrants[0].scene
    if watch is None or not isinstance(scene, MazeScene):
        ui.note("Click a junction to see its chances, try by try.", ui.card(rect, "Chance of each way"))
        return
    room = ui.card(
        rect, f"{junction_name(scene, watch.junction).capitalize()}: each way's chance", "click another"
    )
    lines = [
        Line(name, ui.theme.entrants[way], [(tries, chances[way]) for tries, chances in watch.points])
        for way, name in enumerate(way_names(watch.junction))
    ]
    span = (watch.points[0][0], watch.points[-1][0]) if watch.points else (0, 0)
    chart = Chart(lines, span, "tries", span[1], picture.marks, empty="Replaying its past…")
    draw_chart(ui, room, "junction chart", chart, lambda episode: go_to_episode(app, episode))


def _line(
    entrant: EntrantPicture,
    name: str,
    colour: Colour,
    value: Callable[[Rates], float | None],
    dashed: bool = False,
) -> Line:
    values = zip(entrant.curve.episodes, map(value, entrant.curve.rates), strict=True)
    return Line(name, colour, [(episode, one) for episode, one in values if one is not None], dashed)


def _curve_card(ui: Ui, app: App, rect: FRect, title: str, lines: list[Line], shares: bool) -> None:
    picture = app.playback.known
    one, many = EPISODE[picture.world]
    first, last = picture.span
    note = f"mean of the last {WINDOWS[picture.world]}" if last - first < 300 else "moving average"
    room = ui.card(rect, title, note, reserve=76 * (shares and last > RECENT))
    waited_for = one if shares else "exit" if picture.world == "maze" else "arrival"
    best = None if shares else picture.best
    chart = Chart(
        lines,
        picture.span,
        many,
        picture.moment[0],
        picture.marks,
        shares,
        best,
        f"Starts after the first {waited_for}",
        picture.best_span,
    )
    draw_chart(ui, room, title, chart, lambda episode: go_to_episode(app, episode))
