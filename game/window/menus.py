"""The menus that drop from the top bar."""

from collections.abc import Mapping
from dataclasses import dataclass

from pygame import FRect

from game.session import opening
from game.window import keys
from game.window.app import App
from game.window.pointer import Action
from game.window.widgets import Ui, bound
from learners.agents import DRIVERS, ROBOTS, SUPERVISORS
from learners.commands import Role
from learners.learner import Learner
from sim.scenarios import BUILT_IN

FOOTNOTE = "A choice starts a new run."
KINDS: dict[Role, Mapping[str, type[Learner]]] = {
    "driver": DRIVERS,
    "supervisor": SUPERVISORS,
    "robot": ROBOTS,
}


@dataclass(frozen=True)
class Item:
    title: str
    about: str
    action: Action
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    under: FRect
    items: list[Item]

    def __call__(self, ui: Ui, app: App) -> None:
        width = max(*(ui.width(item.about, 12) for item in self.items), ui.width(FOOTNOTE, 12)) + 56
        rect = FRect(self.under.x, self.under.bottom + 6, width, 44 * len(self.items) + 42).clamp(ui.area)
        ui.sheet(rect, app.close_overlay)
        for number, item in enumerate(self.items):
            row = FRect(rect.x + 6, rect.y + 6 + 44 * number, rect.w - 12, 44)
            if ui.hotspot(item.title, row, bound(_choose, app, item.action)):
                ui.box(row, ui.theme.raised, 7)
            if item.chosen:
                ui.sprite("tick", (row.x + 16, row.y + 14), 12, ui.theme.accent)
            ui.text(item.title, (row.x + 30, row.y + 14), 13.5, bold=True)
            ui.text(item.about, (row.x + 30, row.y + 31), 12, ui.theme.muted)
        ui.rule((rect.x + 12, rect.bottom - 32), (rect.right - 12, rect.bottom - 32), ui.theme.line)
        ui.text(FOOTNOTE, (rect.x + 36, rect.bottom - 17), 12, ui.theme.muted)


def scenario_menu(app: App, under: FRect) -> Menu:
    picture = app.picture
    items = [
        Item(name.capitalize(), about, bound(app.ask, opening.open_built_in, name), name == picture.name)
        for name, about in BUILT_IN[picture.world].items()
    ]
    reseed = bound(app.ask, opening.restart, None, picture.seed + 1)
    items.append(
        Item("Another seed", f"The same scenario with other luck. This is seed {picture.seed}", reseed)
    )
    items.append(
        Item(
            "Open a file…", "A saved run, a scenario or a maze of your own", bound(keys.press, app, "Ctrl+O")
        )
    )
    return Menu(under, items)


def agent_menu(app: App, under: FRect, role: Role) -> Menu:
    entrant = app.picture.entrants[0]
    names = {part.role: part.name for part in entrant.parts}
    if entrant.parts[0].name not in KINDS[entrant.parts[0].role]:
        names[entrant.parts[0].role] = entrant.agent.removesuffix(
            f"+{names.get('supervisor')}"
        )  # a user's own

    def item(name: str, title: str, about: str) -> Item:
        agent = "+".join(filter(None, (names | {role: name}).values()))
        return Item(title, about, bound(app.ask, opening.restart, [agent]), names.get(role, "") == name)

    items = [item(name, kind.title, kind.about) for name, kind in KINDS[role].items()]
    items += [item("", "None", "The driver is on its own")] * (role == "supervisor")
    return Menu(under, items)


@dataclass(frozen=True)
class EverythingMenu:
    """Every key that applies now, as an entry."""

    def __call__(self, ui: Ui, app: App) -> None:
        groups = {
            title: [binding for binding in bindings if binding.when(app) and binding.key != "Esc"]
            for title, bindings in keys.GROUPS.items()
        }
        rect = FRect(0, 50, 280 * len(groups) + 12, 28 * max(map(len, groups.values())) + 44)
        rect = rect.move_to(right=ui.area.right - 10).clamp(ui.area)
        ui.sheet(rect, app.close_overlay)
        for column, (title, bindings) in enumerate(groups.items()):
            ui.text(title, (rect.x + 16 + 280 * column, rect.y + 21), 12.5, ui.theme.accent, bold=True)
            for number, binding in enumerate(bindings):
                row = FRect(rect.x + 6 + 280 * column, rect.y + 36 + 28 * number, 280, 28)
                if ui.hotspot(binding.about, row, bound(_choose, app, bound(keys.press, app, binding.key))):
                    ui.box(row, ui.theme.raised, 6)
                ui.text(binding.about, (row.x + 10, row.centery), 13)
                ui.text(binding.key, (row.right - 12, row.centery), 11.5, ui.theme.muted, "midright")


def _choose(app: App, action: Action) -> None:
    app.overlay = None
    action()
