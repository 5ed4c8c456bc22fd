"""The card on this step: what the driver wants, what the supervisor thinks of it, and why."""

from pygame import FRect

from game.window.crossing.stage import shown_step
from game.window.crossing.update import blind_value, horizon
from game.window.crossing.words import account, action_name, allowed, chance
from game.window.frame import Frame
from game.window.ui.canvas import Point
from game.window.ui.widgets import Ui
from game.window.ui.words import percent, signed
from learners.crossing.foresight.evidence import ForesightEvidence
from learners.general.tabular import Lesson
from learners.general.tree import LeafEvidence
from learners.roles import KnowsNothing
from learners.training.crossing.loop import CrossingRecord

NAME_WIDTH = 84
TIPS = {
    "value": "How good the driver thinks each move is. Quick counts steps, and waits it is warned of",
    "safe": "How sure the supervisor is that each move is safe",
    "rigor": "A move that is less sure than this is vetoed, if a better one exists",
    "risk": "Its Risk dial, under Adjust: a move must beat its mark, which is lower if it saves time. "
    "The longer the car has to wait, the more risk is accepted",
    "exploring": "Now and then the driver picks at random, to find out what happens",
    "danger": "The driver's own guess that a crash is near: all that it knows of the traffic",
}


def decision_card(ui: Ui, frame: Frame, rect: FRect) -> None:
    record, time = shown_step(frame, 0)
    title = "This step" if time is not None or record is None else "Next step"
    room = ui.card(rect, title, f"at speed {record.experience.view.speed}" if record else "")
    if record is None or (record.by_hand and time is None):
        ui.note("Your move." if frame.player is not None else "No step yet.", room)
        return
    _flags(ui, rect, record)
    table = FRect(room.x, room.y + 20, room.w, room.h - 20 - 25 - 58)
    half = (table.w - NAME_WIDTH) / 2
    _explained(
        ui, "value", ui.text("Driver's value (Q)", (table.x + NAME_WIDTH, room.y + 7), 11.5, ui.theme.muted)
    )
    heading = "Chance to get through" if frame.picture.entrants[0].scene.foresees else "Chance it is safe"
    heading += " (off)" * bool(record.review and not record.supervising)
    _explained(ui, "safe", ui.text(heading, (table.x + NAME_WIDTH + half, room.y + 7), 11.5, ui.theme.muted))
    actions = record.experience.view.actions
    height = table.h / len(actions)
    size = min(13, height * 0.78)
    for index, action in enumerate(actions):
        row = FRect(table.x, table.y + index * height, table.w, height)
        if action == record.experience.action:
            ui.box(row.inflate(12, 0), ui.theme.raised, 6)
        ui.text(action_name(action), (row.x, row.centery), size, bold=action == record.experience.action)
        _value(ui, FRect(row.x + NAME_WIDTH, row.y, half - 6, height), record, index, size)
        _certainty(ui, FRect(row.x + NAME_WIDTH + half, row.y, half, height), record, index, size)
    _blindness(ui, frame, record, (table.x, table.bottom + 10))
    _rigor(ui, FRect(table.x + NAME_WIDTH + half, table.y, half, table.h), record)
    ui.paragraph(account(record, done=time == 1), FRect(room.x, room.bottom - 57, room.w, 59), 14)


def _explained(ui: Ui, topic: str, rect: FRect) -> FRect:
    ui.hotspot(topic, rect, None, TIPS[topic])
    return rect


def _blindness(ui: Ui, frame: Frame, record: CrossingRecord, at: Point) -> None:
    """Why the values are all alike, while they are and that is the reason."""
    road, values, update = (
        frame.picture.scenario,
        record.proposal.values,
        record.lesson.update if isinstance(record.lesson, Lesson) else None,
    )
    blind = update and blind_value(road, update.gamma)
    if update and blind and values and all(abs(value / blind - 1) < 0.1 for value in values):
        text = f"all near {signed(blind)}: γ {update.gamma:g} hides the goal"
        ui.hotspot("blind", ui.text(text, at, 11, ui.theme.warn), None, horizon(road, update.gamma))


def _flags(ui: Ui, rect: FRect, record: CrossingRecord) -> None:
    theme, proposal, right = ui.theme, record.proposal, rect.right - 12
    flags = (
        []
        if not (proposal.explored or proposal.values)
        else [("exploring (ε)", theme.accent) if proposal.explored else ("not exploring", theme.muted)]
    )
    if proposal.danger is not None:
        flags.append(("feels danger", theme.bad) if proposal.danger else ("feels no danger", theme.muted))
    for text, colour in reversed(flags):
        centre = right - ui.tag_rect(text, (0, 0), 10.5).w / 2, rect.y + 19
        topic = "danger" if "danger" in text else "exploring"
        right = _explained(ui, topic, ui.tag(text, centre, theme.page, colour, 10.5)).left - 4


def _bar(rect: FRect) -> FRect:
    thickness = min(8, rect.h * 0.5)
    return FRect(rect.x, rect.centery - thickness / 2, rect.w - 84, thickness)


def _value(ui: Ui, rect: FRect, record: CrossingRecord, index: int, size: float) -> None:
    theme, values, bar = ui.theme, record.proposal.values, _bar(rect)
    wanted = record.experience.view.actions[index] == record.proposal.action
    if values:
        low, high = min(values), max(values)
        # Never finer than one step's cost, or a rounding error would look like a preference.
        share = 0.56 + 0.88 * (values[index] - (low + high) / 2) / max(high - low, 2)
        ui.meter(bar, share, theme.accent if wanted else theme.muted)
    ui.text(
        signed(values[index]) if values else "–", (bar.right + 44, rect.centery), size - 1, anchor="midright"
    )
    if wanted:
        ui.text("wants", (bar.right + 49, rect.centery), min(size, 10.5), theme.accent, bold=True)


def _certainty(ui: Ui, rect: FRect, record: CrossingRecord, index: int, size: float) -> None:
    theme, review, bar = ui.theme, record.review, _bar(rect)
    if review is None or review.certainties is None:
        return
    certainty, action = review.certainties[index], record.experience.view.actions[index]
    fine, shown = allowed(record, review, index), percent(certainty)
    ui.meter(bar, certainty, theme.muted if fine is None else theme.good if fine else theme.bad)
    if isinstance(review.evidence, ForesightEvidence):
        x, shown = bar.x + bar.w * review.evidence.needs[index], chance(certainty)
        ui.rule((x, bar.top - 3), (x, bar.bottom + 3), theme.text, 1.5)
    ui.text(shown, (bar.right + 50, rect.centery), size - 1, anchor="midright")
    stands = review.action == record.proposal.action
    if action in (review.action, record.proposal.action) and (not stands or (record.supervising and fine)):
        vetoed = action != review.action
        word = "veto" if vetoed else "allows" if action == record.proposal.action else "picks"
        ui.text(
            word,
            (bar.right + 54, rect.centery),
            min(size, 10.5),
            theme.warn if vetoed else theme.good,
            bold=True,
        )


def _rigor(ui: Ui, rect: FRect, record: CrossingRecord) -> None:
    review = record.review
    if review is None or review.certainties is None:
        ignorant = review and isinstance(review.evidence, KnowsNothing)
        ui.note(
            "Knows nothing yet" if ignorant else "It does not say" if review else "None (S adds one)", rect
        )
        return
    if isinstance(review.evidence, ForesightEvidence):
        accepts = f"risks {chance(review.evidence.price)} to save a step"
        _explained(ui, "risk", ui.text(accepts, (rect.x, rect.bottom + 10), 11, ui.theme.muted))
        return
    if review.rigor is None:
        return
    x = rect.x + _bar(rect).w * review.rigor
    ui.rule((x, rect.top + 2), (x, rect.bottom + 1), ui.theme.text, 1.5)
    needs = f"needs over {percent(review.rigor)}" + " (rigor r)" * isinstance(review.evidence, LeafEvidence)
    _explained(ui, "rigor", ui.text(needs, (rect.x, rect.bottom + 10), 11, ui.theme.muted))
