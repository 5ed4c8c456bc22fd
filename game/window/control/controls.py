"""Between the app and its panels: the frame that they are given, and what becomes of what they report."""

from collections.abc import Sequence
from pathlib import Path

from pygame import Surface

from game.session.calls import opening
from game.session.showing.picture import CHALLENGES, TOUR, TabName
from game.window.control import actions, keys
from game.window.control.app import App
from game.window.dialogs.welcome import Welcome
from game.window.frame import Ask, Dialog, Frame, TakesKeys
from game.window.panels.screen import draw_screen, scale_for
from game.window.sound.cues import Sound
from game.window.ui.widgets import Ui
from game.window.worlds import VIEWS

LONG_RUN = 1000
"""In a longer one, the effect of a change would be too small to see on the whole chart."""


class AppControls:
    def __init__(self, app: App) -> None:
        self._app = app

    def frame(self) -> Frame:
        app = self._app
        return Frame(
            picture=app.picture,
            known=app.playback.known,
            playback=app.playback,
            terms=app.view.terms,
            keys=keys.keys_of(app),
            tabs=(*VIEWS, TOUR) if app.projector or app.enlarged else (*VIEWS, TOUR, CHALLENGES),
            messages=app.said,
            hurrying=app.client.hurrying,
            editing=app.editing,
            projector=app.projector,
            recent=app.display.recent,
            awaits_player=app.awaits_player,
            in_match=app.in_match,
            tour=app.touring.page() if app.touring else None,
            dialog=app.display.dialog,
            do=self,
            enlarged=app.enlarged,
            chart=app.display.chart,
            target=app.client.target,
            bare=app.display.bare,
            screen=app.challenging.screen() if app.challenging else None,
            veto_armed=app.veto_key.armed(app.picture),
        )

    def draw(self, surface: Surface) -> Ui:
        app, frame = self._app, self.frame()
        app.view.update(app.picture, app.editing, app.client.answered)
        app.pointer.begin_frame()
        ui = Ui(surface, scale_for(surface.size, frame), app.display.theme, app.pointer, frame.bare)
        app.drew(draw_screen(ui, frame, app.view))
        return ui

    def key_down(self, key: str, repeated: bool) -> None:
        app, arrow = self._app, keys.ARROWS.get(key)
        if not repeated:
            app.pointer.let_go()  # a stroke comes before whatever the key does
        if isinstance(app.display.dialog, TakesKeys) and app.display.dialog.take_key(key, self.frame()):
            return
        if app.challenging and app.challenging.take_key(key, repeated):
            return
        if key == "B":
            app.veto_key.hold()
        if app.touring and (digit := key.removeprefix("Shift+")).isdecimal():
            self.guess(int(digit) - 1)
        elif arrow is None or app.picture.player is None:
            keys.press(app, self.frame(), key, repeated)
        elif app.display.dialog is None:
            app.messages.keep_only(errors=True)
            app.playback.play()
            app.view.steer(app.picture, arrow, repeated, self.ask)

    @property
    def ask(self) -> Ask:
        return self._app.ask

    def press(self, key: str) -> None:
        app = self._app
        if isinstance(app.display.dialog, Welcome):
            self.close()
        if not (app.challenging and app.challenging.take_key(key, False)):
            keys.press(app, self.frame(), key)

    def veto(self) -> None:
        self._app.veto_key.tap(self._app.playback, self.ask)

    def open(self, dialog: Dialog) -> None:
        self._app.display.open(dialog)

    def close(self) -> None:
        self._app.display.close()

    def show_tab(self, tab: TabName) -> None:
        actions.show(self._app, tab)

    def go_to(self, episode: int) -> None:
        actions.go_to_episode(self._app, episode)

    def jump(self, forward: bool, vetoes: bool) -> None:
        actions.jump(self._app, forward, vetoes)

    def play(self) -> None:
        self._app.playback.play()

    def fast_forward(self, target: int) -> None:
        self.close()
        actions.fast_forward(self._app, target)

    def sound(self, name: Sound) -> None:
        self._app.sounds.play(name)

    def guess(self, choice: int) -> None:
        if self._app.touring:
            self._app.touring.guess(choice)

    def open_tour(self, path: Path) -> None:
        actions.open_tour(self._app, path)

    def set_speed(self, speed: float) -> None:
        self._app.playback.set_speed(speed)

    def toggle_recent(self) -> None:
        self._app.display.set_recent(not self._app.display.recent)

    def enlarge(self, panel: str) -> None:
        self._app.display.enlarge(panel)

    def choose_chart(self, panel: str) -> None:
        self._app.display.choose_chart(panel)

    def show_latest(self) -> None:
        if self._app.picture.moment[0] > LONG_RUN:
            self._app.display.set_recent(True)

    def start_race(self, agents: Sequence[str], scenario: str | None) -> None:
        self.close()
        self._app.display.set_editing(False)
        self.set_speed(1)
        if scenario:
            self.ask(opening.open_built_in, scenario, agents)
        else:
            self.ask(opening.restart, agents)
        self.play()

    def open_file(self, path: Path) -> None:
        actions.open_file(self._app, path)

    def dismiss_messages(self) -> None:
        self._app.messages.clear()
