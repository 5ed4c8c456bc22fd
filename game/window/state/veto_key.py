"""A player's veto key. A tap stops the coming move, and holding it stops each one after that too."""

from game.session.calls import interventions
from game.session.showing.picture import Picture
from game.window.frame import Ask
from game.window.state.playback import Playback


class VetoKey:
    def __init__(self) -> None:
        self._held = False
        self._used_at: object = None

    def armed(self, picture: Picture) -> bool:
        return self._held or self._used_at == (picture.opened, picture.jumped, picture.moment)

    def tap(self, playback: Playback, ask: Ask) -> None:
        # One that comes too late for an episode is not meant for the next.
        if playback.picture.moment[1] or playback.finished:
            self._veto(playback.picture, ask)

    def hold(self) -> None:
        self._held = True

    def let_go(self) -> None:
        self._held = False

    def before_step(self, picture: Picture, ask: Ask) -> None:
        if self._held:
            self._veto(picture, ask)

    def _veto(self, picture: Picture, ask: Ask) -> None:
        now = picture.opened, picture.jumped, picture.moment
        if picture.veto_holder is not None and now != self._used_at:
            self._used_at = now
            ask(interventions.veto, picture.veto_holder)
