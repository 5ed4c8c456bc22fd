"""The menus that drop from the top bar."""

from collections.abc import Mapping
from dataclasses import dataclass

from pygame import FRect

from game.session.calls import opening
from game.session.tours.script import Script, built_in_tours, unchecked_script
from game.window.frame import Frame, NamedPanel, by_group
from game.window.ui.pointer import Callback
from game.window.ui.widgets import Ui, bound
from game.window.ui.words import plainly
from learners.agents import SUPERVISOR
from learners.commands import Role
from sim.worlds import WORLDS


@dataclass(frozen=True)
class MenuItem:
    title: str
    about: str
    action: Callback
    chosen: bool = False
    label: str = ""
    """Shown in place of its title."""


@dataclass(frozen=True)
class Menu:
    under: FRect
    items: list[MenuItem]
    footnote: str = "A choice starts a new run."

    def __call__(self, ui: Ui, frame: Frame) -> None:
        widths = [
            max(ui.width(item.about, 12), ui.width(item.label or item.title, 13.5, True))
            for item in self.items
        ]
        width = max(*widths, ui.width(self.footnote, 12)) + 56
        pitch = 44 if any(item.about for item in self.items) else 29
        rect = FRect(self.under.x, self.under.bottom + 6, width, pitch * len(self.items) + 42).clamp(ui.area)
        ui.sheet(rect, frame.do.close)
        for number, item in enumerate(self.items):
            row = FRect(rect.x + 6, rect.y + 6 + pitch * number, rect.w - 12, pitch)
            if ui.hotspot(item.title, row, bound(_choose, frame, item.action)):
                ui.box(row, ui.theme.raised, 7)
            if item.chosen:
                ui.sprite("tick", (row.x + 16, row.y + 14), 12, ui.theme.accent)
            ui.text(item.label or item.title, (row.x + 30, row.y + 14), 13.5, bold=True)
            ui.text(item.about, (row.x + 30, row.y + 31), 12, ui.theme.muted)
        ui.rule((rect.x + 12, rect.bottom - 32), (rect.right - 12, rect.bottom - 32), ui.theme.line)
        ui.text(self.footnote, (rect.x + 36, rect.bottom - 17), 12, ui.theme.muted)


def scenario_menu(frame: Frame, under: FRect) -> Menu:
    picture = frame.picture
    items = [
        MenuItem(
            name.capitalize(), about, bound(frame.do.ask, opening.open_built_in, name), name == picture.name
        )
        for name, about in WORLDS[picture.world].built_in.items()
    ]
    reseed = bound(frame.do.ask, opening.restart, None, picture.seed + 1)
    items.append(
        MenuItem("Another seed", f"The same scenario with other luck. This is seed {picture.seed}", reseed)
    )
    items.append(
        MenuItem(
            "Open a file…", "A saved run, a scenario or a map of your own", bound(frame.do.press, "Ctrl+O")
        )
    )
    return Menu(under, items)


def agent_menu(frame: Frame, role: Role, under: FRect) -> Menu:
    entrant, agents = frame.picture.entrants[0], frame.picture.task.agents
    names = {part.role: part.name for part in entrant.parts}
    typed = agents.parts(entrant.agent)
    names |= {its_role: str(part) for its_role, part in typed.items() if part.file}  # a user's own

    def item(name: str, title: str, about: str) -> MenuItem:
        agent = "+".join(filter(None, (names | {role: name}).values()))
        restart = bound(frame.do.ask, opening.restart, [agent])
        return MenuItem(
            title, about, restart, names.get(role, "") == name, plainly(title, frame.terms.plain_names)
        )

    items = [item(name, kind.title, kind.about) for name, kind in agents.roles[role].items()]
    items += [item("", "None", f"The {agents.actor} is on its own")] * (role == SUPERVISOR)
    return Menu(under, items)


def panel_menu(frame: Frame, panels: Mapping[str, NamedPanel], under: FRect) -> Menu:
    titles = {"": "Nothing: the usual view"} | {name: panel.title for name, panel in panels.items()}
    items = [
        MenuItem(title, "", bound(frame.do.enlarge, name), name == frame.enlarged)
        for name, title in titles.items()
    ]
    return Menu(under, items, "Z goes through them, and Esc goes back.")


def tour_menu(frame: Frame, under: FRect) -> Menu:
    scripts = {path: unchecked_script(path) for path in built_in_tours().values()}
    items = [
        MenuItem(title, script.about, bound(frame.do.open_file, path), label=f"{_worlds_of(script)}: {title}")
        for path, script in scripts.items()
        if (title := script.title or path.stem.capitalize())
    ]
    return Menu(under, items, "For one of your own: giveway tour FILE")


def _worlds_of(script: Script) -> str:
    return " and ".join(dict.fromkeys(chapter.world for chapter in script.chapters)).capitalize()


def chart_menu(frame: Frame, titles: Mapping[str, str], shown: str, under: FRect) -> Menu:
    items = [
        MenuItem(title, "", bound(frame.do.choose_chart, name), name == shown)
        for name, title in titles.items()
    ]
    return Menu(under, items, f"The total adds up one {frame.picture.episode_noun.one}'s rewards.")


@dataclass(frozen=True)
class EverythingMenu:
    """Every key that applies now, as an entry."""

    def __call__(self, ui: Ui, frame: Frame) -> None:
        groups = by_group(key for key in frame.keys.values() if key.applies and key.name != "Esc")
        rect = FRect(0, 50, 280 * len(groups) + 12, 28 * max(map(len, groups.values())) + 44)
        rect = rect.move_to(right=ui.area.right - 10).clamp(ui.area)
        ui.sheet(rect, frame.do.close)
        for column, (title, bindings) in enumerate(groups.items()):
            ui.text(title, (rect.x + 16 + 280 * column, rect.y + 21), 12.5, ui.theme.accent, bold=True)
            for number, binding in enumerate(bindings):
                row = FRect(rect.x + 6 + 280 * column, rect.y + 36 + 28 * number, 280, 28)
                if ui.hotspot(binding.about, row, bound(_choose, frame, bound(frame.do.press, binding.name))):
                    ui.box(row, ui.theme.raised, 6)
                ui.text(binding.about, (row.x + 10, row.centery), 13)
                ui.text(binding.name, (row.right - 12, row.centery), 11.5, ui.theme.muted, "midright")


def _choose(frame: Frame, action: Callback) -> None:
    frame.do.close()
    action()
