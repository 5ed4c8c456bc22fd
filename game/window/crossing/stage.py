"""The crossing in motion, with what the agent watches, believes and foresees drawn over it."""

import math

from pygame import FRect

from game.session.crossing.presenter import CrossingScene
from game.session.showing.picture import EntrantPicture
from game.window.crossing import beliefs, driving, effects, weather
from game.window.crossing.motion import Poses, at_rest, in_motion
from game.window.crossing.scenery import draw_scenery
from game.window.crossing.street import Street, draw_cars
from game.window.crossing.words import car_name, why
from game.window.frame import Frame
from game.window.ui.widgets import Ui
from learners.crossing.foresight.evidence import ForesightEvidence
from learners.training.crossing.loop import CrossingRecord
from sim.crossing.observation import Action
from sim.crossing.road import Road
from sim.crossing.world import REWARDS
from sim.words import counted
from sprites.theme import ON_ASPHALT as INK

LEGEND_HEIGHT = 30
LEGIBLE_SPEED = 4
"""Any faster, and what lasts a step is only a flicker."""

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


def draw_crossing(ui: Ui, frame: CrossingFrame, rect: FRect, index: int, pedal: Action = 0) -> Street:
    """`pedal` is what a player asks of the coming step."""
    entrant, road, playback = frame.picture.entrants[index], frame.picture.scenario, frame.playback
    scene, colour = entrant.scene, INK.entrants[index]
    record, time = shown_step(frame, index)
    if entrant.by_hand and time is None:
        record = None  # the player has yet to choose
    played = any(one.by_hand or one.holds_veto for one in frame.picture.entrants)
    poses = _poses(scene, record, time, fog_hides=played)
    street = Street.fitted(road, rect, ui.scale, poses.position)
    ended = record if record and record.outcome and time == 1 else None
    ending = playback.ending if entrant.moved and not frame.racing else 1.0
    # How long the step has been on screen. One that is not in motion is shown as it ends up.
    age = playback.age if time is not None and entrant.moved and not playback.finished else math.inf
    latest = (
        record if time is not None else scene.record if scene.record and not scene.record.outcome else None
    )
    floor = driving.HEIGHT + 10 if entrant.by_hand else LEGEND_HEIGHT * (not frame.racing)

    draw_scenery(ui, street)
    if latest:
        weather.draw_skids(ui, street, scene.skids, poses.position)
    if not entrant.by_hand and not (ended and not frame.hurrying):
        beliefs.draw_policy(ui, street, frame.known.entrants[index].scene)
    evidence = record.review.evidence if record and record.review and not ended else None
    escape = scene.escape_in(record) if record and not ended and _legible(frame) else None
    if record and isinstance(evidence, ForesightEvidence):
        beliefs.draw_foreseen(ui, street, record, evidence, poses, warns=not (escape or entrant.by_hand))
    # Foresight sees every car, so one is singled out only for a driver that watches one.
    if not ended and (scene.has_values or not (scene.foresees or entrant.by_hand)):
        named = not (scene.foresees or escape or entrant.by_hand) and rect.w >= 450
        beliefs.draw_watched(ui, street, record.experience.view if record else scene.view, poses, named)
    if record and escape:
        fresh = scene.first_saved_by(record) and not frame.racing  # a race does not wait for it
        effects.draw_ghost_crash(ui, street, poses, escape, colour, age if fresh else math.inf)
    if ended and ended.outcome == "crash":
        effects.draw_blast(ui, street, poses, ending)
    else:
        ui.disc(street.ours(poses.position), street.cell * 0.66, colour, 0.2)
    if entrant.by_hand and not (record and record.outcome):
        driving.draw_course(ui, street, scene.view, pedal, colour)
    slipping = bool(record and record.slipped and time and not ended)
    draw_cars(ui, street, poses, colour, weather.swerve(time or 0) * slipping)
    if latest and not ended:
        weather.draw_signals(ui, street, poses, weather.signals(road, latest))
    weather.draw_rain(ui, street, frame.picture.stepped * 7 + playback.age / playback.speed)

    _signs(ui, street, poses, for_player=played)
    if not frame.racing and not entrant.by_hand:
        beliefs.draw_legend(ui, street, frame.known.entrants[index].scene, ghosts=scene.foresees)
    if record and isinstance(evidence, ForesightEvidence) and _legible(frame):
        beliefs.draw_chances(ui, street, record, evidence)
    if record and time and _legible(frame):
        _reward(ui, frame, street, poses, record, time, ending)
    if slipping:
        x, y = street.ours(poses.position, -0.9 * street.roomy_side)
        at = x, y - 10 * street.roomy_side
        ui.tag("The pedal slipped", at, INK.accent, INK.on_colour, street.label_size, rect.inflate(-12, -80))
    if ended:
        effects.draw_ending(ui, street, poses, ended, ending, floor)
    elif record:
        _veto(ui, frame, street, poses, entrant, record, age, floor)
    if entrant.by_hand:
        driving.draw_dashboard(ui, street, scene.view, record, time, pedal, frame.awaits_player)
        if record and record.step == 0:
            driving.draw_count_in(ui, street, age)
    return street


def _legible(frame: CrossingFrame) -> bool:
    return not frame.hurrying and (frame.playback.paused or frame.playback.speed <= LEGIBLE_SPEED)


def _poses(scene: CrossingScene, record: CrossingRecord | None, time: float | None, fog_hides: bool) -> Poses:
    """A player is an agent too, so the fog hides from them all but the cars that come out of it."""
    view, hidden = (record.experience.view, record.hidden) if record else (scene.view, scene.hidden)
    moving = record if time is not None else None
    if fog_hides:
        seen = {(car.lane, car.number) for car in moving.experience.after.cars} if moving else set()
        hidden = tuple([car for car in hidden if (car.lane, car.number) in seen])
    if moving:
        return in_motion(moving.experience, time or 0, hidden)
    return at_rest(view.position, view.cars + hidden)


def _veto(
    ui: Ui,
    frame: CrossingFrame,
    street: Street,
    poses: Poses,
    entrant: EntrantPicture[CrossingScene],
    record: CrossingRecord,
    age: float,
    floor: float,
) -> None:
    """Loud if it prevented a crash or a player had a part in it, and otherwise quiet."""
    scene = entrant.scene
    escape = scene.escape_in(record) if _legible(frame) else None
    if escape:
        effects.draw_ghost_sign(ui, street, escape)
    # A tour points out every veto.
    if record.vetoed and (record.by_hand or entrant.holds_veto or scene.saved_by(record) or frame.tour):
        effects.draw_shield(ui, street, poses, age)
    if record.vetoed and record.by_hand:
        driving.draw_veto_frame(ui, street)
        text = why(record) + " S switches the supervisor off." * (frame.screen is None)
        effects.callout(ui, street, effects.veto_title(record), text, INK.warn, floor)
    elif escape:
        title = effects.veto_title(record) if record.vetoed else "The veto prevented a crash"
        move = record.experience.view.action_name(escape.vetoed)
        text = f"{move.capitalize()} would have ended in a crash with {car_name(escape.car)}."
        effects.callout(ui, street, title, text, INK.warn, floor)
    elif record.objected:
        effects.draw_quiet_veto(ui, street, poses, record)


def _reward(
    ui: Ui,
    frame: CrossingFrame,
    street: Street,
    poses: Poses,
    record: CrossingRecord,
    time: float,
    ending: float,
) -> None:
    if record.outcome and time == 1:
        stays = frame.racing or frame.playback.paused
        effects.draw_reward(
            ui, street, poses.position, record.experience.reward, min(ending, 0.5) if stays else ending
        )
    elif record.step and not record.vetoed and frame.playback.speed <= 2:
        # The step before this one has just been paid, and any step that another follows costs the same.
        effects.draw_reward(ui, street, record.experience.view.position, REWARDS[None], time)


def _signs(ui: Ui, street: Street, poses: Poses, for_player: bool) -> None:
    """Of what lies beyond the stage's edges, and in the fog."""
    road, rect = street.road, street.rect
    if street.ours(road.length)[0] > rect.right:
        text = f"finish in {round(road.length - poses.position)} →"
        ui.tag(text, (rect.right, street.ours(0, -1.4)[1]), INK.page, INK.text, 11, rect.inflate(-12, -12))
    for side in set(street.downward.values()):
        edge = rect.bottom if side > 0 else rect.top
        if road.sight:
            weather.draw_fog_sign(ui, street, side, "you" if for_player else "the agent")
        elif rect.h > 300 and (text := _queue(street, poses, side, edge)):
            x = street.ours(max(street.downward) + 0.9)[0] + ui.tag_rect(text, (0, 0), 11).w / 2
            ui.tag(
                text, (x, edge - 16 if side > 0 else edge + 52), INK.page, INK.muted, 11, rect.inflate(-8, -8)
            )


def _queue(street: Street, poses: Poses, side: int, edge: float) -> str:
    """The cars that wait beyond this edge."""
    reach = (edge - street.origin[1]) * side / street.cell + 0.5
    firsts = {car.lane: car.number for car, distance in reversed(poses.cars) if distance > reach}
    lanes = [lane for lane in street.road.lanes if lane.at in firsts and street.downward[lane.at] == side]
    counts = [lane.cars - firsts[lane.at] for lane in lanes if lane.cars != "endless"]
    return "endless" if len(counts) < len(lanes) else f"+{counted(sum(counts), 'car')}" if counts else ""
