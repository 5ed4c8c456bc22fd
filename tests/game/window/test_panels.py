"""Any panel by its name: large, in a tour and in a recording. And the return."""

import pygame
import pytest

from game.session.tours.script import read_script
from game.window import offscreen
from game.window.control.actions import begin_tour
from game.window.control.controls import AppControls
from game.window.panels.catalogue import panels_of
from learners.training.run import Run
from sim.errors import InputError


def touring(window, tmp_path, chapter, *beats):
    text = f'[[chapter]]\ntitle = "T"\n{chapter}\n' + "".join(f"[[chapter.beat]]\n{one}\n" for one in beats)
    (tmp_path / "tour.toml").write_text(text)
    player = window("maze")
    begin_tour(player.app, read_script(tmp_path / "tour.toml"))
    player.wait()
    return player


@pytest.mark.parametrize("setup", [("crossing", "qrl"), ("maze", "adaptive"), ("maze", "q", "scout")])
def test_z_enlarges_each_panel_in_turn_with_its_text_whole(window, setup):
    player = window(*setup, after=12)
    for name in panels_of(player.app.view):
        player.press("Z")
        ui = player.loop.ui
        assert player.app.enlarged == name
        assert [text for text, at in ui.texts if text.endswith("…") or not ui.area.contains(at)] == []
    player.press("Z")
    assert player.app.enlarged == ""


def test_an_enlarged_chart_is_alone_larger_and_still_clicked_in_the_right_place(window):
    player = window("maze", after=40)
    player.press("P")
    player.click("Enlarge", "Total reward")
    heights = {text: place.h for text, place in player.loop.ui.texts}
    assert heights["Total reward"] > 1.5 * heights["Enlarge"]
    assert "Tries that find an exit" not in heights
    player.click("Total reward")
    assert player.run.state.moment == (20, 0)
    player.press("Esc")
    assert "Tries that find an exit" in player.texts


def test_the_return_is_a_counter_and_a_chart_that_goes_below_zero(window):
    player = window("crossing", "qrl", after=3)
    player.press("→", "→", "→")
    player.wait(2)
    steps = player.run.state.step
    assert steps and f"return −{2 * steps}" in player.screen
    player.click("Another chart", "Total reward")
    assert "Steps to cross" not in player.texts
    chart = player.spot("Total reward")
    assert any(text[0] == "−" and chart.move(-40, 0).colliderect(at) for text, at in player.loop.ui.texts)


def test_a_beat_shows_any_panel_beside_the_stage_or_alone(window, tmp_path):
    beats = "", 'panel = "update"', 'panel = "update"\nenlarge = true'
    player, seen = touring(window, tmp_path, 'world = "maze"\npanel = "return"', *beats), []
    for _ in beats:
        seen.append([words in player.screen for words in ("Total reward", "The last update", "Try 1")])
        player.press("Page Down")
    assert seen == [[True, False, True], [False, True, True], [False, True, False]]


def test_a_panel_that_the_world_lacks_is_refused_but_any_chapter_may_ask_for_the_tree(window, tmp_path):
    with pytest.raises(InputError, match=r"no panel 'decision'.*update"):
        touring(window, tmp_path, 'world = "maze"', 'panel = "decision"')
    assert "Tries that find" in touring(window, tmp_path, 'world = "maze"\npanel = "tree"', "").screen


def test_a_three_way_race_in_a_tour_names_everyone_and_p_shows_the_details(window, tmp_path):
    player = touring(window, tmp_path, 'world = "crossing"\nagents = ["qrl", "rlsr", "rls"]', 'say = "Hi"')
    assert "…" not in player.screen and "finish in" not in player.screen
    assert player.screen.count("RLSR") == 4
    player.press("P")
    assert {"Hi", "Steps to cross"} <= set(player.texts)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [True, True, True]),
        ({"toolbar": False, "projector": True}, [False, True, True]),
        ({"panel": "stage"}, [False, True, False]),
        ({"panel": "outcomes"}, [False, False, True]),
    ],
)
def test_a_recording_leaves_out_the_toolbar_or_takes_one_panel(options, expected):
    surface = pygame.Surface((1280, 720))
    app = offscreen._started(Run.start("maze"), surface, offscreen.Shot(**options))
    screen = " ".join(text for text, _ in AppControls(app).draw(surface).texts)
    assert [words in screen for words in ("Crossing", "Adaptive", "Tries that find")] == expected


def test_a_panel_alone_still_knows_the_junctions_and_names_the_racers(window):
    player = window("maze", "q", "scout", after=12)
    player.press("P")
    player.click("Enlarge", "Steps to an exit")
    assert {"A Q-learning", "B Scout"} <= set(player.texts)
    player.click("Enlarge", "Chance of each way")
    assert "Junction 1: each way's chance" in player.texts
