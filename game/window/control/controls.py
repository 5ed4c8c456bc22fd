"""Between the app and its panels: the frame that they are given, and what becomes of what they report."""

from functools import partial

from pygame import Surface

from game.session.showing.picture import CHALLENGES, TOUR
from game.window.control import actions, keys
from game.window.control.app import App
from game.window.dialogs.welcome import Welcome
from game.window.frame import Controls, Frame, TakesKeys
from game.window.panels.screen import draw_screen, scale_for
from game.window.ui.widgets import Ui
from game.window.worlds import VIEWS


class AppControls:
    def __init__(self, app: App) -> None:
        self._app = app
        self.do = Controls(
            ask=app.ask,
            press=self.press,
            open=app.display.open,
            close=app.display.close,
            show_tab=partial(actions.show, app),
            go_to=partial(actions.go_to_episode, app),
            play=app.playback.play,
            fast_forward=partial(actions.fast_forward, app),
            veto=partial(actions.veto, app),
            guess=partial(actions.guess, app),
            set_speed=app.playback.set_speed,
            toggle_recent=app.display.toggle_recent,
            enlarge=app.display.enlarge,
            choose_chart=app.display.choose_chart,
            show_latest=partial(actions.show_latest, app),
            start_race=partial(actions.start_race, app),
            open_file=partial(actions.open_file, app),
            dismiss_messages=app.messages.clear,
        )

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
            do=self.do,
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
            app.touring.guess(int(digit) - 1)
        elif arrow is None or app.picture.player is None:
            keys.press(app, self.frame(), key, repeated)
        elif app.display.dialog is None:
            app.messages.keep_only(errors=True)
            app.playback.play()
            app.view.steer(app.picture, arrow, repeated, app.ask)

    def press(self, key: str) -> None:
        app = self._app
        if isinstance(app.display.dialog, Welcome):
            app.display.close()
        if not (app.challenging and app.challenging.take_key(key, False)):
            keys.press(app, self.frame(), key)
