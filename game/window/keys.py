"""The one table of keys. It feeds input, the hint bar, the help screen and the menu."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from game.session import meddling, opening
from game.window import actions
from game.window.app import App, Overlay
from game.window.crossing.tree_view import TreeView
from game.window.file_picker import FilePicker
from game.window.race_picker import RacePicker
from game.window.tuning import Tuner
from sim.maze.observation import Direction

Act = Callable[[App], object]
When = Callable[[App], bool]


def always(app: App) -> bool:
    return True


def crossing(app: App) -> bool:
    return app.picture.world == "crossing"


def maze(app: App) -> bool:
    return app.picture.world == "maze"


def watching(app: App) -> bool:
    return app.player is None


def touring(app: App) -> bool:
    return app.touring


def editing(app: App) -> bool:
    return app.editor is not None


@dataclass(frozen=True)
class Binding:
    key: str
    about: str
    act: Act
    when: When = always
    hint: str = ""
    """Its words in the hint bar, if it belongs there."""
    repeats: bool = False


def opens(kind: Callable[[], Overlay]) -> Act:
    def toggle(app: App) -> None:
        fresh = kind()
        app.overlay = None if type(app.overlay) is type(fresh) else fresh

    return toggle


def _help() -> Overlay:
    from game.window.help import Help  # it lists this table

    return Help()


def _turn_page(pages: int) -> Act:
    return lambda app: app.tour.turn(app, pages) if app.tour else None


GROUPS: dict[str, tuple[Binding, ...]] = {
    "Time": (
        Binding("Space", "Pause or play", actions.toggle_pause, hint="pause"),
        Binding("→", "One step", actions.step, watching, "step", repeats=True),
        Binding("Shift+→", "One episode", actions.step_episode, repeats=True),
        Binding("←", "Back one step", actions.step_back, watching, "back", repeats=True),
        Binding("Shift+←", "Back one episode", actions.episode_back, repeats=True),
        Binding("F", "Fast-forward", actions.fast_forward, hint="fast-forward"),
        Binding("+", "Faster", lambda app: actions.change_speed(app, 1)),
        Binding("−", "Slower", lambda app: actions.change_speed(app, -1)),
        Binding("N", "Next crash, veto or failed try", lambda app: actions.jump(app, True, True)),
        Binding("Shift+N", "Previous one of those", lambda app: actions.jump(app, False, True)),
        Binding("C", "Next crash only", lambda app: actions.jump(app, True, False), crossing),
        Binding("Shift+C", "Previous crash only", lambda app: actions.jump(app, False, False), crossing),
    ),
    "Interfere": (
        Binding("S", "Supervisor on or off", actions.supervise, crossing, "supervisor"),
        Binding("X", "Switch an exit and a dead end", actions.switch, maze, "switch exit"),
        Binding("H", "Drive or walk yourself", actions.take_over, hint="play yourself"),
        Binding("E", "Edit the road or maze", actions.edit, hint="edit"),
        Binding("Ctrl+Z", "Undo an edit", lambda app: app.ask(meddling.undo), repeats=True),
        Binding("Ctrl+Y", "Redo an edit", lambda app: app.ask(meddling.undo, True), repeats=True),
        Binding("A", "Adjust the parameters", opens(Tuner)),
        Binding("G", "Set up a race", opens(RacePicker)),
        Binding("R", "Forget and restart", actions.restart, hint="restart"),
        Binding("Page Down", "Tour: go on", _turn_page(1), touring),
        Binding("Page Up", "Tour: go back", _turn_page(-1), touring),
        Binding(
            "L", "Tour: loop unattended", lambda app: app.tour.toggle_loop() if app.tour else None, touring
        ),
    ),
    "See and keep": (
        Binding("T", "The whole tree", opens(TreeView), crossing, "tree"),
        Binding("Tab", "The other world", actions.other_world, hint="other world"),
        Binding("P", "Projector view", actions.toggle_projector),
        Binding("D", "Dark or light", actions.toggle_theme),
        Binding("F11", "Full screen", actions.toggle_full_screen),
        Binding("V", "Record a GIF, or stop", actions.toggle_recording),
        Binding("F12", "Screenshot", actions.screenshot),
        Binding("Ctrl+S", "Save the run", lambda app: app.ask(opening.save)),
        Binding("Ctrl+O", "Open a run, scenario or maze", opens(FilePicker)),
        Binding("K", "Go on with the last kept run", actions.resume_last),
        Binding("Esc", "Close what is open", actions.dismiss),
        Binding("F1", "Help", opens(_help), hint="all keys"),
    ),
}
BINDINGS = {binding.key: binding for group in GROUPS.values() for binding in group}
ARROWS: dict[str, Direction] = {"←": "left", "→": "right", "↑": "up", "↓": "down"}

_NAMES = {
    pygame.K_SPACE: "Space",
    pygame.K_TAB: "Tab",
    pygame.K_ESCAPE: "Esc",
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
    pygame.K_UP: "↑",
    pygame.K_DOWN: "↓",
    pygame.K_PAGEDOWN: "Page Down",
    pygame.K_PAGEUP: "Page Up",
    pygame.K_F1: "F1",
    pygame.K_F11: "F11",
    pygame.K_F12: "F12",
}
_SIGN_PLACES = {pygame.KSCAN_MINUS: "−", pygame.KSCAN_EQUALS: "+"}
"""The two keys after 0, for layouts that have + or − on a digit's key."""
_SIGN_KEYS = {
    pygame.K_PLUS: "+",
    pygame.K_EQUALS: "+",
    pygame.K_KP_PLUS: "+",
    pygame.K_MINUS: "−",
    pygame.K_KP_MINUS: "−",
}


def key_name(event: pygame.Event) -> str:
    """As the table spells it. A letter is the one on the key or, with no Latin letter there, its place."""
    if sign := _SIGN_KEYS.get(event.key):
        return sign
    scancode, mod = getattr(event, "scancode", 0), getattr(event, "mod", 0)
    if pygame.K_a <= event.key <= pygame.K_z:
        name = chr(event.key).upper()
    elif not 0 < event.key < 128 and pygame.KSCAN_A <= scancode <= pygame.KSCAN_Z:
        name = chr(ord("A") + scancode - pygame.KSCAN_A)
    else:
        name = _NAMES.get(event.key) or _SIGN_PLACES.get(scancode, "")
    if mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return "Ctrl+Y" if name == "Z" and mod & pygame.KMOD_SHIFT else f"Ctrl+{name}"  # both mean redo
    if mod & pygame.KMOD_ALT:
        return f"Alt+{name}"
    return f"Shift+{name}" if mod & pygame.KMOD_SHIFT and f"Shift+{name}" in BINDINGS else name


def press(app: App, key: str, repeated: bool = False) -> None:
    """Do what a key does. Buttons come through here too."""
    if key in BINDINGS and key != "Esc":
        app.messages = [one for one in app.messages if one[0].error]
    if key in ARROWS and app.player is not None:
        if not repeated or maze(app):
            actions.steer(app, ARROWS[key])
    elif (binding := BINDINGS.get(key)) and binding.when(app) and (binding.repeats or not repeated):
        if app.tour and app.touring and binding.when is not touring and binding not in GROUPS["See and keep"]:
            app.tour.let_go()
        binding.act(app)
    elif binding and not repeated and binding.when in (crossing, maze):
        app.tell(f"{key} is for the {'maze' if crossing(app) else 'crossing'}. Tab goes there.")
