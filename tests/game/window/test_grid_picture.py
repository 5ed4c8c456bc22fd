"""The grid in the window: what is painted is what was learned, and what is said is what happened."""

import re
from statistics import fmean

import pygame
import pytest
from msgspec.structs import replace

from game.session.grid.picture import FAR_BELOW, SHADES, UNKNOWN, Scale
from game.session.grid.sheets import scale_for
from game.session.showing.picture import Rates
from game.window.grid import marks, tiles
from game.window.grid import view as grid_view
from game.window.grid.colours import palette
from game.window.grid.render import render_grid
from game.window.grid.words import value_text
from game.window.panels.scoreboard import _by_return
from game.window.panels.supervisor import veto_sentence
from game.window.ui.canvas import Canvas
from learners.grid.agents import AGENTS
from learners.training.run import Run
from sim.grid.board import Kind
from sprites.theme import DARK


@pytest.fixture
def grid(window, monkeypatch):
    """A window that also knows where each cell was drawn."""
    lenses, draw = [], grid_view.draw_grid
    monkeypatch.setattr(grid_view, "draw_grid", lambda *given: lenses.append(draw(*given)) or lenses[-1])

    def opened(*agents, **options):
        player = window("grid", *agents, **options)
        player.cell = lambda cell: lenses[-1].centre(cell)
        player.lens = lambda: lenses[-1]
        return player

    return opened


def loop_of(player):
    return player.run.state.entrants[0].loop


def rows(player):
    return loop_of(player).world.board.rows


def step(player, times=1):
    for _ in range(times):
        player.press("→")
        player.wait(2)


def colour_at(player, point):
    return "#" + bytes(player.loop.ui.surface.get_at(player.pixel(point))[:3]).hex()


def test_the_scale_is_round_and_a_cliff_edge_does_not_flatten_it():
    scale = scale_for([-100.0, *(-float(n) for n in range(1, 14))], -100)
    assert scale == (-15, 0, -40)
    assert [scale.shade(one) for one in (0, -100, -15, -0.01)] == [UNKNOWN, FAR_BELOW, SHADES[0], SHADES[-1]]
    assert scale_for([-float("inf")]) == scale_for([]) == Scale()
    assert [value_text(one, scale) for one in (-9.96, -9.94, 0, -float("inf"))] == ["−10", "−9.9", "0", "−∞"]


def test_a_cell_has_the_colour_of_its_value_and_each_triangle_that_of_its_move(grid):
    player = grid("q", after=200)
    values, scale = loop_of(player).actor.q[5, 2], player.app.picture.overview.scale
    assert colour_at(player, player.cell((5.2, 2.36))) == palette(DARK)[scale.shade(max(values))]
    player.press("Q")
    for value, (across, down) in zip(
        values, ((0.25, -0.4), (0.4, 0.25), (0.25, 0.36), (-0.4, 0.25)), strict=True
    ):
        assert colour_at(player, player.cell((5 + across, 2 + down))) == palette(DARK)[scale.shade(value)]
    assert scale.shade(values[2]) == FAR_BELOW


def test_value_spreads_back_a_cell_in_each_sweep_with_the_formula(grid):
    player = grid("value-iteration", scenario="shortcut")
    assert "Given the rules" in player.texts
    for sweeps, valued in enumerate((2, 5, 8), 1):
        step(player)
        assert sum(map(bool, player.app.picture.overview.sheets[0].shades)) == valued
        assert f"Sweep {sweeps} " in player.screen
    assert re.search(r"0\.90 best move = r 0 reward \+ γ 0\.95 discount × V\(s′\) 0\.95", player.screen)


def test_a_slippery_sweep_shows_means_that_add_up(grid):
    player = grid("policy-iteration", scenario="four-by-three")
    for _ in range(4):
        step(player)
        scene = player.app.picture.entrants[0].scene
        backup, sweep = scene.backup, scene.latest.sweep
        assert backup.reward + sweep.gamma * backup.future == pytest.approx(max(sweep.action_values))
    assert "mean next cell" in player.texts


def test_the_formula_has_the_numbers_of_the_step(grid):
    player = grid("q", scenario="corners")
    step(player)
    assert "target −1.00 what it found = R −1 reward + γ 1 discount × max Q(S′, a) 0 " in player.screen
    assert "Q(S, A) −0.50 new value ← Q(S, A) 0 old value + α 0.5" in player.screen


@pytest.mark.parametrize("agent", [*AGENTS.roles["robot"], "q+tree", "q+guard"])
def test_every_learner_is_explained(grid, agent):
    player = grid(agent, scenario="four-by-three", after=0 if agent == "human" else 3)
    player.press("↑") if agent == "human" else step(player)
    player.wait(2)
    in_rounds = agent in ("dqn", "reinforce", "ppo")
    assert re.search(r"update comes" if in_rounds else r"(It|You) moved \w+.* paid", player.screen)
    learns_at_once = agent.partition("+")[0] in ("q", "sarsa", "expected-sarsa", "dyna", "tiles")
    assert ("new value" in player.texts) == learns_at_once or agent == "monte-carlo"
    assert ("given the rules" in player.screen) == agent.endswith("iteration")


def test_the_true_values_are_one_key_away_and_change_nothing(grid):
    player = grid("q")
    player.press("O")
    player.wait()
    sheet = player.app.picture.overview.sheets[0]
    assert sheet.beliefs[0, 3].value == pytest.approx(-13) and len(sheet.route) == 14
    assert "The true values" in player.texts and not loop_of(player).actor.q
    player.press("O")
    player.wait()
    assert not player.app.picture.overview.sheets[0].beliefs


def test_the_jump_keys_find_a_fall_in_mid_episode_and_it_is_counted(grid):
    player = grid("q", after=30)
    falls = player.run.state.entrants[0].tally.failures
    assert falls > 10 and f"{falls} falls" in player.screen
    assert player.app.picture.entrants[0].recent.failed > 0
    player.press("Shift+C")
    step(player)
    assert "fell and was paid −100" in player.screen and f"{falls} falls" in player.screen


def test_a_veto_has_a_fence_and_a_reason(grid):
    player = grid("q+tree", after=30)
    player.press("Shift+N")
    step(player)
    record = player.app.picture.entrants[0].record
    assert record.vetoed and veto_sentence(record) in player.screen
    assert record.proposal.action in player.app.picture.overview.sheets[0].cautions[record.cell].vetoed
    edge = player.cell((9, 2.46))
    fenced = colour_at(player, edge)
    player.press("W")
    assert colour_at(player, edge) != fenced


def test_x_moves_the_goal_a_hazard_moves_into_the_way_and_both_can_be_dragged(grid):
    player = grid("q", after=200)
    learned = {cell: list(values) for cell, values in loop_of(player).actor.q.items()}
    player.press("Shift+X")
    assert rows(player)[2].count("C") == 1 and rows(player)[3].count("C") == 9
    player.press("X")
    assert "".join(rows(player)).count("G") == 1 and rows(player)[3][-1] == "."
    assert "now a goal" in player.texts and loop_of(player).actor.q == learned
    row, column = divmod("".join(rows(player)).index("G"), 12)
    player.drag(player.cell((column, row)), player.cell((0, 3)))
    assert rows(player)[row][column] == "G"
    player.drag(player.cell((column, row)), player.cell((0, 0)))
    assert rows(player)[0][0] == "G" and rows(player)[row][column] == "."


def test_with_no_hazard_to_move_it_says_so(grid):
    player = grid("q", scenario="windy")
    player.press("Shift+X")
    assert "no hazard to move" in player.screen


def test_a_player_walks_and_the_learner_learns_from_it(grid):
    player = grid("q")
    player.press("H")
    for key in ("↑", *"→" * 11, "↓"):
        player.press(key)
        player.wait(1)
    assert [(one.outcome, one.total_reward) for one in player.run.episodes()] == [("goal", -13)]
    assert loop_of(player).actor.q[3, 2] == [0, -0.5, 0, 0]


def test_keys_that_come_faster_than_the_robot_walks_are_not_lost(grid):
    player = grid("human")
    player.press("↑", "↑", "→", "→", "↓")
    player.wait(3, frames=30)
    assert loop_of(player).world.cell == (2, 2) and loop_of(player).world.steps == 5


def test_the_editor_paints_undoes_redoes_and_saves_while_learning_is_kept(grid, tmp_path):
    player = grid("q", after=20)
    first, learned = loop_of(player).world.board, len(loop_of(player).actor.q)
    player.press("E")
    player.drag(player.cell((2, 0)), player.cell((4, 0)))
    player.click("reward", "Pays: more", player.cell((6, 0)), "ice", player.cell((7, 0)))
    player.click("wind", "Strength: more", player.cell((8, 1)), "start", player.cell((11, 3)))
    player.click("goal", player.cell((0, 0)), "Rows: more", "Columns: less", "Discount, γ: less")
    assert "cut the start off" in player.screen
    player.click("start", player.cell((1, 1)), "Columns: less")
    board = loop_of(player).world.board
    assert board.rows == ("G.###.aI...", ".S.........", "." * 11, "." + "C" * 10, "." * 11)
    assert board.kinds["a"] == Kind(-0.1) and board.wind_at(8) == 2 and board.gamma == 0.99
    assert len(loop_of(player).actor.q) == learned
    for _ in range(10):
        player.press("Ctrl+Z")
    undone = loop_of(player).world.board
    assert (undone.rows, undone.wind, undone.gamma) == (first.rows, (), 1) and not player.app.picture.can_undo
    for _ in range(10):
        player.press("Ctrl+Y")
    assert loop_of(player).world.board == board
    player.press("X")
    player.click("Save as a scenario file")
    saved = re.search(r"\S+\.toml", " ".join(message.text for message in player.app.said))[0]
    assert Run.start("grid", scenario=saved).state.scenario.board == loop_of(player).world.board


def test_a_wall_round_the_start_is_pointed_out_and_the_start_cannot_be_covered(grid):
    player = grid("value-iteration")
    player.press("E", "O")
    player.click(player.cell((0, 2)))
    assert "no way to a goal" in player.screen and "−∞" in player.screen
    player.click(player.cell((0, 3)))
    assert "Move the start first" in player.screen


def test_a_large_grid_opens_whole_and_gains_numbers_as_it_is_zoomed(grid, tmp_path):
    lines = ["S" + "." * 99, *["." * 100] * 98, "." * 99 + "G"]
    (tmp_path / "large.toml").write_text('world = "grid"\nstep = -1\ngrid = """\n' + "\n".join(lines) + '"""')
    player = grid("value-iteration", scenario=str(tmp_path / "large.toml"), after=1)
    sheet = player.app.picture.overview.sheets[0]
    assert player.lens().whole and len(sheet.beliefs) == 1 and len(set(sheet.shades)) > 25
    player.click(*["Zoom in"] * 9)
    player.wait()
    assert 100 < len(player.app.picture.overview.sheets[0].beliefs) < 1000


def test_tab_goes_round_the_worlds_and_each_is_given_its_own_focus(grid):
    player = grid("q")
    player.press("O")
    player.click("Maze", "Grid")
    assert player.app.picture.overview.truth


def test_every_ready_made_race_starts_even_from_the_projector_view(grid):
    player = grid("q")
    player.press("P")
    for name, agents in player.app.view.terms.line_ups.items():
        player.press("G")
        player.click(name)
        assert not any(text.endswith("…") for text in player.texts)
        player.click("Start the race")
        assert [entrant.agent for entrant in player.run.state.entrants] == list(agents)


def test_a_stale_route_that_ends_in_a_new_wall_is_drawn(grid):
    player = grid("dyna:kappa=0", scenario="blocking", after=30)
    assert player.app.picture.overview.sheets[0].route[-2:] == ((8, 4), (8, 4))
    assert "now a wall" in player.texts


def test_only_what_a_fall_explains_is_crimson_and_the_scale_holds_all_else():
    corners = scale_for([-1.0] * 13 + [-3.0])
    assert corners.low == -3 and corners.shade(-3.89) == SHADES[0]
    assert scale_for([-5.0] * 30 + [-27.0], -100).low == -30
    assert scale_for([-90.0, -70.0, -5.0], -100).shade(-90) != FAR_BELOW


def test_the_steps_stop_with_the_last_goal_and_faded_values_read_as_nearly_nothing(grid):
    player = grid("q", scenario="blocking", after=68)
    step(player)
    last = max(n for n, one in enumerate(player.run.episodes(), 1) if one.outcome == "goal")
    assert last <= 30 and f"no goal since {last}" in player.texts
    assert "≈0" in player.texts and "e−0" not in player.screen
    assert value_text(6.8e-7, Scale()) == value_text(-0.004, Scale()) == "≈0"


def test_at_an_episodes_end_the_card_shows_the_cell_that_the_robot_came_from(grid):
    player = grid("q", after=200)
    player.press("Shift+→")
    player.wait(2)
    assert "The cell it came from column 11, row 2" in player.screen and "down −1.00" in player.screen


def test_a_race_is_led_by_return_and_then_by_steps(grid):
    player = grid("q", "sarsa", after=100)
    mean = fmean(one.total_reward for one in player.run.episodes(1)[-20:])
    assert "recent return" in player.texts and f"{mean:.1f}".replace("-", "−") in player.texts
    assert "A cell's value, V" in player.texts
    entrant = player.app.picture.entrants[0]
    ranks = [
        _by_return(replace(entrant, recent=Rates(1, 0, 0, steps, earned)))
        for earned, steps in ((-20, 13), (0.95, 10), (1, 19.2), (1, 13.7))
    ]
    assert ranks == sorted(set(ranks))


def test_taking_over_in_a_race_marks_the_robot_and_starts_no_match(grid):
    player = grid("q", "sarsa", after=8)
    player.press("H")
    assert {"you", "episode 9", "A  You: Q-learning"} <= set(player.texts)


def test_painted_rewards_leave_the_goal_worth_reaching_or_say_that_they_do_not(grid):
    player = grid("q")
    player.press("E", "O")
    player.click("reward", player.cell((5, 0)), "water", player.cell((0, 1)))
    assert player.app.picture.overview.sheets[0].beliefs[0, 3].value == pytest.approx(-13)
    player.click("reward", *["Pays: more"] * 8, player.cell((5, 0)))
    assert "beats any goal" in player.screen and "collected for ever" in player.screen


@pytest.mark.parametrize(("scenario", "said"), [("lake", True), ("shortcut", False), ("cliff", False)])
def test_it_says_when_no_reward_has_been_met(grid, scenario, said):
    assert ("No reward yet" in grid("q", scenario=scenario, after=8).screen) == said


@pytest.mark.parametrize(("scenario", "raced_on"), [("cliff", "shortcut"), ("blocking", "blocking")])
def test_the_two_dynas_race_where_the_walls_move(grid, scenario, raced_on):
    player = grid("q", scenario=scenario)
    player.press("G")
    player.click("Dyna-Q against Dyna-Q+")
    assert "Dyna-Q, with curiosity κ at 0" in player.texts and "Dyna-Q+" in player.screen
    player.click("Start the race")
    assert player.run.name == raced_on and len(player.run.state.entrants) == 2
    player.press("G")
    assert {"Dyna-Q", "Dyna-Q+"} <= set(player.texts)


def test_a_tip_does_not_cover_the_menu_that_its_button_opens(grid):
    player = grid("q")
    at = player.spot("Supervisor: None").center
    player.point_at(at)
    assert {"No supervisor", "Choose a supervisor"} <= set(player.texts)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        player.post(kind, pos=player.pixel(at), button=1)
    player.wait(frames=1)
    assert player.app.display.dialog and "Choose a supervisor" not in player.texts


def test_gymnasium_sees_the_robot_move():
    world = Run.start("grid").state.entrants[0].loop.world
    before = render_grid(world, (480, 240)).get_buffer().raw
    world.advance(0)
    assert render_grid(world, (480, 240)).get_buffer().raw != before


def test_the_tour_tab_starts_the_tour_of_the_world_in_view_and_goes_on_with_it(grid):
    player = grid("q")
    player.click("Tour")
    tour = player.app.tour
    assert player.app.picture.world == "grid"
    player.click("Grid", "Tour")
    assert player.app.tour is tour
    player.click("Maze", "Tour", "Tours")
    assert player.app.picture.world == "crossing" and "Crossing and maze: The two papers" in player.texts


class Textless(Canvas):
    def text(self, *_, **__):
        return pygame.FRect()


@pytest.mark.parametrize("keys", [(), ("Q",)])
@pytest.mark.parametrize(("scenario", "after"), [("cliff", 30), ("lake", 100), ("windy", 30)])
def test_fences_and_the_trail_cover_no_number(grid, monkeypatch, scenario, after, keys):
    def drawn(numbered=True):
        with monkeypatch.context() as patch:
            patch.setattr(tiles, "_tiles", tiles.SurfaceCache(10**7))
            if not numbered:
                patch.setattr(tiles, "Canvas", Textless)
            player.app.invalidate()
            player.wait()
            return pygame.surfarray.array3d(player.loop.window.get_surface())

    player = grid("q+guard", scenario=scenario, after=after, size=(1920, 1080))
    player.press(*keys)
    step(player, 8)
    marked = drawn()
    monkeypatch.setattr(marks, "draw_fences", lambda *_: None)
    monkeypatch.setattr(marks, "draw_trail", lambda *_: None)
    plain = drawn()
    covered, numbers = ((abs(plain.astype(int) - other).max(axis=2) > 40) for other in (marked, drawn(False)))
    assert covered.any() and numbers.any() and not (covered & numbers).any()


@pytest.mark.parametrize(("scenario", "name"), [("cliff", "return"), ("shortcut", "total reward")])
def test_a_plain_sum_is_called_the_return_only_where_nothing_is_discounted(grid, scenario, name):
    player = grid("q", scenario=scenario, after=2)
    step(player)
    assert f"this episode's {name}" in player.screen and ("return" in player.screen) == (name == "return")
