"""What the user has the map show, and the menu of its axes."""

from pygame import FRect

from game.session.gym.picture import Layer
from game.window.dialogs.menus import Menu, MenuItem
from game.window.frame import Frame
from game.window.ui.pointer import scaled
from game.window.ui.widgets import Ui, bound

LAYERS: dict[Layer, str] = {
    "value": "the reward that it expects from each spot on, V",
    "action": "what it would most like to do at each spot",
    "risk": "the supervisor's risk for the worst action at each spot",
}
MOST_IN_A_MENU = 18


class MapChoice:
    def __init__(self) -> None:
        self.axes: tuple[int, int] | None = None
        self.layer: Layer = "value"
        self._toured: tuple[str, ...] = ()

    def begin_run(self) -> None:
        self.axes = None

    def follow(self, frame: Frame) -> None:
        if (toured := frame.tour.layers if frame.tour else ()) != self._toured:
            self._toured, self.layer = toured, next((one for one in LAYERS if one in toured), "value")
        if self.layer not in offered_layers(frame):
            self.layer = "value"

    def turn(self, frame: Frame) -> None:
        offered = offered_layers(frame)
        self.layer = [*offered, "value"][offered.index(self.layer) + 1]

    def pick(self, shown: tuple[int, int], upright: bool, number: int) -> None:
        """Picking the other axis's number swaps the two."""
        this, other = shown[::-1] if upright else shown
        other = this if other == number else other
        self.axes = (other, number) if upright else (number, other)


def offered_layers(frame: Frame) -> list[Layer]:
    supervised = any(len(entrant.parts) > 1 for entrant in frame.picture.entrants)
    return [layer for layer in LAYERS if supervised or layer != "risk"]


class AxisMenu:
    """With many numbers it comes in pages."""

    def __init__(
        self,
        choice: MapChoice,
        axes: tuple[int, int],
        upright: bool,
        names: tuple[str, ...],
        under: FRect,
        scale: float,
    ) -> None:
        self._names = names
        self._choice, self._axes, self._upright = choice, axes, upright
        self._under, self._scale, self._first = under, scale, 0

    def __call__(self, ui: Ui, frame: Frame) -> None:
        names, most = self._names, min(MOST_IN_A_MENU, int(ui.area.h / 29) - 4)
        items = [
            MenuItem(
                name,
                "",
                bound(self._choice.pick, self._axes, self._upright, at),
                at == self._axes[self._upright],
            )
            for at, name in enumerate(names)
        ][self._first : self._first + most]
        if len(names) > most:
            items.append(MenuItem("More…", "", bound(self._turn, frame, most)))
        Menu(scaled(self._under, self._scale / ui.scale), items, "The run goes on.")(ui, frame)

    def _turn(self, frame: Frame, count: int) -> None:
        self._first = self._first + count if self._first + count < len(self._names) else 0
        frame.do.open(self)
