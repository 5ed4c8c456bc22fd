"""The gym in the window, and learners that generalise in the other worlds."""

import shutil
from importlib.util import find_spec

import pygame
import pytest

from game.session.gym.maps import map_of, spans_of
from game.session.gym.picture import SHADES
from game.session.tours.script import read_script
from game.window.gym.map import _place
from game.window.panels.catalogue import panels_of
from learners.training.run import Run
from learners.training.saves import save_run
from sim.gym.environment import Environment
from tests import environments
from tests.environments import named


def scene(player):
    return player.app.picture.entrants[0].scene


def test_the_stage_is_the_environments_own_picture_also_after_a_rewind(window):
    player = window("gym", "dqn", after=20)
    player.press("→", "→", "→")
    third = scene(player).picture
    player.press("→")
    assert third.size == (600, 400) and scene(player).picture != third
    player.press("←")
    assert scene(player).picture == third and len(scene(player).trail) == 4
    assert {"angle", "spin", "push left", "value, Q", "chance, π", "max Q⁻(S′, a)"} <= set(player.texts)


def test_an_episodes_last_picture_is_of_its_end(window):
    player = window("gym", "random")
    player.press("Shift+→")
    assert "Failed" in player.texts and abs(scene(player).view.numbers[2]) > 0.209
    assert len(scene(player).trail) == player.run.episodes()[0].steps + 1 and scene(player).picture.colours


def test_playing_on_past_the_end_of_a_rewind_shows_each_ending(window):
    player = window("gym", "random", after=2)
    player.press("←", "→")
    assert player.run.state.moment == (2, 0) and scene(player).trail


def test_watching_changes_nothing_and_fast_forward_draws_only_what_is_shown(window, monkeypatch):
    drawn, real = [], Environment._picture
    monkeypatch.setattr(Environment, "_picture", lambda *given: drawn.append(1) or real(*given))
    monkeypatch.setattr("game.session.session.SLICE_SECONDS", 0.004)
    player, alone = window("gym", "dqn+tree"), Run.start("gym", "dqn+tree")
    player.press("Q", "Q", "F")
    while player.run.state.episode < 40:
        player.wait(1)
    alone.train(40)
    assert player.run.episodes()[:40] == alone.episodes() and len(drawn) < player.run.steps / 4


def test_the_map_shows_what_the_learner_believes_and_is_faint_where_it_has_not_been():
    run = Run.start("gym", "tiles", scenario="mountain-car")
    run.train(5)
    loop = run.state.entrants[0].loop
    chart = map_of(loop, "value", (0, 1), spans_of([loop.world]))
    (width, height), (low, high) = chart.size, chart.ends

    def cell(position, speed):
        return int((0.07 - speed) / 0.14 * height) * width + int((position + 1.2) / 1.8 * width)

    valley, corner = cell(-0.5, 0.001), cell(0.55, -0.065)
    believed = max(loop.actor.values(type(loop.view)((-0.5, 0.001), loop.view.interface)))
    assert low + (chart.shades[valley] - 1) / (SHADES - 2) * (high - low) == pytest.approx(believed, rel=0.1)
    assert chart.strangeness[valley] < 20 and chart.strangeness[corner] > 240


@pytest.mark.parametrize("name", ["taxi", "lander" if find_spec("Box2D") else "acrobot"])
def test_the_dot_stands_where_the_map_says_that_it_has_been(name, window):
    now = scene(window("gym", "random", scenario=name))
    x, y = _place(now, pygame.FRect((0, 0), now.map.size), now.trail[-1])
    assert now.map.strangeness[int(y) * now.map.size[0] + int(x)] < 100 < max(now.map.strangeness)


def test_the_user_picks_the_maps_axes_and_what_it_shows(window):
    player = window("gym", "tiles+tree", after=9)
    assert scene(player).map.axes == (2, 3)
    player.click("Across the map", "position")
    assert scene(player).map.axes == (0, 3) and "→ position" in player.texts
    player.click("Up the map", "position")
    assert scene(player).map.axes == (3, 0)
    for layer in "action", "risk", "value":
        player.press("Q")
        player.wait()
        assert scene(player).map.layer == layer and len(set(scene(player).map.shades)) > 1


@pytest.mark.parametrize("name", ["taxi", "Pendulum-v1", "FrozenLake-v1", "Blackjack-v1", named("mixed")])
def test_every_panel_is_drawn_whole_for_other_spaces(window, name):
    player = window("gym", "reinforce", scenario=name, after=3)
    for key in ["→", "Q", *"Z" * len(panels_of(player.app.view))]:
        player.press(key)
        ui = player.loop.ui
        assert [text for text, at in ui.texts if not ui.area.contains(at)] == [] and not player.app.said


@pytest.mark.parametrize(
    ("name", "said"), [("Corridor", "no picture of its own"), ("BadPicture", "no OpenGL")]
)
def test_with_no_picture_there_are_gauges(window, name, said):
    player = window("gym", scenario=named(name))
    player.press("→")
    assert said in player.screen and {"obs[0]", "obs[1]"} <= set(player.texts) and player.run.state.step == 1


def test_a_player_waits_for_a_first_key_and_then_coasts(window):
    player = window("gym", "tiles", scenario="mountain-car")
    player.press("H")
    player.wait(1, 5)
    world = player.run.state.entrants[0].loop.world
    assert world.actions == []
    player.post(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0)
    player.wait(0.3, 6)
    player.post(pygame.KEYUP, key=pygame.K_RIGHT, mod=0)
    player.wait(0.3, 6)
    assert world.actions[:2] == [2, 2] and world.actions[-2:] == [1, 1]


def test_a_player_sets_a_continuous_control_or_clicks_an_action(window):
    pendulum = window("gym", "ppo", scenario="Pendulum-v1")
    pendulum.press("H", "←")
    assert pendulum.run.state.entrants[0].loop.world.actions[0] == (-1.0,)
    taxi = window("gym", "human", scenario="taxi")
    taxi.click("pick up")
    assert taxi.run.state.entrants[0].loop.world.actions == [4]


def test_a_supervisor_is_refused_where_nothing_is_a_failure(window):
    player = window("gym", scenario="acrobot")
    player.press("S")
    assert "needs to know what a failure is" in player.screen and not player.run.commands


def test_a_breakdown_pauses_and_the_mended_file_goes_on(window, tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "from tests.environments import Breaks\ndef Mine(): return Breaks(after=40)"
    )
    player = window("gym", scenario=f"{path}:Mine")
    player.press("F")
    while not player.app.said:
        player.wait(0.5)
    learned = player.run.state.entrants[0].loop.actor.steps
    assert "jammed" in player.screen and player.app.playback.paused and learned == 40
    player.press("→")
    assert player.run.state.entrants[0].loop.actor.steps == 41


def test_a_saved_run_asks_before_its_code_is_run(window, tmp_path):
    path = shutil.copy(environments.__file__, tmp_path / "mine.py")
    run = Run.start("gym", scenario=f"{path}:Corridor")
    run.train(2)
    save_run(run, tmp_path / "s.giveway")
    path.write_text(f"{path.read_text()}\nopen({str(tmp_path / 'ran')!r}, 'w').close()")
    player = window("grid")
    for answer, world in ("Leave it", "grid"), ("Run the code", "gym"):
        player.post(pygame.DROPFILE, file=str(tmp_path / "s.giveway"))
        player.wait()
        assert not (tmp_path / "ran").exists()
        player.click(answer)
        assert player.run.world == world
    assert (tmp_path / "ran").exists() and player.run.state.episode == 2


def test_a_tour_names_an_id_and_chooses_the_maps_layer(window, tmp_path):
    chapter = 'title = "T"\nworld = "gym"\nagents = ["tiles"]\nscenario = "MountainCar-v0"\nskip = 2'
    (tmp_path / "t.toml").write_text(
        f'[[chapter]]\n{chapter}\n[[chapter.beat]]\nask = "See?"\nshow = ["action"]'
    )
    player = window("grid", script=read_script(tmp_path / "t.toml"))
    player.wait(1, 10)
    assert scene(player).map.layer == "action" and {"See?", "coast"} <= set(player.texts)


def test_divergence_is_told_with_the_dial_to_turn(window):
    player = window(
        "gym", "dqn:alpha=0.1,round=16,batches=2,batch=8,replay=32", scenario="mountain-car", after=15
    )
    assert "have diverged" in player.screen and "Lower its learning rate α" in player.screen


def test_a_faster_speed_takes_several_steps_in_a_frame(window):
    player = window("gym", "random", scenario="mountain-car")
    player.press("+", "+", "+", "Space")
    player.wait(0.5, 30)
    assert player.run.state.step == pytest.approx(0.5 * 8 * 30, rel=0.15)


@pytest.mark.parametrize("agent", ["dqn:round=16", "reinforce", "ppo:round=32"])
def test_on_the_grid_a_network_paints_every_cell(window, agent):
    player = window("grid", agent, scenario="corners", after=4)
    board, sheet = scene(player).board, player.app.picture.overview.sheets[0]
    assert set(sheet.beliefs) == set(filter(board.is_state, board.cells()))
    player.press("Q", "→")
    assert ("chance, π" in player.texts) == (not agent.startswith("dqn"))


@pytest.mark.parametrize("world", ["crossing", "maze"])
@pytest.mark.parametrize("agent", ["tiles", "dqn:round=16", "reinforce+guard", "ppo:round=32"])
def test_their_update_is_shown_in_the_other_worlds(window, world, agent):
    player = window(world, agent, after=40)
    while not {"new value", "new chance"} & set(player.texts):
        player.press("→")
        player.wait(2)
    assert not player.app.said
