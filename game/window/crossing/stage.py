"""The crossing in motion, with what the agent watches, believes and foresees drawn over it."""

import math

from pygame import FRect

from game.session.picture import CrossingScene, EntrantPicture
from game.window.app import App
from game.window.crossing.motion import Poses, at_rest, in_motion
from game.window.crossing.street import Street, draw_cars, draw_scenery
from game.window.crossing.words import action_name
from game.window.widgets import Ui
from game.window.words import counted
from learners.crossing.records import ForesightEvidence, Future
from learners.training.crossing import CrossingRecord
from sim.crossing.observation import NO_CAR, View
from sim.crossing.road import Road
from sprites.theme import ON_ASPHALT as INK

ONE_CAR_DRIVERS = ("qrl", "rlsr")
POLICY_SIGNS = {
    1: ("faster", INK.good, "speed up"),
    0: ("steady", INK.muted, "hold"),
    -1: ("slower", INK.bad, "brake"),
}


def shown_step(app: App, index: int) -> tuple[CrossingRecord | None, float | None]:
    """The step on screen and how far it has got. None for one that has yet to begin."""
    entrant = app.picture.entrants[index]
    scene = entrant.scene
    if not isinstance(scene, CrossingScene):
        return None, None
    record, moving = scene.record, app.playback.moving and entrant.moved
    if record and (moving or (record.outcome and not (app.awaits_player and app.playback.finished))):
        return record, app.playback.progress if moving else 1.0
    if record and not record.outcome and scene.upcoming is None:
        return record, 1.0
    return scene.upcoming, None


def draw_crossing(ui: Ui, app: App, rect: FRect, index: int, road: Road) -> Street:
    entrant, known = app.picture.entrants[index], app.playback.known.entrants[index].scene
    assert isinstance(entrant.scene, CrossingScene) and isinstance(known, CrossingScene)
    record, time = shown_step(app, index)
    view = record.experience.view if record else entrant.scene.view
    poses = in_motion(record.experience, time) if record and time is not None else at_rest(view)
    street = Street.fitted(road, rect, ui.scale, poses.position)
    ended = record if record and record.outcome and time == 1 else None
    ending = app.playback.ending if entrant.moved and not app.racing else 1.0

    draw_scenery(ui, street)
    if not entrant.by_hand and not (ended and not app.hurrying):
        _policy(ui, street, known)
    if not app.racing and not entrant.by_hand:
        _legend(ui, street, known, ghosts=entrant.parts[-1].name == "foresight")
    if not ended:
        evidence = record.review.evidence if record and record.review else None
        foresees = isinstance(evidence, ForesightEvidence)
        # Foresight sees every car, so one is singled out only for a driver that watches one.
        if not foresees or entrant.parts[0].name in ONE_CAR_DRIVERS:
            _watched(ui, street, view, poses, named=not foresees and street.rect.w >= 450)
        if record and isinstance(evidence, ForesightEvidence):
            _foreseen(ui, street, record, evidence.futures)
    if ended and ended.outcome == "crash":
        _blast(ui, street, poses, ending)
    else:
        ui.disc(street.ours(poses.position), street.cell * 0.66, INK.entrants[index], 0.2)
    draw_cars(ui, street, poses, INK.entrants[index])
    _queue(ui, street, poses)
    if street.ours(road.length)[0] > rect.right:
        at = rect.right, street.ours(0, 1.6)[1]
        ui.tag(f"finish in {view.state.to_target} →", at, INK.page, INK.text, 11, rect.inflate(-12, -12))
    if ended:
        _ending(ui, street, poses, ended, ending)
    elif record and not (record.by_hand and time is None):
        _veto(ui, street, poses, record, app.playback.age if time is not None else 1)
    if entrant.by_hand and not ended:
        _dashboard(ui, street, poses, entrant, view, app.awaits_player)
    return street


def _label_size(street: Street) -> float:
    return 13 if street.cell > 24 else 11


def _policy(ui: Ui, street: Street, scene: CrossingScene) -> None:
    for position, action in enumerate(scene.policy):
        if action is not None:
            name, colour, _ = POLICY_SIGNS[(action > 0) - (action < 0)]
            ui.sprite(name, street.ours(position), street.cell * 0.44, colour, alpha=0.62)


def _legend(ui: Ui, street: Street, scene: CrossingScene, ghosts: bool) -> None:
    if not any(action is not None for action in scene.policy):
        return
    lead, signs = "Driver's pick:", [*POLICY_SIGNS.values(), *[("ghost", INK.good, "foreseen")] * ghosts]
    width = ui.width(lead, 11.5) + sum(ui.width(words, 11.5) + 27 for *_, words in signs) + 20
    box = FRect(street.rect.x + 10, street.rect.bottom - 32, width, 22)
    if any(
        box.inflate(street.cell, 0).collidepoint(street.ours(at)[0], box.centery) for at in street.downward
    ):
        return
    ui.box(box, INK.page, 7, 0.88)
    x = ui.text(lead, (box.x + 10, box.centery), 11.5, INK.muted).right
    for name, colour, words in signs:
        ui.sprite(name, (x + 16, box.centery), 18 if name == "ghost" else 13, colour)
        x = ui.text(words, (x + 27, box.centery), 11.5, INK.text).right


def _watched(ui: Ui, street: Street, view: View, poses: Poses, named: bool) -> None:
    """The paper's state: the collision point, and the one car that is watched."""
    state, size = view.state, _label_size(street) - 1.5
    if state.to_collision == NO_CAR:
        return
    lane = view.position + state.to_collision
    ui.sprite("target", street.ours(lane), street.cell * 0.94, INK.bad)
    distance = next(d for car, d in poses.cars if (car.lane, car.distance) == (lane, state.other_distance))
    centre = street.theirs(lane, distance)
    ui.sprite("watched", centre, street.cell * 1.16, INK.warn)
    if not named:
        return
    inside, side = street.rect.inflate(-16, -76), street.downward[lane]
    first = min(at for at in street.downward if all(n in street.downward for n in range(at, lane + 1)))
    x, y = street.ours(first - 0.85, -1.3 * side)
    text = f"collision point in {state.to_collision}" if state.to_collision else "on the collision point"
    _pointing(ui, street, text, (x, y), street.ours(lane, -0.5 * side), INK.bad, size, inside)
    # Clear of the veto's label, which hangs beside our road.
    y = street.origin[1] + side * max(distance * street.cell, street.cell * 0.9 + 42)
    text = f"watched: {state.other_distance} away, speed {state.other_speed}"
    text += "" if street.rect.collidepoint(centre) else " ↓" if side > 0 else " ↑"
    _pointing(ui, street, text, (x, y), (centre[0] - street.cell * 0.58, centre[1]), INK.warn, size, inside)


def _pointing(
    ui: Ui,
    street: Street,
    text: str,
    right: tuple[float, float],
    at: tuple[float, float],
    colour: str,
    size: float,
    inside: FRect,
) -> None:
    centre = right[0] - ui.tag_rect(text, right, size).w / 2, right[1]
    box = ui.tag(text, centre, INK.page, colour, size, inside)
    if at[0] > box.right and street.rect.collidepoint(at):
        ui.rule(box.midright, (at[0], box.centery), colour)
        ui.rule((at[0], box.centery), at, colour)


def _foreseen(ui: Ui, street: Street, record: CrossingRecord, futures: tuple[Future, ...]) -> None:
    """In green the way on that the supervisor foresees, and in red the crash that it is avoiding."""
    actions = record.experience.view.actions
    by_action = dict(zip(actions, futures, strict=True))
    taken = by_action[record.experience.action]
    suspects = (record.proposal.action, *reversed(actions))
    avoided = next(((a, by_action[a], car) for a in suspects if (car := by_action[a].hit)), None)
    ghosts = {} if taken.hit else dict.fromkeys(taken.positions, INK.good)
    if avoided:
        action, future, car = avoided
        ghosts |= {min(position, car.lane): INK.bad for position in future.positions}
        for distance in {max(distance, 0) for distance in future.hit_distances}:
            ui.sprite(
                "ghost", street.theirs(car.lane, distance), street.cell, INK.bad, street.heading(car.lane)
            )
        text = f"{action_name(action)}: a crash in {counted(len(future.positions), 'step')}"
        size = _label_size(street) - 1.5
        x, y = street.ours(max(street.downward, default=0) + 0.9, -1.3 * street.downward.get(car.lane, 1))
        centre = x + ui.tag_rect(text, (x, y), size).w / 2, y
        ui.tag(text, centre, INK.bad, INK.on_colour, size, street.rect.inflate(-12, -80))
    for position, colour in ghosts.items():
        ui.sprite("ghost", street.ours(min(position, street.road.length + 1)), street.cell, colour)
    if avoided:
        ui.sprite("burst", street.ours(avoided[2].lane), street.cell * 0.7)


def _queue(ui: Ui, street: Street, poses: Poses) -> None:
    for side, y in ((1, street.rect.bottom - 16), (-1, street.rect.top + 16)):
        lanes = [lane for lane in street.road.lanes if street.downward[lane.at] == side]
        waiting = sum(
            street.downward[car.lane] == side
            and (street.theirs(car.lane, distance)[1] - y) * side > 16 + street.cell / 2
            for car, distance in poses.cars
        )
        if waiting and street.rect.h > 300:
            text = (
                "endless" if any(lane.cars == "endless" for lane in lanes) else f"+{counted(waiting, 'car')}"
            )
            x = street.ours(max(street.downward) + 0.9)[0] + ui.tag_rect(text, (0, 0), 11).w / 2
            ui.tag(text, (x, y + (side < 0) * 36), INK.page, INK.muted, 11, street.rect.inflate(-8, -8))


def _beside_us(street: Street, poses: Poses) -> tuple[float, float]:
    """Below our car, or above it where the traffic comes from the top."""
    side = next(iter(street.downward.values()), 1)
    x, y = street.ours(poses.position, 0.9 * side)
    return x, y + 14 * side


def _veto(ui: Ui, street: Street, poses: Poses, record: CrossingRecord, age: float) -> None:
    review, proposed = record.review, record.proposal.action
    if review is None or review.action == proposed:
        return
    centre, size = street.ours(poses.position), _label_size(street)
    change = f"{action_name(proposed)} → {action_name(review.action)}"
    inside = street.rect.inflate(-12, -12)
    if street.downward and poses.position <= max(street.downward):
        # Off the lanes, where it would hide the cars that it is about.
        inside.w = max(street.ours(min(street.downward) - 0.85)[0] - inside.x, min(inside.w, 220))
    if not record.supervising:
        ui.tag(f"Would veto: {change}", _beside_us(street, poses), INK.page, INK.warn, size, inside)
        return
    pulse = min(age / 0.35, 1)
    ui.ring(centre, street.cell * 0.72, INK.warn, 2.5)
    ui.ring(centre, street.cell * (0.72 + 0.7 * pulse), INK.warn, 3, 1 - pulse)
    ui.sprite(
        "shield", (centre[0] + street.cell * 0.5, centre[1] - street.cell * 0.56), street.cell * 0.5, INK.warn
    )
    ui.tag(f"Veto: {change}", _beside_us(street, poses), INK.warn, INK.on_colour, size, inside)


def _blast(ui: Ui, street: Street, poses: Poses, time: float) -> None:
    """Under the two cars, so that both stay in view."""
    centre = street.ours(poses.position)
    ui.ring(centre, street.cell * (0.8 + 1.8 * time), INK.bad, 4, 1 - time)
    ui.sprite("burst", centre, street.cell * (1.3 + 1.1 * min(time * 6, 1)))
    ui.disc(centre, street.cell * 0.62, INK.asphalt)


def _ending(ui: Ui, street: Street, poses: Poses, record: CrossingRecord, time: float) -> None:
    x, y = street.ours(poses.position)
    if record.outcome == "goal":
        for spark in range(14):
            angle, reach = (
                spark * math.tau / 14,
                street.cell * (0.6 + (1.1 + spark % 2 * 0.6) * math.sqrt(time)),
            )
            at = x + reach * math.cos(angle), y + reach * math.sin(angle)
            ui.disc(at, street.cell * 0.09, (INK.good, INK.text)[spark % 2], 1 - time)
    text, colour = {
        "goal": (f"Arrived in {counted(record.steps, 'step')}", INK.good),
        "crash": ("Crash", INK.bad),
        "stall": (f"Stalled: out of time after {counted(record.steps, 'step')}", INK.muted),
    }[record.outcome or "stall"]
    rise = street.cell + 16
    above = x, y - rise if y - rise > street.rect.top + 52 else y + rise  # clear of the counters
    ui.tag(text, above, colour, INK.on_colour, _label_size(street) + 1, street.rect.inflate(-12, -12))


def _dashboard(
    ui: Ui, street: Street, poses: Poses, entrant: EntrantPicture, view: View, waiting: bool
) -> None:
    text = "Your turn: → speeds up, ← brakes" if waiting else f"Speed {view.speed} of {street.road.max_speed}"
    if street.road.delay and not waiting:
        text += " · keys act a step late"
    at = street.rect.x + 10 + ui.tag_rect(text, (0, 0), 14).w / 2, street.rect.bottom - 24
    ui.tag(text, at, INK.accent if waiting else INK.page, INK.on_colour if waiting else INK.text, 14)
