"""The bar of menus and playback buttons at the top, and the bar of hints at the bottom."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from game.session.showing.picture import CHALLENGES, TOUR
from game.window.dialogs.menus import EverythingMenu, agent_menu, panel_menu, scenario_menu, tour_menu
from game.window.frame import Dialog, Frame, NamedPanel
from game.window.state.playback import SPEEDS
from game.window.ui.widgets import Ui, bound
from game.window.ui.words import LETTERS, explained, plainly, scenario_title

BUTTON = 30


def top_bar(ui: Ui, frame: Frame, rect: FRect, panels: Mapping[str, NamedPanel] | None) -> None:
    """Given `panels` to enlarge, it is the projector view's, with fewer entries."""
    x, y = tab_bar(ui, frame, rect), rect.centery - BUTTON / 2
    right = _playback(ui, frame, rect.right, y)
    _setup(ui, frame, FRect(x + 10, y, right - x - 20, BUTTON), panels)


def tab_bar(ui: Ui, frame: Frame, rect: FRect) -> float:
    """Gives where it ends."""
    y, shown = rect.centery - BUTTON / 2, CHALLENGES if frame.screen else frame.picture.tab
    tight = frame.projector or bool(frame.enlarged)
    x = rect.x if tight else rect.x + 34
    if not tight:
        ui.sprite("logo", (rect.x + 12, rect.centery + 1), 22)
    for tab in frame.tabs:
        place = FRect(x, y, ui.button_width(tab.capitalize()) - (4 if tight else 2), BUTTON)
        lit = ui.theme.accent if tab == shown else None
        show = bound(frame.do.show_tab, tab)
        if tab == TOUR and frame.tour:
            show = bound(_drop, frame, partial(tour_menu, frame), place)
        x = ui.button(place, tab.capitalize(), show, lit=lit, quiet=True).right + 2
    return x


def _key_button(
    ui: Ui, frame: Frame, rect: FRect, key: str, icon: str, turn: int = 0, lit: bool = False
) -> None:
    binding, action = frame.keys[key], bound(frame.do.press, key)
    ui.button(
        rect,
        binding.about,
        action,
        icon=icon,
        turn=turn,
        lit=ui.theme.warn if lit else None,
        tip=f"{binding.about} ({key})" + ". Shift+F stops at a target" * (key == "F"),
    )


def _playback(ui: Ui, frame: Frame, right: float, y: float) -> float:
    playback = frame.playback
    place = FRect(right - BUTTON, y, BUTTON, BUTTON)
    ui.button(place, "Everything else", lambda: frame.do.open(EverythingMenu()), icon="menu")
    ui.text(f"{playback.speed:g}×", (place.x - 22, place.centery), 12, ui.theme.muted, "center")
    slider = FRect(place.x - 106, y, 66, BUTTON)
    last = len(SPEEDS) - 1
    ui.slider(
        "Speed",
        slider,
        playback.notch / last,
        lambda share: frame.do.set_speed(SPEEDS[round(share * last)]),
        "Speed (+ and −)",
    )
    place.x = slider.x - BUTTON - 4
    stopped = playback.paused and not frame.hurrying
    for key, icon, turn in (
        ("F", "fast", 0),
        ("Shift+→", "skip", 0),
        ("→", "step", 0),
        ("Space", "play" if stopped else "pause", 0),
        ("←", "step", 180),
        ("R", "restart", 0),
    ):
        _key_button(ui, frame, place, key, icon, turn, lit=key == "F" and frame.hurrying)
        place = place.move(-BUTTON - 3, 0)
    return place.right


def _setup(ui: Ui, frame: Frame, room: FRect, panels: Mapping[str, NamedPanel] | None) -> None:
    picture, few = frame.picture, panels is not None
    parts, plain = {part.role: part for part in picture.entrants[0].parts}, frame.terms.plain_names
    tips: dict[str, str] = {}
    wordings: dict[str, list[str]] = {}
    entries: list[tuple[str, Callable[[FRect], Dialog] | str]] = []
    if not few:
        entries.append((scenario_title(picture), lambda under: scenario_menu(frame, under)))
    for role in () if few or frame.racing else picture.task.agents.roles:
        title = parts[role].title if role in parts else "None"
        text = f"{role.capitalize()}: {title}"
        entries.append((text, partial(agent_menu, frame, role)))
        wordings[text] = [plainly(title, plain) if title in plain else text, text, title, title]
        if role not in parts:
            wordings[text] = [f"No {role}"] * 3 + [title]
        tips[text] = explained(parts[role], plain) if role in parts else f"Choose a {role}"
    on = any(entrant.supervising for entrant in picture.entrants)
    holders = [LETTERS[index] for index, entrant in enumerate(picture.entrants) if len(entrant.parts) > 1]
    state = "on" if on else "off"
    whose = f" of {', '.join(holders)}" if len(holders) < len(picture.entrants) else ""
    words = f"Supervisor{whose} {state}" if holders else "Add a supervisor"
    if few or frame.racing:
        entries.append((words, "S"))
        wordings[words] = [words] * 3 + [words if holders else "Supervise"]
    elif holders:
        entries.append((short := state.capitalize(), "S"))
        wordings[short] = [short, short, words, short]  # it says what it switches once the menu does not
    if panels:  # the hint bar, which has a world's own keys, is not there
        entries += [(key.button, key.name) for key in frame.keys.values() if key.button and key.applies]
        entries.append(("Enlarge", partial(panel_menu, frame, panels)))
    else:
        entries += [("Adjust", "A"), ("Race", "G")]

    # Long names give way: first to shorter ones, and then the longest is cut.
    for brevity in range(4):
        shown = [wordings[text][brevity] if text in wordings else text for text, _ in entries]
        widths = [
            max(ui.button_width(text, not isinstance(does, str)) - 3, 42)
            for text, (_, does) in zip(shown, entries, strict=True)
        ]
        if sum(widths) + 4 * len(widths) <= room.w:
            break
    while sum(widths) + 4 * len(widths) > room.w and max(widths) > 2:
        widths[widths.index(max(widths))] -= 2
    x = room.x
    for (text, does), words, width in zip(entries, shown, widths, strict=True):
        place = FRect(x, room.y, width, room.h)
        if isinstance(does, str):
            lit = ui.theme.good if does == "S" and on else None
            ui.button(
                place,
                text,
                bound(frame.do.press, does),
                lit=lit,
                tip=f"{frame.keys[does].about} ({does})",
                label=words,
            )
        else:
            drop = bound(_drop, frame, does, place)
            ui.button(place, text, drop, menu=True, tip=tips.get(text, ""), label=words)
        x += width + 4


def _drop(frame: Frame, menu: Callable[[FRect], Dialog], under: FRect) -> None:
    frame.do.open(menu(under))


def hint_bar(ui: Ui, frame: Frame, rect: FRect) -> None:
    hints = [(key.name, key.hint) for key in frame.keys.values() if key.hint and key.applies]
    if frame.player is not None:
        others = ((key, "hand back" if key == "H" else hint) for key, hint in hints if key != "F")
        hints = [*frame.terms.steering, *others]
    if frame.playback.paused:
        hints = [(key, "play" if key == "Space" else hint) for key, hint in hints]
    if frame.editing:
        hints = [("Ctrl+Z", "undo"), *((key, "done" if key == "E" else hint) for key, hint in hints)]
    draw_hints(ui, frame, rect, hints)


def draw_hints(ui: Ui, frame: Frame, rect: FRect, hints: list[tuple[str, str]]) -> None:
    def width(key: str, hint: str) -> float:
        return max(ui.width(key, 11.5, True) + 12, 21) + 6 + ui.width(hint, 12.5) + 16

    while sum(width(*hint) for hint in hints) > rect.w:
        del hints[-2]
    x = rect.x
    for key, hint in hints:
        place = FRect(x, rect.y, width(key, hint) - 10, rect.h)
        hovered = (
            key in frame.keys
            and frame.keys[key].applies
            and ui.hotspot(f"hint {key}", place, bound(frame.do.press, key))
        )
        cap = ui.key_cap(key, (x, rect.centery))
        ui.text(hint, (cap.right + 6, rect.centery), 12.5, ui.theme.text if hovered else ui.theme.muted)
        x += width(key, hint)
