"""The card on a supervisor's latest veto. Its reason is read from the record's own evidence."""

from collections.abc import Callable
from typing import Any

from pygame import FRect

from game.window.frame import Frame
from game.window.ui.layout import cut_bottom
from game.window.ui.widgets import Ui
from game.window.ui.words import outcome_noun, percent
from learners.general.guard import GuardEvidence
from learners.general.tree import LeafEvidence
from learners.roles import Review
from learners.training.records import Step
from learners.user_answers import StatedReason

HEIGHT = 132


def with_supervisor(ui: Ui, frame: Frame, rect: FRect, card: Callable[[Ui, Frame, FRect], None]) -> FRect:
    """Draws the card at the foot, if the agent has a supervisor. Gives the room that is left."""
    if len(frame.picture.entrants[0].parts) > 1:
        rect, foot = cut_bottom(rect, HEIGHT)
        card(ui, frame, foot)
    return rect


def supervisor_card(
    ui: Ui, frame: Frame, rect: FRect, key: str = "", where: Callable[[Any], str] | None = None
) -> None:
    """It runs ahead of the other cards, so that a veto can be read while the learner waits.

    `key` explains what the world paints of the supervisor, and `where` names the place of a view.
    """
    picture, entrant, theme = frame.picture, frame.picture.entrants[0], ui.theme
    if len(entrant.parts) < 2:
        ui.note("There is no supervisor. S adds one.", ui.card(rect, "The supervisor"))
        return
    part = entrant.parts[1]
    name = ", ".join(filter(None, [part.title, part.remark if entrant.supervising else "switched off"]))
    room, step, size = ui.card(rect, "The supervisor", name), entrant.objection, 13.5 if rect.h < 200 else 18
    if step is None:
        failures = outcome_noun(picture, "failure").many
        said = f"It learns what is risky from the {failures} that it sees. {key}"
        ui.paragraph(said + " N goes to its next veto." * bool(entrant.tally.vetoes), room, size, theme.muted)
        return
    when = f"Its last veto: {picture.episode_noun.one} {step.episode + 1:,}"
    when += f", at {where(step.experience.view)}" if where else f", step {step.steps:,}"
    ui.text(when, (room.x, room.y + 6), size - 1.5, theme.warn if step == entrant.decision else theme.muted)
    ui.paragraph(veto_sentence(step), FRect(room.x, room.y + size + 6, room.w, room.h - size - 4), size)


def veto_sentence(step: Step | None) -> str:
    """Empty if there was none, and would have been none."""
    if not (step and step.review and step.objected):
        return ""
    wanted, instead = map(step.experience.view.action_name, (step.proposal.action, step.review.action))
    if step.vetoed:
        return f"Vetoed {wanted}, and chose {instead} instead. {_reason(step, step.review)}".strip()
    return f"The supervisor is off, or it would have vetoed {wanted}. {_reason(step, step.review)}".strip()


def _reason(step: Step, review: Review) -> str:
    view = step.experience.view
    names = [*map(view.action_name, view.actions)]
    match review.evidence:
        case GuardEvidence(reason, features):
            return reason.sentence(names, features)
        case LeafEvidence() if certainties := review.certainties:
            wanted, instead = step.proposed_index, view.actions.index(review.action)
            return (
                f"Moves like {names[wanted]} have failed {percent(1 - certainties[wanted])} of the time, "
                f"against {percent(1 - certainties[instead])} for {names[instead]}."
            )
        case StatedReason(text):
            return text
    return ""
