import pygame
import pytest

from game.session.process.link import DirectLink
from game.session.session import Session
from game.window.launch import Opening, opened_app
from game.window.loop import FrameLoop, open_window
from game.window.state.display import Display
from learners.training.run import Run

KEYS = {"→": "right", "←": "left", "↑": "up", "↓": "down", "Esc": "escape", "Enter": "return", "−": "-"}
MODS = {"Shift": pygame.KMOD_LSHIFT, "Ctrl": pygame.KMOD_LCTRL}


class Player:
    """Uses the window as a person does: through real events in its loop, and by what is on screen.

    The window starts paused.
    """

    def __init__(self, link, size, opening):
        self.app, self.frames = opened_app(link, Display(), opening), 0
        self.loop = FrameLoop(open_window(), self.app)
        self.app.pause()
        pygame.event.clear()
        self.resize(size)

    @property
    def run(self):
        return self.app.client.link.session.run

    @property
    def keys(self):
        return self.loop.controls.frame().keys

    @property
    def texts(self):
        return [text for text, _ in self.loop.ui.texts]

    @property
    def screen(self):
        return " ".join(self.texts)

    def wait(self, seconds=0.0, frames=2):
        self.frames += frames
        assert self.frames < 3000, "what the test waits for never comes"
        for _ in range(frames):
            self.loop.frame(seconds / frames)

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))

    def press(self, *names):
        for name in names:
            mod, _, key = name.partition("+") if len(name) > 1 and "+" in name else ("", "", name)
            code = pygame.key.key_code(KEYS.get(key, key).lower())
            self.post(pygame.KEYDOWN, key=code, mod=MODS.get(mod, 0))
            self.post(pygame.KEYUP, key=code, mod=0)
            self.wait()

    def pixel(self, point):
        return round(point[0] * self.loop.ui.scale), round(point[1] * self.loop.ui.scale)

    def spot(self, name):
        return next(spot.rect for spot in reversed(self.app.pointer.hotspots) if spot.name == name)

    def point_at(self, point):
        self.post(pygame.MOUSEMOTION, pos=self.pixel(point))
        self.wait()

    def drag(self, start, end):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.pixel(start), button=1)
        self.post(pygame.MOUSEMOTION, pos=self.pixel(end))
        self.post(pygame.MOUSEBUTTONUP, pos=self.pixel(end), button=1)
        self.wait()

    def click(self, *targets):
        for target in targets:
            point = self.spot(target).center if isinstance(target, str) else target
            self.drag(point, point)

    def cell(self, cell):
        scene = self.app.picture.entrants[0].scene
        return self.app.view.look.camera.lens(
            scene.maze.grid, self.spot("maze"), self.loop.ui.scale, scene.cell
        ).centre(cell)

    def resize(self, size):
        self.loop.window.size = size
        self.app.invalidate()
        self.wait()


@pytest.fixture
def window(folders, capsys, monkeypatch):
    monkeypatch.setattr(
        "game.session.session.SLICE_SECONDS", 0
    )  # or fast-forward would depend on the machine
    players = []

    def opened(
        world="crossing", *agents, scenario=None, seed=0, after=0, size=(1280, 720), link=None, **opening
    ):
        if link is None:
            run = Run.start(world, *agents, scenario=scenario, seed=seed)
            run.train(after)
            link = DirectLink(Session(run))
        players.append(Player(link, size, Opening(**opening)))
        return players[-1]

    yield opened
    for player in players:
        player.loop.window.destroy()
    assert "Traceback" not in capsys.readouterr().err
