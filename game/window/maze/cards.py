"""The cards on a robot's last update, and on its rule, map or values."""

from pygame import FRect

from game.session.maze.picture import MazeScene
from game.window.maze.look import MazeFrame
from game.window.maze.words import AIMS, junction_name, update_rows, way_names, what_happened
from game.window.panels import supervisor
from game.window.panels.curves import steps_chart
from game.window.panels.update import lesson_card
from game.window.ui.canvas import Point
from game.window.ui.chart import Chart, Line, draw_chart
from game.window.ui.widgets import Ui
from game.window.ui.words import percent, signed
from learners.maze.records import GainUpdate
from learners.training.maze.loop import in_maze
from sim.words import counted

LABEL_WIDTH = 76
BELIEFS_HEIGHT = 196
RULE_TIP = (
    "P is the way's chance, Pmax and Pmin its bounds, ε the learning rate. The 0.01 lets a P at Pmax fall"
)


def update_card(ui: Ui, frame: MazeFrame, rect: FRect) -> None:
    theme, scene = ui.theme, frame.known.entrants[0].scene
    record = scene.last_choice
    if scene.has_values:
        said = what_happened(scene, record, record.decision) if record and record.decision else ""
        lesson_card(ui, frame, rect, record.decision if record else None, said, "Only an exit pays.")
        return
    room = ui.card(rect, "The last update", f"try {record.episode + 1:,}" if record else "")
    if record is None or record.decision is None:
        ui.note("The robot follows corridors by itself, and learns from what it chooses at junctions.", room)
        return
    turn = record.decision
    ui.paragraph(what_happened(scene, record, turn), FRect(room.topleft, (room.w, 22)), 14.5)
    rows = update_rows(record, turn)
    for number, (label, text) in enumerate(rows):
        y = room.y + 30 + 23 * number
        ui.text(label, (room.x, y + 9), 12, theme.muted)
        indent = LABEL_WIDTH if label or ui.width(text, 13) < room.w - LABEL_WIDTH else 0
        ui.paragraph(
            text, FRect(room.x + indent, y, room.w - indent, 19), 13, theme.text if label else theme.warn
        )
    if isinstance(turn.lesson, GainUpdate):
        ui.hotspot(
            "reward",
            FRect(room.x, room.y + 28, room.w, 22),
            None,
            "An exit gives 2, a junction 1 and a dead end 0",
        )
        ui.hotspot("rule", FRect(room.x, room.y + 51, room.w, 44), None, RULE_TIP)
    pitch = min((room.h - 104) / len(turn.before), 25)
    for way, name in enumerate(way_names(turn.junction)):
        before, after, y = turn.before[way], turn.after[way], room.y + 106 + pitch * (way + 0.5)
        colour = theme.accent if abs(after - before) < 1e-9 else theme.good if after > before else theme.bad
        ui.text(name, (room.x, y), 13, bold=way == turn.way)
        bar = FRect(room.x + LABEL_WIDTH, y - 4, room.w - LABEL_WIDTH - 108, 8)
        ui.meter(bar, after, colour)
        ui.rule((bar.x + bar.w * before, y - 6), (bar.x + bar.w * before, y + 6), theme.text, 1.5)
        ui.text(f"{percent(before)} → {percent(after)}", (room.right, y), 12.5, anchor="midright")


def supervisor_card(ui: Ui, frame: MazeFrame, rect: FRect) -> None:
    scene = frame.picture.entrants[0].scene
    key = "A fence stands across each way that it would veto."
    supervisor.supervisor_card(
        ui, frame, rect, key, lambda view: junction_name(scene, in_maze(view, scene.origin), "a junction")
    )


def belief_cards(ui: Ui, frame: MazeFrame, rect: FRect) -> None:
    scene = frame.known.entrants[0].scene
    if scene.outlook.curves:
        _rule_card(ui, scene, rect)
    elif scene.outlook.known is not None or any(sign.values for sign in scene.signs):
        top = FRect(rect.topleft, (rect.w, BELIEFS_HEIGHT)) if rect.h > 1.7 * BELIEFS_HEIGHT else rect
        if scene.outlook.known is not None:
            _map_card(ui, scene, top)
        else:
            _values_card(ui, frame, scene, top)
        if top is not rect:
            steps_chart(ui, frame, FRect(rect.x, top.bottom + 10, rect.w, rect.bottom - top.bottom - 10))
    else:
        steps_chart(ui, frame, rect)


def _rule_card(ui: Ui, scene: MazeScene, rect: FRect) -> None:
    theme = ui.theme
    room = ui.card(rect, "The rule, and where this update sits on it")
    plot = FRect(room.x + 36, room.y + 22, room.w - 44, room.h - 58)

    def place(before: float, after: float) -> Point:
        return plot.x + plot.w * before, plot.bottom - plot.h * after

    for share in (0, 0.25, 0.5, 0.75, 1):
        ui.rule(place(0, share), place(1, share), theme.line)
        ui.rule(place(share, 0), place(share, 1), theme.line)
        ui.text(percent(share), (plot.x - 6, place(0, share)[1]), 11, theme.muted, "midright")
        ui.text(percent(share), (place(share, 0)[0], plot.bottom + 13), 11, theme.muted, "center")
    ui.text("chance after", (room.x, room.y + 4), 11.5, theme.muted)
    ui.text("chance before (P)", (plot.centerx, room.bottom - 6), 11.5, theme.muted, "center")
    ui.line([place(0, 0), place(1, 1)], theme.muted, 1, 4)
    for reward, curve in scene.outlook.curves.items():
        ui.line(
            [place(*point) for point in curve],
            theme.good if reward > 0 else theme.bad,
            2.5 if abs(reward) == 1 else 1.5,
        )
    plain = len(scene.outlook.curves) == 2
    gain, loss = ("an exit: G = +1", "a dead end: G = −1") if plain else ("a gain: G > 0", "a loss: G < 0")
    turn = scene.last_choice.decision if scene.last_choice else None
    if turn and isinstance(turn.lesson, GainUpdate):
        before, after = turn.before[turn.way], turn.after[turn.way]
        dot = place(before, after)
        ui.rule(place(before, 0), dot, theme.warn)
        ui.rule(place(0, after), dot, theme.warn)
        ui.disc(dot, 8, theme.card)
        ui.disc(dot, 6, theme.warn)
    ui.tag(f"after {gain}", place(0, 0.87), theme.card, theme.good, 12, plot.inflate(-8, 0))
    ui.tag(f"after {loss}", place(1, 0.13), theme.card, theme.bad, 12, plot.inflate(-8, 0))


def _map_card(ui: Ui, scene: MazeScene, rect: FRect) -> None:
    theme = ui.theme
    room = ui.card(rect, "Its map and its plans", f"{counted(scene.mapped, 'way')} mapped")
    routes = sorted(scene.routes, key=lambda route: -route.share)[:2]
    if not routes:
        ui.note("It plans when it reaches its first junction.", FRect(room.topleft, (room.w, 90)))
    for rank, route in enumerate(routes):
        y, colour = room.y + 12 + 46 * rank, theme.good if route.aim == "exit" else theme.warn
        if rank:
            ui.ring((room.x + 6, y), 5, colour, 1.5)
        else:
            ui.disc((room.x + 6, y), 4.5, colour)
        aim = "the same elsewhere" if rank and route.aim == routes[0].aim else AIMS[route.aim][1]
        ui.text(("or " * bool(rank) + aim).capitalize(), (room.x + 20, y), 13, room=room.w - 20)
        ui.meter(FRect(room.x + 20, y + 16, room.w - 130, 8), route.share, colour)
        ui.text(f"chance {percent(route.share)}", (room.right, y + 20), 12, theme.muted, "midright")
    legend = (
        "In the maze, dots and rings trace these plans. Solid arrows are on its map; hollow ones are not yet."
    )
    ui.paragraph(legend, FRect(room.x, room.bottom - 38, room.w, 38), 12.5, theme.muted)


def _values_card(ui: Ui, frame: MazeFrame, scene: MazeScene, rect: FRect) -> None:
    watch = frame.known.overview.watch
    sign = next((sign for sign in scene.signs if watch and sign.junction.cell == watch.junction.cell), None)
    if sign is None or sign.values is None:
        ui.note("Click a junction to see what its ways are worth.", ui.card(rect, "Its values (Q)"))
        return
    room = ui.card(rect, f"Its values (Q) at {junction_name(scene, sign.junction)}", _invitation(frame))
    for way, name in enumerate(way_names(sign.junction)):
        y, value = room.y + 12 + 26 * way, sign.values[way]
        ui.text(name, (room.x, y), 13)
        colour = ui.theme.accent if value == max(sign.values) else ui.theme.muted
        ui.meter(
            FRect(room.x + LABEL_WIDTH, y - 4, room.w - LABEL_WIDTH - 60, 8),
            value / max(*sign.values, 1),
            colour,
        )
        ui.text(signed(value, 3), (room.right, y), 12.5, anchor="midright")
    legend = "A value is how good a way looks. An exit is worth 1, and less the further off it is."
    ui.paragraph(legend, FRect(room.x, room.bottom - 38, room.w, 38), 12.5, ui.theme.muted)


def junction_chart(ui: Ui, frame: MazeFrame, rect: FRect) -> None:
    picture = frame.known
    watch, scene = frame.picture.overview.watch, picture.entrants[0].scene
    if watch is None:
        ui.note("Click a junction to see its chances, try by try.", ui.card(rect, "Chance of each way"))
        return
    room = ui.card(
        rect, f"{junction_name(scene, watch.junction).capitalize()}: each way's chance", _invitation(frame)
    )
    points = [point for point in watch.points if point[0] <= picture.moment[0]]
    lines = [
        Line(name, ui.theme.entrants[way], [(tries, chances[way]) for tries, chances in points])
        for way, name in enumerate(way_names(watch.junction))
    ]
    span = (points[0][0], points[-1][0]) if points else (0, 0)
    empty = "Replaying its past…" if watch.replaying else "Starts with the next try"
    chart = Chart(lines, span, "tries", span[1], picture.marks, empty=empty)
    draw_chart(ui, room, "junction chart", chart, frame.do.go_to)


def _invitation(frame: MazeFrame) -> str:
    """Only where there is a maze to click on."""
    return "" if frame.bare or frame.enlarged else "click another"
