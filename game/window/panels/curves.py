"""The learning curves, each in its card."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from pygame import FRect

from game.session.showing.curves import RECENT
from game.session.showing.picture import Curve
from game.window.frame import Frame
from game.window.ui.chart import Chart, Line, draw_chart
from game.window.ui.widgets import Ui
from game.window.ui.words import LETTERS, outcome_noun
from learners.training.history import KINDS
from sprites.theme import Colour

RETURN_TITLE = "Total reward"
CHOOSER = 20
"""The room that is kept for the button which changes a chart."""
RateName = Literal["succeeded", "failed", "timed_out", "steps", "total_reward"]


def outcomes_chart(ui: Ui, frame: Frame, rect: FRect, first: bool = False) -> None:
    picture, theme, lines = frame.known, ui.theme, []
    successes, failures, timeouts = (outcome_noun(picture, kind).many for kind in KINDS)
    for index, entrant in enumerate(picture.entrants):
        letter, colour, curve = _racer(frame, index), theme.entrants[index], entrant.curve
        if frame.terms.charts_successes:
            lines.append(_line(curve, letter if frame.racing else successes, colour, "succeeded"))
        elif frame.racing:
            lines.append(_line(curve, letter, colour, "failed"))
            stalls = _line(curve, f"{LETTERS[index]} {timeouts}", colour, "timed_out", dashed=True)
            lines += [stalls] if any(share for _, share in stalls.points) else []
        else:
            if any(curve.failed) or "failure" not in frame.terms.rare_outcomes:
                lines.append(_line(curve, failures, theme.bad, "failed"))
            lines.append(_line(curve, timeouts, theme.accent, "timed_out", dashed=True))
    _curve_card(
        ui, frame, rect, frame.terms.outcomes_title, lines, picture.episode_noun.one, shares=True, first=first
    )


def steps_chart(ui: Ui, frame: Frame, rect: FRect, first: bool = False) -> None:
    lines, picture = _each_entrant(ui, frame, "steps", "steps"), frame.known
    success = outcome_noun(picture, "success").one
    for index, (line, entrant) in enumerate(zip(lines, picture.entrants, strict=True)):
        if line.points and entrant.curve.succeeded[-1] == 0:
            whose = f"{LETTERS[index]}: " * frame.racing
            lines[index] = replace(line, stopped=f"{whose}no {success} since {line.points[-1][0]:,}")
    _curve_card(ui, frame, rect, frame.terms.steps_title, lines, success, best=picture.best, first=first)


def return_chart(ui: Ui, frame: Frame, rect: FRect, first: bool = False) -> None:
    lines = _each_entrant(ui, frame, frame.known.sum_name.split()[0], "total_reward")
    _curve_card(ui, frame, rect, RETURN_TITLE, lines, frame.known.episode_noun.one, first=first)


def _racer(frame: Frame, index: int) -> str:
    """A chart that stands alone has no stage or scoreboard to say who is who."""
    name = " + ".join(part.title for part in frame.known.entrants[index].parts)
    return f"{LETTERS[index]} {name[:20]}" if frame.enlarged else LETTERS[index]


def _each_entrant(ui: Ui, frame: Frame, name: str, rate: RateName) -> list[Line]:
    return [
        _line(entrant.curve, _racer(frame, index) if frame.racing else name, ui.theme.entrants[index], rate)
        for index, entrant in enumerate(frame.known.entrants)
    ]


@lru_cache(maxsize=16)
def _line(curve: Curve, name: str, colour: Colour, rate: RateName, dashed: bool = False) -> Line:
    """It is broken where it has no value, and nothing succeeded for a whole moving average."""
    points, breaks = [], set()
    for episode, one, succeeded in zip(curve.episodes, getattr(curve, rate), curve.succeeded, strict=True):
        if one is not None:
            points.append((episode, one))
        elif not succeeded:
            breaks.add(len(points))
    return Line(name, colour, points, dashed, breaks=sorted(breaks - {0, len(points)}))


def _curve_card(
    ui: Ui,
    frame: Frame,
    rect: FRect,
    title: str,
    lines: list[Line],
    waited_for: str,
    shares: bool = False,
    best: float | None = None,
    first: bool = False,
) -> None:
    """The first chart has the button that chooses the span of both."""
    picture = frame.known
    start, last = picture.span
    note = f"mean of the last {picture.window}" if last - start < 300 else "moving average"
    room = ui.card(rect, title, note, reserve=76 * (last > RECENT) if first else CHOOSER)
    chart = Chart(
        lines,
        picture.span,
        picture.episode_noun.many,
        picture.moment[0],
        picture.marks,
        shares,
        best,
        f"Starts after the first {waited_for}",
        picture.best_span,
    )
    draw_chart(ui, room, title, chart, frame.do.go_to)
    if first and last > RECENT:
        text = "Show all" if frame.recent else f"Last {RECENT}"
        ui.button(FRect(rect.right - 86, rect.y + 8, 76, 22), text, frame.do.toggle_recent)
