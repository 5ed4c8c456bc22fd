"""The bar of menus and playback buttons at the top, and the bar of hints at the bottom."""

from collections.abc import Callable

from pygame import FRect

from game.session.picture import CrossingScene, TabName
from game.window import actions, keys
from game.window.app import App, Overlay
from game.window.menus import EverythingMenu, agent_menu, scenario_menu
from game.window.playback import SPEEDS
from game.window.widgets import Ui, bound
from game.window.words import LETTERS, scenario_title

BUTTON = 30
TABS: tuple[TabName, ...] = ("crossing", "maze", "tour")


def top_bar(ui: Ui, app: App, rect: FRect, few: bool) -> None:
    y = rect.centery - BUTTON / 2
    ui.sprite("logo", (rect.x + 12, rect.centery + 1), 22)
    x = ui.text("Giveway", (rect.x + 28, rect.centery), 17, bold=True).right + 12
    for tab in TABS:
        place = FRect(x, y, ui.button_width(tab.capitalize()) - 2, BUTTON)
        lit = ui.theme.accent if tab == app.picture.tab else None
        x = ui.button(place, tab.capitalize(), bound(actions.show, app, tab), lit=lit, quiet=True).right + 2
    right = _playback(ui, app, rect.right, y)
    _setup(ui, app, FRect(x + 10, y, right - x - 20, BUTTON), few)


def _key_button(ui: Ui, app: App, rect: FRect, key: str, icon: str, turn: int = 0, lit: bool = False) -> None:
    binding = keys.BINDINGS[key]
    # With a player at the arrows, those two buttons are the only way to step.
    action = bound(keys.press, app, key) if binding.when(app) else bound(binding.act, app)
    ui.button(
        rect,
        binding.about,
        action,
        icon=icon,
        turn=turn,
        lit=ui.theme.warn if lit else None,
        tip=f"{binding.about} ({key})",
    )


def _playback(ui: Ui, app: App, right: float, y: float) -> float:
    playback = app.playback
    place = FRect(right - BUTTON, y, BUTTON, BUTTON)
    ui.button(place, "Everything else", lambda: setattr(app, "overlay", EverythingMenu()), icon="menu")
    ui.text(f"{playback.speed:g}×", (place.x - 22, place.centery), 12, ui.theme.muted, "center")
    slider = FRect(place.x - 106, y, 66, BUTTON)
    last = len(SPEEDS) - 1
    ui.slider(
        "Speed",
        slider,
        playback.notch / last,
        lambda share: setattr(playback, "speed", SPEEDS[round(share * last)]),
        "Speed (+ and −)",
    )
    place.x = slider.x - BUTTON - 4
    stopped = playback.paused and not app.hurrying
    for key, icon, turn in (
        ("F", "fast", 0),
        ("Shift+→", "skip", 0),
        ("→", "step", 0),
        ("Space", "play" if stopped else "pause", 0),
        ("←", "step", 180),
        ("R", "restart", 0),
    ):
        _key_button(ui, app, place, key, icon, turn, lit=key == "F" and app.hurrying)
        place = place.move(-BUTTON - 3, 0)
    return place.right


def _setup(ui: Ui, app: App, room: FRect, few: bool) -> None:
    picture = app.picture
    parts = {part.role: part.title for part in picture.entrants[0].parts}
    entries: list[tuple[str, Callable[[FRect], Overlay] | str]] = []
    if not few:
        entries.append((scenario_title(picture), lambda under: scenario_menu(app, under)))
    if not few and not app.racing and picture.world == "maze":
        entries.append((f"Robot: {parts['robot']}", lambda under: agent_menu(app, under, "robot")))
    elif not few and not app.racing:
        entries.append((f"Driver: {parts['driver']}", lambda under: agent_menu(app, under, "driver")))
        entries.append(
            (
                f"Supervisor: {parts.get('supervisor', 'None')}",
                lambda under: agent_menu(app, under, "supervisor"),
            )
        )
    on = any(
        isinstance(scene := entrant.scene, CrossingScene) and scene.supervising
        for entrant in picture.entrants
    )
    holders = [LETTERS[index] for index, entrant in enumerate(picture.entrants) if len(entrant.parts) > 1]
    if picture.world == "maze":
        entries.append(("Switch exit", "X"))
    else:
        state = "on" if on else "off"
        whose = f" of {', '.join(holders)}" if len(holders) < len(picture.entrants) else ""
        words = f"Supervisor{whose} {state}" if holders else "Add a supervisor"
        entries.append((words if few or app.racing else state.capitalize(), "S"))
    entries += [] if few else [("Adjust", "A"), ("Race", "G")]

    widths = [max(ui.button_width(text, not isinstance(does, str)) - 3, 42) for text, does in entries]
    # Long names give way, the longest first.
    while sum(widths) + 4 * len(widths) > room.w:
        widths[widths.index(max(widths))] -= 2
    x = room.x
    for (text, does), width in zip(entries, widths, strict=True):
        place = FRect(x, room.y, width, room.h)
        if isinstance(does, str):
            lit = ui.theme.good if does == "S" and on else None
            ui.button(
                place,
                text,
                bound(keys.press, app, does),
                lit=lit,
                tip=f"{keys.BINDINGS[does].about} ({does})",
            )
        else:
            shown = text if ui.button_width(text, True) - 4 <= width else text.partition(": ")[2] or text
            ui.button(place, shown, bound(_drop, app, does, place), menu=True)
        x += width + 4


def _drop(app: App, menu: Callable[[FRect], Overlay], under: FRect) -> None:
    app.overlay = menu(under)


def hint_bar(ui: Ui, app: App, rect: FRect) -> None:
    hints = [
        (binding.key, binding.hint)
        for binding in keys.BINDINGS.values()
        if binding.hint and binding.when(app)
    ]
    if app.player is not None:
        steering = (
            [("→", "speed up"), ("←", "brake")] if keys.crossing(app) else [("← ↑ → ↓", "choose a way")]
        )
        hints = steering + [(key, "hand back" if key == "H" else hint) for key, hint in hints if key != "F"]
    if app.playback.paused:
        hints = [(key, "play" if key == "Space" else hint) for key, hint in hints]
    if app.editor:
        hints = [("Ctrl+Z", "undo"), *((key, "done" if key == "E" else hint) for key, hint in hints)]

    def width(key: str, hint: str) -> float:
        return max(ui.width(key, 11.5, True) + 12, 21) + 6 + ui.width(hint, 12.5) + 16

    while sum(width(*hint) for hint in hints) > rect.w:
        del hints[-2]
    x = rect.x
    for key, hint in hints:
        place = FRect(x, rect.y, width(key, hint) - 10, rect.h)
        hovered = key in keys.BINDINGS and ui.hotspot(f"hint {key}", place, bound(keys.press, app, key))
        cap = ui.key_cap(key, (x, rect.centery))
        ui.text(hint, (cap.right + 6, rect.centery), 12.5, ui.theme.text if hovered else ui.theme.muted)
        x += width(key, hint)
