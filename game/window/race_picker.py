"""The dialog that sets up a race."""

from pygame import FRect

from game.session import opening
from game.window.app import App
from game.window.widgets import Ui, bound
from game.window.words import LETTERS
from learners.agents import DRIVERS, ROBOTS, SUPERVISORS
from learners.training.run import MOST_ENTRANTS
from sim.scenarios import World

LINE_UPS: dict[World, dict[str, list[str]]] = {
    "crossing": {
        "The paper's three": ["qrl", "rlsr", "rlsr+tree"],
        "Paper against ours": ["rlsr+tree", "quick+foresight"],
        "You against ours": ["human", "quick+foresight"],
    },
    "maze": {
        "Paper against ours": ["adaptive", "scout"],
        "All four learners": ["adaptive", "q", "dyna", "scout"],
        "You against ours": ["human", "scout"],
    },
}


class RacePicker:
    def __init__(self) -> None:
        self.world: World | None = None
        self.agents: list[str] = []

    def __call__(self, ui: Ui, app: App) -> None:
        picture, theme = app.picture, ui.theme
        if self.world != picture.world:
            self.world = picture.world
            current = ["+".join(part.name for part in entrant.parts) for entrant in picture.entrants]
            known = all(agent.split("+")[0] in DRIVERS | ROBOTS for agent in current)
            self.agents = (
                current if app.racing and known else list(LINE_UPS[picture.world]["Paper against ours"])
            )
        room = ui.dialog("Set up a race", (740, 400), app.close_overlay)
        ui.text(
            "All start knowing nothing, and meet the same traffic or maze.",
            (room.x, room.y + 4),
            13,
            theme.muted,
        )
        line_ups = LINE_UPS[picture.world]
        agents = list(line_ups.values())
        chosen = agents.index(self.agents) if self.agents in agents else None
        ui.choices(
            FRect(room.x, room.y + 26, room.w, 30),
            list(line_ups),
            chosen,
            lambda n: setattr(self, "agents", list(agents[n])),
        )
        for index in range(MOST_ENTRANTS):
            self._row(ui, FRect(room.x, room.y + 92 + 44 * index, room.w, 30), index)

        def start(agents: list[str]) -> None:
            app.overlay, app.editor, app.playback.speed = None, None, 1
            app.ask(opening.restart, agents)
            app.play()

        fair = len(self.agents) > 1 and sum(agent.startswith("human") for agent in self.agents) < 2
        go = FRect(room.x, room.bottom - 32, 130, 32)
        ui.button(
            go,
            "Start the race",
            bound(start, self.agents) if fair else None,
            lit=theme.accent if fair else None,
        )
        if app.racing:
            ui.button(go.move(138, 0), "End the race", bound(start, [picture.entrants[0].agent]))
        if not fair:
            ui.text(
                "A race needs two agents, and only one can be you.",
                (room.right, go.centery),
                12.5,
                theme.muted,
                "midright",
            )

    def _row(self, ui: Ui, row: FRect, index: int) -> None:
        if index > len(self.agents):
            return
        kinds = DRIVERS if self.world == "crossing" else ROBOTS
        if index == len(self.agents):
            ui.button(
                FRect(row.x + 24, row.y, 120, row.h),
                "Add an agent",
                lambda: self.agents.append(next(iter(kinds))),
            )
            return
        ui.text(LETTERS[index], row.midleft, 15, ui.theme.entrants[index], bold=True)
        first, _, supervisor = self.agents[index].partition("+")
        names, supervisors = list(kinds), ["", *SUPERVISORS]

        def put(first: str, supervisor: str) -> None:
            self.agents[index] = f"{first}+{supervisor}" if supervisor else first

        width = row.w - 62 - (262 if self.world == "crossing" else 0)
        titles = [kind.title for kind in kinds.values()]
        ui.choices(
            FRect(row.x + 24, row.y, width, row.h),
            titles,
            names.index(first),
            lambda n: put(names[n], supervisor),
        )
        if self.world == "crossing":
            if index == 0:
                ui.text("Driver", (row.x + 24, row.y - 13), 12, ui.theme.muted)
                ui.text("Supervisor", (row.right - 280, row.y - 13), 12, ui.theme.muted)
            titles = ["None", *(kind.title for kind in SUPERVISORS.values())]
            ui.choices(
                FRect(row.right - 280, row.y, 242, row.h),
                titles,
                supervisors.index(supervisor),
                lambda n: put(first, supervisors[n]),
            )
        remove = FRect(row.right - 30, row.y, 30, 30)
        ui.button(
            remove, f"Remove {LETTERS[index]}", lambda: self.agents.pop(index), icon="close", quiet=True
        )
