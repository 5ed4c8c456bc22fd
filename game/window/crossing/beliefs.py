"""Drawn on the street: what the agent watches, what it would do, and what it foresees."""

from pygame import FRect

from game.session.crossing.presenter import CrossingScene
from game.window.crossing.motion import Poses
from game.window.crossing.street import Street, paint_of
from game.window.crossing.words import action_name, chance, fear
from game.window.ui.widgets import Ui
from learners.crossing.foresight.evidence import ForesightEvidence, Spread
from learners.training.crossing.loop import CrossingRecord
from sim.crossing.observation import NO_CAR, Car, View
from sprites.theme import ON_ASPHALT as INK

POLICY_SIGNS = {
    1: ("faster", INK.good, "speed up"),
    0: ("steady", INK.muted, "hold"),
    -1: ("slower", INK.bad, "brake"),
}
FORESEEN_SIGNS = [("ghost", INK.good, "plan"), ("future", INK.text, "foreseen")]
FADES = (0.66, 0.42, 0.22)
"""How strongly a car's certain place is drawn, one, two and three steps on."""


def draw_policy(ui: Ui, street: Street, scene: CrossingScene) -> None:
    for position, action in enumerate(scene.policy):
        if action is not None:
            name, colour, _ = POLICY_SIGNS[(action > 0) - (action < 0)]
            ui.sprite(name, street.ours(position), street.cell * 0.44, colour, alpha=0.62)


def draw_legend(ui: Ui, street: Street, scene: CrossingScene, ghosts: bool) -> None:
    if not any(action is not None for action in scene.policy):
        return
    lead, signs = "Driver's pick:", [*POLICY_SIGNS.values(), *FORESEEN_SIGNS * ghosts]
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


def draw_watched(ui: Ui, street: Street, view: View, poses: Poses, named: bool) -> None:
    """The paper's state: the collision point, and the one car that is watched. Labels follow the motion."""
    state, size = view.state, street.label_size - 1.5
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
    x, y = street.ours(first - 0.85, -1.3 * street.roomy_side)
    text = _by_gap(
        lane - poses.position,
        "collision point: {} away",
        "on the collision point",
        "past the collision point",
    )
    _pointing(ui, street, text, (x, y), street.ours(lane, -0.5 * street.roomy_side), INK.bad, size, inside)
    # Clear of the veto's label, which hangs beside our road.
    y = street.origin[1] + side * max(distance * street.cell, street.cell * 0.9 + 42)
    text = f"watched: {_by_gap(distance, '{} away', 'crossing', 'passed')}, speed {state.other_speed}"
    text += " ↓" if centre[1] > street.rect.bottom else " ↑" if centre[1] < street.rect.top else ""
    _pointing(ui, street, text, (x, y), (centre[0] - street.cell * 0.58, centre[1]), INK.warn, size, inside)


def _by_gap(gap: float, ahead: str, level: str, behind: str) -> str:
    """The words that fit the nearest whole number of cells."""
    cells = round(gap)
    return ahead.format(cells) if cells > 0 else behind if cells < 0 else level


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


def draw_spreads(
    ui: Ui, street: Street, spreads: tuple[Spread, ...], poses: Poses, feared: Car | None
) -> None:
    """Where each lane's next car may be in the coming steps: the likelier, the wider and stronger."""
    places, lanes = dict(poses.cars), set()
    for spread in spreads:
        car = spread.car
        if car in places and (car.lane not in lanes or car == feared):
            lanes.add(car.lane)
            strongest: dict[int, tuple[float, float]] = {}
            for fade, step in zip(FADES, spread.steps, strict=False):
                for distance, share in step.items():
                    mark = fade * (0.45 + 0.55 * share), share
                    strongest[distance] = max(strongest.get(distance, mark), mark)
            for distance, (alpha, share) in strongest.items():
                if share >= 0.01 and distance < places[car] - 0.5:
                    size = street.cell * round(0.4 + 0.6 * share**0.5, 1)
                    centre = street.theirs(car.lane, distance)
                    ui.sprite("future", centre, size, paint_of(car), street.heading(car.lane), alpha)


def draw_foreseen(
    ui: Ui, street: Street, record: CrossingRecord, evidence: ForesightEvidence, poses: Poses, warns: bool
) -> None:
    """The cars' futures, in green the way on, and if it `warns`, the crash that the supervisor fears."""
    explanation, taken = evidence.explanation, record.experience.view.actions.index(record.experience.action)
    feared = fear(record, evidence) if warns else None
    draw_spreads(ui, street, explanation.spreads, poses, feared[1].car if feared else None)
    if warns and evidence.allowed[taken] and explanation.prospects[taken].chance >= 0.5:
        for position in set(explanation.prospects[taken].positions):
            if poses.position + 0.5 < position < street.road.length:
                ui.disc(
                    street.ours(position), street.cell * 0.24, ui.theme.asphalt
                )  # hides the policy's sign
                ui.sprite("ghost", street.ours(position), street.cell, INK.good, alpha=0.8)
    if feared is None:
        return
    threat, side = feared[1], street.downward.get(feared[1].lane, 1)
    ui.sprite("target", street.ours(threat.lane), street.cell * 0.94, INK.bad)
    if threat.car is None:
        edge = street.rect.bottom - street.origin[1] if side > 0 else street.origin[1] - street.rect.top - 36
        centre = street.theirs(threat.lane, min((street.road.sight or 99) + 1, edge / street.cell - 0.7))
        ui.disc(centre, street.cell * 0.45, INK.bad)
        ui.text("?", centre, street.cell * 0.65, INK.on_colour, "center", bold=True)
    elif (distance := dict(poses.cars).get(threat.car)) is not None:
        ui.ring(street.theirs(threat.lane, distance), street.cell * 0.62, INK.bad, 2.5)


def draw_chances(ui: Ui, street: Street, record: CrossingRecord, evidence: ForesightEvidence) -> None:
    """Each action's chance of getting through, once they are not all certain."""
    chances = [prospect.chance for prospect in evidence.explanation.prospects]
    if min(chances) == 1:
        return
    actions, size = record.experience.view.actions, street.label_size
    shown = {actions[0], 0, actions[-1], record.proposal.action, record.experience.action}
    rows = [row for row in zip(actions, chances, evidence.allowed, strict=True) if row[0] in shown]
    pitch, side = size * 1.6, street.roomy_side
    box = FRect(0, 0, size * 11.6, pitch * (len(rows) + 1) + 10)
    box.x = street.ours(max(street.downward, default=0) + 1.1)[0]
    if box.right > street.rect.right:
        # There it would hide a lane, and the other corner before the lanes has the veto's words.
        box.right, side = street.before_lanes.right - size * 2.5, -side
    box.centery = street.ours(0, side)[1] + side * box.h / 2
    box = box.clamp(street.rect.inflate(-12, -12))
    ui.box(box, INK.page, 8)
    y = box.y + 5 + pitch / 2
    ui.text("Chance to get through", (box.x + 9, y), size - 1.5, INK.muted)
    for action, share, allowed in rows:
        y, taken = y + pitch, action == record.experience.action
        ui.text(action_name(action), (box.x + 9, y), size, INK.text if taken else INK.muted, bold=taken)
        ui.text(chance(share), (box.right - 9, y), size, INK.good if allowed else INK.bad, "midright", True)
