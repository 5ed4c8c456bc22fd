"""The card on each action's value or chance now, and a player's keys for them."""

from pygame import FRect

from game.session.calls import interventions
from game.session.gym.picture import GymScene
from game.session.session import Session
from game.session.showing.picture import Picture
from game.window.frame import Frame
from game.window.ui.widgets import Ui, bound
from game.window.ui.words import brief, percent
from learners.commands import Steer
from sim.coding import Controls
from sim.gym.scenario import Arrow

ACTION_COLOURS = ("#4f9be8", "#ff9d47", "#3fc99a", "#e87ac2", "#d9d75a", "#9a86f0", "#e8615a", "#7fd8e8")
ARROW_SIGNS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "none": "none"}
CONTROL_KEYS: tuple[dict[str, float], ...] = ({"left": -1, "right": 1}, {"down": -1, "up": 1})
LEAST_PITCH, MOST_PITCH, FOOT = 19, 34, 50


def arrows_of(picture: Picture) -> tuple[Arrow, ...]:
    """For each action. Where the scenario does not say, as in most environments of that many."""
    count = len(picture.entrants[0].scene.view.actions)
    usual: dict[int, tuple[Arrow, ...]] = {2: ("left", "right"), 3: ("left", "none", "right")}
    return picture.scenario.arrows or usual.get(count, ("left", "down", "right", "up"))[:count]


def keyed_action(picture: Picture, key: Arrow) -> int | Controls | None:
    if count := picture.entrants[0].scene.view.controls:
        return tuple([float(keys.get(key, 0)) for keys in (*CONTROL_KEYS, *[{}] * count)[:count]])
    arrows = arrows_of(picture)
    return next((arrows.index(one) for one in (key, "none") if one in arrows), None)


def card_height(scene: GymScene) -> float:
    return 64 + FOOT + MOST_PITCH * max(len(scene.view.interface.action_names), 3)


def actions_card(ui: Ui, frame: Frame, rect: FRect) -> None:
    entrant, theme = frame.picture.entrants[0], ui.theme
    scene: GymScene = entrant.scene
    ended = entrant.record is not None and entrant.record.outcome is not None
    room = ui.card(
        rect, "Its last choice" if ended else "Its next choice", f"after {scene.steps_taken:,} steps"
    )
    names, continuous = scene.view.interface.action_names, scene.view.interface.continuous
    foot = FOOT * (room.h > FOOT + LEAST_PITCH * (len(names) + 1))
    shown = list(range(len(names)))
    if len(names) > (fit := int((room.h - 18) / LEAST_PITCH)):
        shown = sorted(shown if continuous else sorted(shown, key=lambda n: -scene.chances[n])[:fit])[:fit]
    pitch = min((room.h - 18 - foot) / len(shown), MOST_PITCH)
    columns = _columns(scene)
    left = (
        room.x
        + 18
        + min(max(ui.width(names[at], 13.5, True) for at in shown), 130)
        + 12
        + 44 * entrant.by_hand
    )
    bar = FRect(left, 0, room.right - left - 62 * len(columns), 8)
    if len(shown) < len(names):
        ui.text(f"{len(shown)} of {len(names):,}", (room.x, room.y + 6), 11.5, theme.muted)
    for number, (heading, cells) in enumerate(columns.items(), 1):
        ui.text(heading, (bar.right + 62 * number, room.y + 6), 11.5, theme.muted, "midright")
        for row, at in enumerate(shown):
            vetoed = heading == "risk" and scene.caution is not None and at in scene.caution.vetoed
            place = bar.right + 62 * number, room.y + 18 + pitch * (row + 0.5)
            ui.text(cells[at], place, 13, theme.bad if vetoed else None, "midright", vetoed)
    for row, at in enumerate(shown):
        y, colour = room.y + 18 + pitch * (row + 0.5), ACTION_COLOURS[at % len(ACTION_COLOURS)]
        line = FRect(room.x - 4, y - pitch / 2, room.w + 8, pitch)
        if entrant.by_hand and not continuous and ui.hotspot(names[at], line, bound(_take, frame, at)):
            ui.box(FRect(line.topleft, (left - line.x - 4, pitch)), theme.raised, 6)
        best = scene.appraisal is not None and scene.appraisal.best == at
        ui.box(FRect(room.x, y - 5.5, 11, 11), theme.muted if continuous else colour, 3)
        ui.text(names[at], (room.x + 18, y), 13.5, bold=best, room=130)
        if entrant.by_hand and (key := _key_of(frame.picture, at)):
            ui.key_cap(key, (left - 50, y), 10.5)
        if not continuous:
            ui.meter(bar.move_to(centery=y), scene.chances[at], colour)
        elif scene.appraisal:
            ui.box(bar.move_to(centery=y), theme.raised, 4)
            ui.disc((bar.centerx + bar.w / 2 * min(max(scene.appraisal.best[at], -1), 1), y), 6, theme.accent)
    if foot:
        top = room.y + 26 + pitch * len(shown)
        ui.paragraph(
            _footnote(frame, scene), FRect(room.x, top, room.w, room.bottom - top + 4), 12.5, theme.muted
        )


def _columns(scene: GymScene) -> dict[str, list[str]]:
    if scene.view.controls:
        settings = scene.appraisal.best if scene.appraisal else ()
        return (
            {"setting": [percent(min(max(one, -1), 1)).replace("-", "−") for one in settings]}
            if settings
            else {}
        )
    columns = {"chance, π": [*map(percent, scene.chances)]}
    if scene.values:
        columns["value, Q"] = [*map(brief, scene.values)]
    if scene.caution:
        columns["risk"] = [*map(percent, scene.caution.risks)]
    return columns


def _footnote(frame: Frame, scene: GymScene) -> str:
    if frame.picture.entrants[0].by_hand:
        return "You have the controls: use the arrow keys" + ", or click an action." * bool(scene.chances)
    said = "A setting is its mean: each try is drawn around that. " * bool(
        scene.view.controls and scene.appraisal
    )
    if scene.appraisal:
        said += f"From this state on it expects a reward of {brief(scene.appraisal.value)} in all (V), "
        said += "with later rewards counting less."
    return said + " A risk in red would be vetoed." * bool(scene.caution and scene.caution.vetoed)


def _key_of(picture: Picture, at: int) -> str:
    if picture.entrants[0].scene.view.controls:
        return "".join(map(ARROW_SIGNS.__getitem__, CONTROL_KEYS[at])) if at < len(CONTROL_KEYS) else ""
    return ARROW_SIGNS.get(dict(enumerate(arrows_of(picture))).get(at, ""), "")


def _take(frame: Frame, action: int) -> None:
    frame.do.ask(interventions.steer, Steer(action))
    frame.do.ask(Session.advance)
