"""Nothing is clipped or overlaps, and no sequence of events breaks the window."""

import random
from itertools import combinations

import pygame
import pytest

from learners.training.run import Run
from learners.training.state import RunState
from sprites.typesetting import missing

VIEWS = {
    "crossing": (("crossing", "rls"), ["", "A", "E", "T", "G", "F1", "P", "Ctrl+O"]),
    "foresight": (("crossing", "quick+foresight"), ["", "A", "T"]),
    "three cars": (("crossing", "qrl", "random", "quick"), ["", "A", "P"]),
    "adaptive": (("maze", "adaptive"), ["", "E", "G", "F1", "P"]),
    "scout": (("maze", "scout"), ["", "A"]),
    "four robots": (("maze", "adaptive", "q", "dyna", "scout"), ["", "P"]),
    "grid": (("grid", "expected-sarsa+tree"), ["", "E", "G", "F1", "P"]),
    "two planners": (("grid", "value-iteration", "policy-iteration"), ["", "P"]),
    "a network": (("gym", "reinforce+tree"), ["", "A", "G", "F1", "P", "Q"]),
    "four in the gym": (("gym", "ppo", "dqn", "tiles", "q"), ["", "A", "P"]),
}


@pytest.mark.parametrize("view", VIEWS)
def test_all_text_is_whole_on_screen_and_clear_of_other_text(window, view):
    setup, keys = VIEWS[view]
    player = window(*setup, after=12)
    for size in ((1024, 640), (1280, 720), (1920, 1080), (1400, 1050)):
        player.resize(size)
        for key in keys:
            player.press(*[key] * bool(key))
            ui = player.loop.ui
            assert [
                text for text, place in ui.texts if text.endswith("…") or not ui.area.contains(place)
            ] == []
            inked = [(text, place.inflate(-1, -place.h * 0.35)) for text, place in ui.texts]
            assert [(a, b) for (a, one), (b, other) in combinations(inked, 2) if one.colliderect(other)] == []
            assert missing(player.screen) == []
            player.press(*[key] * bool(key))


def test_text_grows_with_the_window(window):
    player, heights = window("maze"), []
    for size in ((1280, 720), (3840, 2160)):
        player.resize(size)
        heights.append(dict(player.loop.ui.texts)["Challenges"].h * player.loop.ui.scale)
    assert heights[1] == pytest.approx(3 * heights[0], rel=0.08)


def test_on_a_hidpi_screen_the_mouse_counts_in_points(window):
    player = window()
    real = player.loop.window

    class Retina:
        size, get_surface, flip, destroy = (640, 360), real.get_surface, real.flip, real.destroy

    player.loop.window = Retina()
    x, y = player.spot("Maze").center
    player.click((x / 2, y / 2))
    assert player.app.picture.world == "maze"


def meddle(player, dice, events):
    keys = [key for key in player.keys if key not in ("F11", "V", "F12")] + ["↑", "↓"]
    for _ in range(events):
        area, roll = player.loop.ui.area, dice.random()
        # The tour's chapters take seconds to learn, and have a test of their own.
        spots = [spot.rect for spot in player.app.pointer.hotspots if spot.name not in ("Tour", "Home", "Up")]
        rect = dice.choice(spots)
        point = rect.x + dice.random() * rect.w, rect.y + dice.random() * rect.h
        if any(
            spot.name == "Tour" and spot.rect.inflate(4, 4).collidepoint(point)
            for spot in player.app.pointer.hotspots
        ):
            continue
        if roll < 0.4:
            player.press(dice.choice(keys))
        elif roll < 0.75:
            player.click(point)
        elif roll < 0.83:
            player.drag(point, (dice.uniform(-50, area.w + 50), dice.uniform(-50, area.h + 50)))
        elif roll < 0.9:
            player.point_at(point)
            player.post(pygame.MOUSEWHEEL, y=dice.choice([-5, -1, 1, 5]))
        elif roll < 0.92:
            player.resize((dice.randint(800, 1100), dice.randint(500, 800)))
        else:
            player.wait(dice.random() * 2)


@pytest.mark.parametrize("seed", range(4))
def test_random_keys_clicks_and_resizes_leave_a_run_that_replays(window, seed):
    player = window(
        *[("crossing", "qrl+tree"), ("maze",), ("maze", "q", "scout"), ("crossing", "quick+foresight")][
            seed % 4
        ],
        size=(900, 560),
    )
    meddle(player, random.Random(seed), 140)
    run = player.run
    now, state = run.state.moment, run.state.encoded()
    first = run.snapshots.kept[0]
    histories = [history.copy() for history in run.histories]
    replay = Run(run.name, run.seed, RunState.decoded(first.state), histories, run.commands, [first])
    replay.on_departure = pytest.fail
    replay.seek(now)
    assert RunState.decoded(replay.state.encoded()) == RunState.decoded(state)
