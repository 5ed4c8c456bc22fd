"""A race's scoreboard."""

from pygame import FRect

from game.session.showing.picture import EntrantPicture, Picture
from game.window.frame import Frame, Terms
from game.window.ui.widgets import Ui
from game.window.ui.words import LETTERS, explained, figure, with_plain_name

LEAST_NAME = 7
"""The least room for a name, in heights of its type."""


def scores_of(picture: Picture, terms: Terms) -> list[int]:
    return [*map(terms.score or _by_return, picture.entrants)]


def scoring(picture: Picture, terms: Terms) -> str:
    return terms.scoring.format(window=picture.window)


def _by_return(entrant: EntrantPicture) -> int:
    """A score that only ranks: by the recent return as it is shown, and then by the fewest steps."""
    recent = entrant.recent
    return round(_return(entrant) * 100) * 10**9 - round(10 * (recent.steps or 0)) if recent else 0


def _return(entrant: EntrantPicture) -> float:
    mean = entrant.recent.total_reward if entrant.recent else 0
    return round(mean, 2 if abs(mean) < 10 else 1)


def scoreboard(ui: Ui, frame: Frame, rect: FRect) -> None:
    picture, terms = frame.known, frame.terms
    episode = f"{picture.episode_noun.one} {picture.moment[0] + 1:,}"
    in_match = frame.in_match and picture.moment[0] < terms.match
    room = ui.card(rect, "Scoreboard", f"{episode} of {terms.match}" if in_match else episode)
    score_table(ui, picture, terms, room, 12.5)
    table = 22 + 12.5 * 2.5 * len(picture.entrants)
    below = FRect(room.x, room.y + table, room.w, room.h - table + 4)
    if below.h >= 16 * len(ui.wrapped(rule := scoring(picture, terms), below.w, 11.5)):
        ui.paragraph(rule, below, 11.5, ui.theme.muted)


def score_table(ui: Ui, picture: Picture, terms: Terms, room: FRect, size: float) -> None:
    theme = ui.theme
    columns: dict[str, list[str]] = {}
    for outcome, (kind, noun) in picture.task.outcomes.items():
        counts = [picture.count(entrant, outcome) for entrant in picture.entrants]
        needed = any(counts) if outcome in terms.rare_outcomes else kind != "success" or room.w > 460
        if needed:
            columns[noun.many] = [f"{count:,}" for count in counts]
    recent = [entrant.recent for entrant in picture.entrants]
    steps = terms.steps_heading if room.w > 340 else "steps"
    columns[steps] = [f"{rates.steps:.1f}" if rates and rates.steps is not None else "–" for rates in recent]
    scores = scores_of(picture, terms)
    deciding = score = "score"
    if terms.score is None:
        returns = list(map(_return, picture.entrants))
        score = "recent " * (room.w > 340) + picture.sum_name.split()[-1]
        columns[score] = [
            figure(one, 2 if abs(one) < 10 else 1) if rates else "–"
            for one, rates in zip(returns, recent, strict=True)
        ]
        deciding = steps if returns.count(max(returns)) > 1 else score
    else:
        columns[score] = [f"{one:,}".replace("-", "−") for one in scores]
    names = [
        f"{LETTERS[row]}  {'You: ' * (entrant.by_hand and not entrant.parts[0].human)}{entrant.title}"
        for row, entrant in enumerate(picture.entrants)
    ]
    widths = {
        heading: max(ui.width(heading, size - 1.5), *(ui.width(cell, size, True) for cell in cells)) + 11
        for heading, cells in columns.items()
    }
    # Figures with no names beside them say nothing, so the last columns give way.
    while len(columns) > 2 and room.w - sum(widths.values()) < LEAST_NAME * size:
        del columns[last := list(columns)[-2]], widths[last]
    pitch, right = min((room.h - 18) / len(scores), size * 2.5), room.right
    for heading, cells in reversed(columns.items()):
        place = ui.text(heading, (right, room.y + 6), size - 1.5, theme.muted, "midright")
        if heading == score:
            ui.hotspot(heading, place, None, scoring(picture, terms))
        for row, cell in enumerate(cells):
            leads = heading == deciding and scores[row] == max(scores) != min(scores)
            ui.text(
                cell,
                (right, room.y + 18 + pitch * (row + 0.5)),
                size,
                theme.warn if leads else None,
                "midright",
                leads,
            )
        right -= widths[heading]
    plain = [
        with_plain_name(name, entrant, terms.plain_names)
        for name, entrant in zip(names, picture.entrants, strict=True)
    ]
    if all(ui.width(name, size, True) < right - room.x for name in plain):
        names = plain
    for row, entrant in enumerate(picture.entrants):
        y = room.y + 18 + pitch * (row + 0.5)
        ui.rule((room.x, y - pitch / 2), (room.right, y - pitch / 2), theme.line)
        tip = " ".join(explained(part, terms.plain_names) for part in entrant.parts)
        ui.hotspot(names[row], FRect(room.x, y - pitch / 2, right - room.x, pitch), None, tip)
        ui.text(
            names[row],
            (room.x, y),
            size,
            theme.entrants[row],
            bold=True,
            room=right - room.x + 8,
        )
