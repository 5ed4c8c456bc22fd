"""Drawn on the street: what the agent watches, what it would do, and what it foresees."""

from pygame import FRect

from game.session.crossing.presenter import CrossingScene
from game.window.crossing.motion import Poses
from game.window.crossing.street import Street
from game.window.crossing.words import action_name
from game.window.ui.widgets import Ui
from learners.crossing.records import ForesightEvidence
from learners.training.crossing.loop import CrossingRecord
from sim.crossing.observation import NO_CAR, View
from sim.words import counted
from sprites.theme import ON_ASPHALT as INK

POLICY_SIGNS = {
    1: ("faster", INK.good, "speed up"),
    0: ("steady", INK.muted, "hold"),
    -1: ("slower", INK.bad, "brake"),
}


def draw_policy(ui: Ui, street: Street, scene: CrossingScene) -> None:
    for position, action in enumerate(scene.policy):
        if action is not None:
            name, colour, _ = POLICY_SIGNS[(action > 0) - (action < 0)]
            ui.sprite(name, street.ours(position), street.cell * 0.44, colour, alpha=0.62)


def draw_legend(ui: Ui, street: Street, scene: CrossingScene, ghosts: bool) -> None:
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
    x, y = street.ours(first - 0.85, -1.3 * side)
    text = _by_gap(
        lane - poses.position, "collision point in {}", "on the collision point", "past the collision point"
    )
    _pointing(ui, street, text, (x, y), street.ours(lane, -0.5 * side), INK.bad, size, inside)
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


def draw_foreseen(
    ui: Ui, street: Street, record: CrossingRecord, evidence: ForesightEvidence, done: bool
) -> None:
    """In green the way on that the supervisor foresees, and in red the crash that it is avoiding."""
    actions = record.experience.view.actions
    by_action = dict(zip(actions, evidence.explanation.prospects, strict=True))
    risky = {a for a, allowed in zip(actions, evidence.allowed, strict=True) if not allowed}
    taken = by_action[record.experience.action]
    suspects = (record.proposal.action, *reversed(actions))
    avoided = next(((a, threat) for a in suspects if a in risky and (threat := by_action[a].threat)), None)
    ghosts = (
        {}
        if taken.chance < 0.5 or record.experience.action in risky
        else dict.fromkeys(taken.positions, INK.good)
    )
    if avoided:
        action, threat = avoided
        lane = threat.lane
        ghosts |= {min(position, lane): INK.bad for position in threat.positions}
        if lane in street.downward:
            ui.sprite("ghost", street.theirs(lane, 0), street.cell, INK.bad, street.heading(lane))
        steps = len(threat.positions) - done  # the step on screen is the first of them
        risk = "a crash" if by_action[action].chance == 0 else "risk of a crash"
        text = f"{action_name(action)}: {risk} " + (f"in {counted(steps, 'step')}" if steps else "by now")
        size = street.label_size - 1.5
        x, y = street.ours(max(street.downward, default=0) + 0.9, -1.3 * street.downward.get(lane, 1))
        centre = x + ui.tag_rect(text, (x, y), size).w / 2, y
        ui.tag(text, centre, INK.bad, INK.on_colour, size, street.rect.inflate(-12, -80))
    for position, colour in ghosts.items():
        if position < street.road.length:
            ui.disc(street.ours(position), street.cell * 0.24, ui.theme.asphalt)  # hides the policy's sign
        ui.sprite("ghost", street.ours(min(position, street.road.length + 1)), street.cell, colour)
    if avoided:
        ui.sprite("burst", street.ours(avoided[1].lane), street.cell * 0.7)
