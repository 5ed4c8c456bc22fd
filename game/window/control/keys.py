"""The one table of keys. It feeds input, the hint bar, the help screen and the menu."""

from collections.abc import Callable
from dataclasses import dataclass

from game.session.calls import interventions, opening, rewind
from game.session.session import Call, Session
from game.window.control import actions
from game.window.control.app import App
from game.window.dialogs.help import Help
from game.window.dialogs.race_picker import RacePicker
from game.window.dialogs.target_picker import TargetPicker
from game.window.dialogs.tuning import Tuner
from game.window.frame import Dialog, Frame, ListedKey
from game.window.worlds import VIEWS
from sim.cells import Direction

Act = Callable[[App], object]


@dataclass(frozen=True)
class Binding:
    key: str
    about: str
    act: Act
    when: Callable[[App], object] | None = None
    hint: str = ""
    repeats: bool = False


def touring(app: App) -> bool:
    return app.touring is not None


def opens(kind: Callable[[App], Dialog]) -> Act:
    def toggle(app: App) -> None:
        fresh = kind(app)
        app.display.close() if type(app.display.dialog) is type(fresh) else app.display.open(fresh)

    return toggle


def at_rest(call: Call) -> Act:
    def pause_and_ask(app: App) -> None:
        app.pause()
        app.client.ask(call)

    return pause_and_ask


def pick_target(app: App) -> None:
    app.pause()  # or the run could pass the number while it is typed
    opens(lambda _: TargetPicker())(app)


WORLDS_OWN = None
"""Where in a group the worlds' own keys stand."""
GROUPS: dict[str, tuple[Binding | None, ...]] = {
    "Time": (
        Binding("Space", "Pause or play", actions.toggle_pause, hint="pause"),
        Binding("→", "One step", actions.step, hint="step", repeats=True),
        Binding("Shift+→", "One episode", at_rest(Session.finish_episode), repeats=True),
        Binding("←", "Back one step", at_rest(rewind.back_a_step), hint="back", repeats=True),
        Binding("Shift+←", "Back one episode", at_rest(rewind.back_an_episode), repeats=True),
        Binding("F", "Fast-forward", actions.fast_forward, hint="fast-forward"),
        Binding("Shift+F", "Fast-forward to a target", pick_target),
        Binding("+", "Faster", lambda app: actions.change_speed(app, 1)),
        Binding("−", "Slower", lambda app: actions.change_speed(app, -1)),
        Binding("N", "Next failure or veto", lambda app: actions.jump(app, True, True)),
        Binding("Shift+N", "Previous one of those", lambda app: actions.jump(app, False, True)),
        Binding("C", "Next failure only", lambda app: actions.jump(app, True, False)),
        Binding("Shift+C", "Previous failure only", lambda app: actions.jump(app, False, False)),
    ),
    "Interfere": (
        Binding("S", "Supervisor on or off", lambda app: app.ask(interventions.supervise), hint="supervisor"),
        WORLDS_OWN,
        Binding(
            "H",
            "Drive or walk yourself",
            actions.take_over,
            lambda app: app.view.terms.steering,
            hint="play yourself",
        ),
        Binding("B", "Veto the next move yourself", actions.veto),
        Binding("E", "Edit the world", actions.edit, lambda app: app.view.terms.editor_title, hint="edit"),
        Binding("Ctrl+Z", "Undo an edit", lambda app: app.ask(interventions.undo), repeats=True),
        Binding("Ctrl+Y", "Redo an edit", lambda app: app.ask(interventions.undo, True), repeats=True),
        Binding("A", "Adjust the parameters", opens(lambda app: Tuner())),
        Binding("G", "Set up a race", opens(lambda app: RacePicker(app.picture, app.view.terms))),
        Binding("R", "Forget and restart", actions.restart, hint="restart"),
        Binding("Page Down", "Tour: go on", lambda app: app.tour.turn(1) if app.tour else None, touring),
        Binding("Page Up", "Tour: go back", lambda app: app.tour.turn(-1) if app.tour else None, touring),
        Binding(
            "L", "Tour: loop unattended", lambda app: app.tour.toggle_loop() if app.tour else None, touring
        ),
    ),
    "See and keep": (
        WORLDS_OWN,
        Binding("Tab", "The next world", actions.next_world, hint="next world"),
        Binding("P", "Projector view", lambda app: app.display.toggle_projector(touring(app))),
        Binding("Z", "Enlarge the next panel", actions.enlarge_next),
        Binding("D", "Dark or light", actions.toggle_theme),
        Binding("M", "Sound on or off", actions.toggle_sound),
        Binding("F11", "Full screen", lambda app: app.display.set_full_screen(not app.display.full_screen)),
        Binding(
            "V",
            "Record a GIF, or stop",
            lambda app: app.capture.toggle_recording(app.picture.world, app.clock),
        ),
        Binding("F12", "Screenshot", lambda app: app.capture.screenshot(app.picture.world)),
        Binding("Ctrl+S", "Save the run", lambda app: app.ask(opening.save)),
        Binding("Ctrl+O", "Open a run, a map or a tour", opens(lambda app: app.file_picker.reopened())),
        Binding("K", "Go on with the last kept run", actions.resume_last),
        Binding("Esc", "Close what is open", actions.dismiss),
        Binding("F1", "Help", opens(lambda app: Help()), hint="all keys"),
    ),
}
BINDINGS = {binding.key: binding for group in GROUPS.values() for binding in group if binding}
ARROWS: dict[str, Direction] = {"←": "left", "→": "right", "↑": "up", "↓": "down"}


def keys_of(app: App) -> dict[str, ListedKey]:
    """All of them, the other worlds' too, in the table's order."""
    playing, own = app.picture.player is not None, {key.name: key for key in app.view.keys}
    anywhere = {key.name: key for view in VIEWS.values() for key in view.keys} | own
    keys = []
    for group, bindings in GROUPS.items():
        for one in bindings:
            if one:
                applies = bool(one.when is None or one.when(app)) and not (playing and one.key in ARROWS)
                keys.append(ListedKey(one.key, one.about, group, one.hint, "", applies))
            else:
                keys += [
                    ListedKey(key.name, key.about, group, key.hint, key.button, key.name in own)
                    for key in anywhere.values()
                    if key.group == group
                ]
    return {key.name: key for key in keys}


def press(app: App, frame: Frame, name: str, repeated: bool = False) -> None:
    """Do what a key does. Buttons come through here too."""
    if (key := frame.keys.get(name) or frame.keys.get(name.removeprefix("Shift+"))) is None:
        return
    if key.name != "Esc":
        app.messages.keep_only(errors=True)
    binding = BINDINGS.get(key.name)
    own = next((one for one in app.view.keys if one.name == key.name), None)
    if repeated and not (binding and binding.repeats):
        return
    if own is None and binding is None:
        world = next(world for world, view in VIEWS.items() if key.name in (one.name for one in view.keys))
        app.messages.tell(f"{key.name} is for the {world}. Tab goes through the worlds.")
    elif not (binding and binding.when) or binding.when(app):
        if app.touring and key.group != "See and keep" and not (binding and binding.when is touring):
            app.touring.let_go()
        binding.act(app) if binding else own and own.act(app.view, frame)
