"""Every panel of a world by name: those that all worlds share, and its own."""

from functools import partial

from game.window.frame import NamedPanel
from game.window.panels.curves import RETURN_TITLE, outcomes_chart, return_chart, steps_chart
from game.window.panels.scoreboard import scoreboard
from game.window.panels.stage import draw_stages
from game.window.view import WorldView
from sim.errors import InputError

STAGE = "stage"


def panels_of(view: WorldView) -> dict[str, NamedPanel]:
    return {
        STAGE: NamedPanel("The world", partial(draw_stages, view)),
        **view.panels(),
        "outcomes": NamedPanel(view.terms.outcomes_title, outcomes_chart),
        "steps": NamedPanel(view.terms.steps_title, steps_chart),
        "return": NamedPanel(RETURN_TITLE, return_chart),
        "scoreboard": NamedPanel("Scoreboard", scoreboard, (520, 170)),
    }


def check_panel(name: str, world: str, view: WorldView) -> None:
    if name not in (known := panels_of(view)):
        raise InputError(f"The {world} has no panel {name!r}. Choose from {', '.join(known)}.")
