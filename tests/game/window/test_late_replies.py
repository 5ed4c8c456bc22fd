"""The worker answers late, so the window goes on showing a run that the session has left."""

import random

import pygame
import pytest

from game.session.process.link import DirectLink
from game.session.session import Session
from learners.training.run import Run
from learners.training.saves import save_run


class LateLink(DirectLink):
    """Each reply takes `frames` looks."""

    frames = 0
    _left = 0

    @property
    def waiting(self):
        return 0.01 * bool(self._reply)

    def send(self, calls, interrupt):
        super().send(calls, interrupt)
        self._left = self.frames

    def receive(self):
        self._left -= 1
        return super().receive() if self._left < 0 else None


@pytest.fixture
def late(window):
    def opened(world, *agents, frames=8):
        link = LateLink(Session(Run.start(world, *agents)))
        player = window(link=link, size=(800, 500))
        link.frames, player.session = frames, link.session
        return player

    return opened


def settle(player):
    while not player.app.settled:
        player.wait()


def walls(player):
    return "".join(player.session.tabs["grid"].run.state.scenario.board.rows).count("#")


def begin_stroke(player):
    player.press("E")
    player.click("wall")
    x, y = player.spot("grid").center
    player.post(pygame.MOUSEBUTTONDOWN, pos=player.pixel((x - 60, y)), button=1)
    player.point_at((x + 60, y))
    return lambda: player.post(pygame.MOUSEBUTTONUP, pos=player.pixel((x + 60, y)), button=1)


@pytest.mark.parametrize("opener", ["T", "G", "A"])
@pytest.mark.parametrize("leaver", ["Tab", "K"])
def test_a_dialog_does_not_outlive_its_world(late, tmp_path, leaver, opener):
    player = late("crossing", "rls")
    save_run(Run.start("maze"), tmp_path / "maze.giveway")
    player.app.last_run = tmp_path / "maze.giveway"
    player.press(leaver, opener)
    assert player.app.display.dialog and player.app.picture.world == "crossing"
    settle(player)
    assert (player.app.picture.world, player.app.display.dialog) == ("maze", None)


def test_the_help_and_the_dials_stay_open_where_they_still_apply(late):
    player = late("crossing", "rls")
    for keys in ("R", "A"), ("Tab", "F1"):
        player.press(*keys)
        settle(player)
        assert player.app.display.dialog


@pytest.mark.parametrize("frames", [0, 8])
def test_a_stroke_that_tab_cuts_short_is_painted_on_its_own_grid(late, frames):
    player = late("grid", frames=frames)
    release = begin_stroke(player)
    player.press("Tab")
    release()
    settle(player)
    assert player.app.picture.world == "gym" and walls(player) >= 2 and not player.app.said


def test_a_stroke_that_begins_after_tab_is_painted_on_the_grid_that_was_shown(late):
    player = late("grid", frames=30)
    player.press("Tab")
    begin_stroke(player)
    settle(player)
    assert (player.session.name, player.app.pointer.held) == ("gym", None) and walls(player) >= 2


def test_a_stroke_is_not_painted_on_another_grid_that_took_its_place(late, tmp_path):
    player = late("grid", frames=30)
    (tmp_path / "room.txt").write_text("S...........\n" + "............\n" * 2 + "...........G")
    player.post(pygame.DROPFILE, file=str(tmp_path / "room.txt"))
    begin_stroke(player)()
    settle(player)
    assert walls(player) == 0 and "meant for cliff" in player.screen


@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_a_user_does_meanwhile_is_a_fault(late, seed):
    dice, player = random.Random(seed), late("grid", frames=5)
    keys = ["Tab"] * 4 + [*"TTGAEEXSRQHZP", "Shift+X", "Ctrl+Z", "→", "←", "Esc", "Enter"]
    for _ in range(120):
        if dice.random() < 0.6:
            player.press(dice.choice(keys))
        else:
            at = player.pixel(dice.choice(player.app.pointer.hotspots).rect.center)
            for kind in dice.choice(
                [[pygame.MOUSEBUTTONDOWN], [pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP]]
            ):
                player.post(kind, pos=at, button=1)
            player.wait()
        player.app.pause()
        assert "A fault in Giveway" not in player.screen
