"""The crossing in motion, with what the agent watches, believes and foresees drawn over it."""

from pygame import FRect

from game.session.crossing.presenter import CrossingScene
from game.window.crossing import beliefs, effects
from game.window.crossing.motion import Poses, at_rest, in_motion
from game.window.crossing.street import Street, draw_cars, draw_scenery
from game.window.frame import Frame
from game.window.ui.widgets import Ui
from learners.crossing.records import ForesightEvidence
from learners.training.crossing.loop import CrossingRecord
from sim.crossing.observation import View
from sim.crossing.road import Road
from sim.words import counted
from sprites.theme import ON_ASPHALT as INK

CrossingFrame = Frame[Road, CrossingScene]


def shown_step(frame: CrossingFrame, index: int) -> tuple[CrossingRecord | None, float | None]:
    """The step on screen and how far it has got. None for one that has yet to begin."""
    entrant = frame.picture.entrants[index]
    scene = entrant.scene
    record, moving = scene.record, frame.playback.moving and entrant.moved
    if record and (moving or (record.outcome and not (frame.awaits_player and frame.playback.finished))):
        return record, frame.playback.progress if moving else 1.0
    if record and not record.outcome and scene.upcoming is None:
        return record, 1.0
    return scene.upcoming, None


def draw_crossing(ui: Ui, frame: CrossingFrame, rect: FRect, index: int) -> Street:
    entrant, known = frame.picture.entrants[index], frame.known.entrants[index].scene
    road = frame.picture.scenario
    record, time = shown_step(frame, index)
    view = record.experience.view if record else entrant.scene.view
    poses = in_motion(record.experience, time) if record and time is not None else at_rest(view)
    street = Street.fitted(road, rect, ui.scale, poses.position)
    ended = record if record and record.outcome and time == 1 else None
    ending = frame.playback.ending if entrant.moved and not frame.racing else 1.0

    draw_scenery(ui, street)
    if not entrant.by_hand and not (ended and not frame.hurrying):
        beliefs.draw_policy(ui, street, known)
    evidence = record.review.evidence if record and record.review else None
    foresees = isinstance(evidence, ForesightEvidence)
    if not frame.racing and not entrant.by_hand:
        beliefs.draw_legend(ui, street, known, ghosts=foresees)
    if not ended:
        # Foresight sees every car, so one is singled out only for a driver that watches one.
        if not foresees or entrant.scene.watches_one_car:
            beliefs.draw_watched(ui, street, view, poses, named=not foresees and street.rect.w >= 450)
        if record and isinstance(evidence, ForesightEvidence):
            beliefs.draw_foreseen(ui, street, record, evidence, done=time == 1)
    if ended and ended.outcome == "crash":
        effects.draw_blast(ui, street, poses, ending)
    else:
        ui.disc(street.ours(poses.position), street.cell * 0.66, INK.entrants[index], 0.2)
    draw_cars(ui, street, poses, INK.entrants[index])
    _queue(ui, street, poses)
    if street.ours(road.length)[0] > rect.right:
        at = rect.right, street.ours(0, 1.6)[1]
        ui.tag(
            f"finish in {round(road.length - poses.position)} →",
            at,
            INK.page,
            INK.text,
            11,
            rect.inflate(-12, -12),
        )
    if ended:
        effects.draw_ending(ui, street, poses, ended, ending)
    elif record and not (record.by_hand and time is None):
        effects.draw_veto(ui, street, poses, record, frame.playback.age if time is not None else 1)
    if entrant.by_hand and not ended:
        _dashboard(ui, street, _speed(view, record, time), frame.awaits_player)
    return street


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


def _speed(view: View, record: CrossingRecord | None, time: float | None) -> int:
    """Within a step, that at which the car is seen to move."""
    if record is None or not time:
        return view.speed
    after = record.experience.after
    return after.speed if time == 1 else after.position - view.position


def _dashboard(ui: Ui, street: Street, speed: int, waiting: bool) -> None:
    text = "Your turn: → speeds up, ← brakes" if waiting else f"Speed {speed} of {street.road.max_speed}"
    if street.road.delay and not waiting:
        text += " · keys act a step late"
    at = street.rect.x + 10 + ui.tag_rect(text, (0, 0), 14).w / 2, street.rect.bottom - 24
    ui.tag(text, at, INK.accent if waiting else INK.page, INK.on_colour if waiting else INK.text, 14)
