"""The dialog that sets up a race."""

from functools import cache

import msgspec
from pygame import FRect

from game.session.showing.picture import Picture
from game.window.frame import Frame, Terms
from game.window.ui.widgets import Ui, bound
from game.window.ui.words import LETTERS, plainly
from learners.agents import SUPERVISOR
from learners.learner import Learner
from learners.training.run import MOST_ENTRANTS
from sim.worlds import WORLDS


def _name(agent: str) -> str:
    """Of its first learner. A ready-made race may give that settings."""
    return agent.partition("+")[0].partition(":")[0]


@cache
def _described(kind: type[Learner], settings: str) -> tuple[str, str]:
    """What it is called with these settings, and the settings in words."""
    given = dict(one.split("=") for one in settings.split(",") if one)
    dials = ((kind.parameters()[name].dial, value) for name, value in given.items())
    words = ", ".join(f"{dial.title.lower()} {dial.symbol}".strip() + f" at {value}" for dial, value in dials)
    return msgspec.convert(given, kind, strict=False).label, words


class RacePicker:
    def __init__(self, picture: Picture, terms: Terms) -> None:
        table = picture.task.agents
        self.actor, self.kinds = table.actor, table.roles[table.actor]
        self.plain_names = terms.plain_names
        self.supervisors = table.roles[SUPERVISOR]
        self.agents = ["+".join(part.name for part in entrant.parts) for entrant in picture.entrants]
        if (typed := [entrant.agent for entrant in picture.entrants]) in map(list, terms.line_ups.values()):
            self.agents = typed  # with the settings that tell them apart
        parts = (part for entrant in picture.entrants for part in entrant.parts)
        if len(self.agents) < 2 or any(part.name not in table.roles[part.role] for part in parts):
            self.agents = list(terms.line_ups.get(terms.usual_line_up) or list(self.kinds)[:2])

    def __call__(self, ui: Ui, frame: Frame) -> None:
        picture, theme = frame.picture, ui.theme
        room = ui.dialog("Set up a race", (760, 450), frame.do.close)
        ui.text(
            "All start knowing nothing, and meet the same world.",
            (room.x, room.y + 4),
            13,
            theme.muted,
        )
        agents = [list(line_up) for line_up in frame.terms.line_ups.values()]
        if agents:
            ui.choices(
                FRect(room.x, room.y + 26, room.w, 30),
                list(frame.terms.line_ups),
                agents.index(self.agents) if self.agents in agents else None,
                lambda n: setattr(self, "agents", agents[n]),
            )
        for index in range(MOST_ENTRANTS):
            self._row(ui, FRect(room.x, room.y + 92 + 58 * index, room.w, 30), index)

        scenario = self._other_scenario(picture, frame.terms)
        begin = bound(frame.do.start_race, self.agents, scenario)
        fair = len(self.agents) > 1 and sum(self.kinds[_name(one)].human for one in self.agents) < 2
        go = FRect(room.x, room.bottom - 32, 130, 32)
        ui.button(
            go,
            "Start the race",
            begin if fair else None,
            lit=theme.accent if fair else None,
        )
        if frame.racing:
            ui.button(
                go.move(138, 0), "End the race", bound(frame.do.start_race, [picture.entrants[0].agent], None)
            )
        note = f"They race on {scenario.capitalize()}, whose walls move." if scenario else ""
        note = note if fair else "A race needs two agents, and only one can be you."
        ui.text(note, (room.right, go.centery), 12.5, theme.muted, "midright")

    def _other_scenario(self, picture: Picture, terms: Terms) -> str:
        """Never in place of the user's own, or of one that changes already."""
        usual = picture.name in WORLDS[picture.world].built_in and not picture.edited
        line_up = next((name for name, agents in terms.line_ups.items() if agents == self.agents), "")
        scenario = terms.changing_scenarios.get(line_up, "")
        return scenario if scenario and usual and not picture.scenario.changes else ""

    def _tip(self, kind: type[Learner]) -> str:
        return f"{plainly(kind.title, self.plain_names)}. {kind.about}."

    def _row(self, ui: Ui, row: FRect, index: int) -> None:
        if index > len(self.agents):
            return
        kinds = self.kinds
        if index == len(self.agents):
            ui.button(
                FRect(row.x + 24, row.y, 120, row.h),
                "Add an agent",
                lambda: self.agents.append(next(iter(kinds))),
            )
            return
        ui.text(LETTERS[index], row.midleft, 15, ui.theme.entrants[index], bold=True)
        first, _, supervisor = self.agents[index].partition("+")
        names, supervisors = list(kinds), ["", *self.supervisors]

        def put(first: str, supervisor: str) -> None:
            self.agents[index] = f"{first}+{supervisor}" if supervisor else first

        name, _, settings = first.partition(":")
        kind, at = kinds[name], names.index(name)
        label, settings = _described(kind, settings)
        back, on = (bound(put, names[(at + step) % len(names)], supervisor) for step in (-1, 1))
        ui.stepper(
            f"Agent {LETTERS[index]}", FRect(row.x + 24, row.y, 260, row.h), label, back, on, names=True
        )
        if index == 0:
            ui.text(self.actor.capitalize(), (row.x + 24, row.y - 13), 12, ui.theme.muted)
            ui.text("Supervisor", (row.x + 304, row.y - 13), 12, ui.theme.muted)
        ui.choices(
            FRect(row.x + 304, row.y, row.w - 342, row.h),
            ["None", *(kind.title for kind in self.supervisors.values())],
            supervisors.index(supervisor),
            lambda n: put(first, supervisors[n]),
            [f"The {self.actor} is on its own", *map(self._tip, self.supervisors.values())],
        )
        chosen = [label, *([self.supervisors[supervisor].title] if supervisor else [])]
        words = " with ".join(plainly(title, self.plain_names) for title in chosen)
        words += "" if supervisor else f", with {settings}" if settings else f": {kind.about}"
        ui.text(words, (row.x + 26, row.bottom + 11), 12, ui.theme.muted, room=row.w - 26)
        remove = FRect(row.right - 30, row.y, 30, 30)
        ui.button(
            remove, f"Remove {LETTERS[index]}", lambda: self.agents.pop(index), icon="close", quiet=True
        )
