import pygame
import pytest

from game.session.session import Session
from game.window.control.key_names import key_name
from learners.training.run import Run


def test_space_pauses_and_plays(window):
    player = window()
    player.wait(3, 10)
    assert player.run.state.moment == (0, 0)
    player.press("Space")
    player.wait(3, 30)
    assert player.run.state.step in range(5, 9)
    player.press("Space")
    stopped = player.run.state.moment
    player.wait(3, 10)
    assert player.run.state.moment == stopped
    assert "paused" in player.texts


def test_stepping_on_and_back(window):
    player = window()
    player.press("→", "→", "→")
    assert player.run.state.moment == (0, 3)
    player.press("Shift+→")
    assert player.run.state.moment == (1, 0)
    player.press("←")
    assert player.run.state.moment == (0, player.run.histories[0][0].steps - 1)
    player.press("Shift+←", "←")
    assert player.run.state.moment == (0, 0)


def test_plus_doubles_the_speed(window):
    slow, fast = (window("crossing", "qrl", seed=1), window("crossing", "qrl", seed=1))
    slow.press("Space")
    slow.wait(2, 20)
    fast.press("+", "+", "−", "Space")
    fast.wait(2, 20)
    assert fast.run.state.step == pytest.approx(2 * slow.run.state.step, abs=1)


@pytest.mark.parametrize(
    ("world", "agent"), [("crossing", "rls"), ("crossing", "quick+foresight"), ("maze", "scout")]
)
def test_watching_never_changes_a_run(window, world, agent):
    player = window(world, agent)
    player.press("→", "Shift+→", "Shift+→", "←", "N", "Shift+N", "Space")
    player.wait(2, 8)
    player.press("F")
    while player.run.state.episode < 12:
        player.wait()
    player.press("F")
    headless = Run.start(world, agent)
    headless.train(12)
    assert player.run.episodes()[:12] == headless.episodes()


def test_s_switches_the_supervisor_and_marks_the_chart(window):
    player = window(after=30)
    player.press("S")
    assert {"Supervisor: Tree", "Off", "supervisor off"} <= set(player.texts)
    player.press(*["Shift+→"] * 4)
    assert sum(one.vetoes for one in player.run.episodes()[30:]) == 0
    player.click("Off")
    player.press(*["Shift+→"] * 4)
    assert sum(one.vetoes for one in player.run.episodes()[34:]) > 0


def test_s_gives_a_lone_driver_a_supervisor(window):
    player = window("crossing", "qrl")
    player.press("S")
    assert player.spot("Supervisor: Tree")


def test_would_it_have_crashed_with_the_supervisor_on_takes_three_keys(window):
    player = window("crossing", "quick+foresight", after=15)
    player.press("S", "Shift+→")
    while player.run.episodes()[-1].outcome != "crash":
        player.press("Shift+→")
    episode = player.run.state.episode - 1
    player.press("Shift+N")
    assert player.run.state.episode == episode
    assert any(text.startswith("Would veto") for text in player.texts)
    player.press("S", "Shift+→")
    assert player.run.episodes()[episode].outcome == "goal"


def test_n_lands_on_a_veto_about_to_happen(window):
    player = window("crossing", "quick+foresight", after=12)
    player.press("Shift+N")
    first = player.run.state.moment
    assert first < (12, 0)
    player.press("Shift+N", "N")
    assert player.run.state.moment == first
    assert any(text.startswith("Veto") for text in player.texts)
    assert player.run.fork().step()[0].vetoed


def test_a_click_on_a_chart_returns_there_and_pointing_gives_values(window):
    player = window("crossing", "qrl", after=40)
    episodes = player.run.episodes()
    player.point_at(player.spot("Crashes and stalls").center)
    rate = sum(one.outcome == "crash" for one in episodes[:20]) / 20
    assert {"After 20 crossings", f"crashes: {rate:.0%}"} <= set(player.texts)
    player.click("Crashes and stalls")
    assert player.run.state.moment == (20, 0)


def test_x_switches_the_favoured_exit(window):
    player = window("maze", after=30)
    player.press("X")
    maze = player.run.state.entrants[0].loop.world.maze
    assert maze.kind((4, 1)) == "dead_end"
    assert len(maze.exits) == 3
    assert {"now an exit", "now a dead end", "switched"} <= set(player.texts)


def test_clicks_pick_what_changes(window):
    player = window("maze")

    def kind(cell):
        return player.run.state.entrants[0].loop.world.maze.kind(cell)

    player.click(player.cell((12, 6)), player.cell((1, 6)))
    player.press("X")
    assert (kind((12, 6)), kind((1, 6)), kind((4, 1))) == ("dead_end", "exit", "exit")
    player.click(player.cell((9, 3)))
    assert "Junction 3: each way's chance" in player.texts
    player.click("Make it an exit")
    assert kind((9, 3)) == "exit"
    player.click(player.cell((9, 3)), "Open it up again")
    assert kind((9, 3)) == "junction"


def test_a_clicked_junctions_past_is_replayed(window):
    player, truth = window("maze", after=25), []
    Run.start("maze").train(25, truth.append)
    player.click(player.cell((4, 3)))
    player.wait()
    points = dict(player.app.picture.overview.watch.points)
    visits = [record for record in truth if record.decision and record.decision.junction.cell == (4, 3)]
    assert len(points) == 26
    assert all(points[visit.episode + 1] == visit.decision.after for visit in visits)


def test_tab_keeps_the_other_worlds_run_and_r_forgets_but_keeps_settings(window):
    player = window(after=5)
    player.press("A")
    slider = player.spot("Exploration")
    player.click((slider.left + 1, slider.centery))
    player.press("Esc", "Tab")
    assert player.app.picture.world == "maze"
    player.press("Tab", "Tab", "Tab")
    assert player.run.state.episode == 5
    player.press("R")
    driver = player.run.state.entrants[0].loop.actor
    assert (player.run.state.moment, driver.q, driver.epsilon) == ((0, 0), {}, 0)


def test_menus_choose_the_scenario_the_agents_and_a_race(window):
    player = window()
    player.click("Paper", "Rush", "Driver: RLSR", "Quick", "Supervisor: Tree", "Foresight")
    assert (player.run.name, player.run.state.entrants[0].agent) == ("rush", "quick+foresight")
    player.click("Race", "The paper's three", "Start the race")
    assert [entrant.agent for entrant in player.run.state.entrants] == ["qrl", "rlsr", "rlsr+tree"]
    assert "Scoreboard" in player.texts


def test_every_key_is_in_the_help_and_has_a_menu_entry(window):
    player, entries = window(), set()
    player.press("F1")
    assert set(player.keys) <= set(player.texts)
    player.press("Esc")
    for tab in ("Crossing", "Maze", "Grid", "Tour"):
        player.click(tab, "Everything else")
        entries |= {spot.name for spot in player.app.pointer.hotspots}
        player.press("Esc")
    assert {key.about for key in player.keys.values() if key.name != "Esc"} <= entries


@pytest.mark.parametrize(
    ("details", "name"),
    [
        ({"key": ord("ы"), "scancode": pygame.KSCAN_S, "unicode": "ы"}, "S"),
        ({"key": ord("щ"), "scancode": pygame.KSCAN_O, "mod": pygame.KMOD_LCTRL}, "Ctrl+O"),
        ({"key": pygame.K_a, "scancode": pygame.KSCAN_Q, "unicode": "a"}, "A"),  # French
        ({"key": pygame.K_RIGHTPAREN, "scancode": pygame.KSCAN_MINUS}, "−"),  # French
        ({"key": pygame.K_CARET, "scancode": pygame.KSCAN_EQUALS}, "+"),  # Swiss
        ({"key": pygame.K_PLUS, "scancode": pygame.KSCAN_MINUS}, "+"),  # Swedish
        ({"key": pygame.K_z, "mod": pygame.KMOD_LGUI | pygame.KMOD_LSHIFT}, "Ctrl+Y"),
        ({"key": pygame.K_s, "mod": pygame.KMOD_CAPS, "unicode": "S"}, "S"),
        ({"key": pygame.K_s, "mod": pygame.KMOD_LGUI}, "Ctrl+S"),
    ],
)
def test_keys_under_other_layouts(details, name):
    assert key_name(pygame.Event(pygame.KEYDOWN, details)) == name


def test_a_held_key_repeats_steps_but_not_switches(window):
    player = window()
    for key in (pygame.K_s, pygame.K_s, pygame.K_RIGHT, pygame.K_RIGHT):
        player.post(pygame.KEYDOWN, key=key, mod=0)
        player.wait()
    assert (player.run.state.step, len(player.run.commands)) == (2, 1)


def test_a_change_shows_at_once_when_paused_in_mid_move(window):
    player = window("maze", after=5)
    player.press("Space")
    player.wait(0.1)
    player.press("Space", "X")
    assert player.app.playback.moving
    assert {"switched", "exit after this walk"} <= set(player.texts)


def test_in_fast_forward_a_junctions_chart_does_not_bridge_the_tries_it_skipped(window):
    player = window("maze")
    player.run.train(500)
    player.app.client.ask(Session.hurry, 1000)
    player.wait()
    assert min(tries for tries, _ in player.app.picture.overview.watch.points) >= 500
