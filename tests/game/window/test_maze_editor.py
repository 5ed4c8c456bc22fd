"""Drawing in the maze's editor, with the mouse."""

import random

import pygame
import pytest

from game.session.calls import interventions
from game.session.maze import calls
from game.session.session import Session
from learners.training.run import Run
from learners.training.saves import load_run, save_run
from sim.cells import moved
from sim.errors import InputError
from sim.maps.table import MAX_SIDE
from sim.scenarios import load_scenario


def maze_of(player, entrant=0):
    return player.run.state.entrants[entrant].loop.world.maze


def saved(player, folders):
    player.click("Save as a scenario file")
    return load_scenario(str(max(folders.rglob("*.toml"))), 0)


def test_a_blank_maze_can_be_saved_drawn_in_and_undone(window, tmp_path):
    player = window("maze", "q", scenario="simple")
    before = maze_of(player)
    player.press("E")
    player.click("Blank")
    assert set(maze_of(player).grid.floor()) == {(1, 19), (19, 1)}
    assert "There is no route to an exit. Draw one" in player.texts
    assert saved(player, tmp_path).maze == maze_of(player)
    player.drag(player.cell((1, 19)), player.cell((19, 19)))
    player.drag(player.cell((19, 19)), player.cell((19, 1)))
    assert maze_of(player).shortest == 36 and maze_of(player).marks == {(19, 1): "exit"}
    player.press(*["Ctrl+Z"] * 3)
    assert maze_of(player) == before


def test_the_view_stands_still_in_a_stroke_while_the_robot_walks_on(window):
    player = window("maze", scenario="shifting-100")
    player.press("E", "Space")
    areas = set()
    for _ in range(2):
        for _ in range(6):
            player.wait(0.4, frames=1)
            areas.add(player.app.in_view)
        assert len(areas) > 1 if not player.app.view.editor.stroke else len(areas) == 1
        areas = {player.app.in_view}
        player.post(pygame.MOUSEBUTTONDOWN, pos=player.pixel(player.spot("maze").center), button=1)


@pytest.mark.parametrize("way", [(-1, 0), (0, -1), (1, 0), (0, 1)])
def test_a_stroke_past_any_side_grows_the_maze_under_the_pointer(window, tmp_path, way):
    player = window("maze", "q", "scout", scenario="simple", after=3)
    player.press("X", "E")
    player.click("corridor")
    before = maze_of(player)
    inside = outside = (4, 5)
    while before.grid.holds(outside):
        outside = moved(outside, way)
    start_on_screen = player.cell(before.start)
    player.drag(player.cell(inside), player.cell(outside))

    after, shift = maze_of(player), (2 * (way[0] < 0), 2 * (way[1] < 0))
    assert (after.grid.width, after.grid.height) == (
        before.grid.width + 2 * abs(way[0]),
        before.grid.height + 2 * abs(way[1]),
    )
    assert after.grid.is_floor(moved(outside, shift)) and after == maze_of(player, 1)
    assert after.exits == [moved(before.exits[0], shift)]
    assert saved(player, tmp_path).maze.exits == after.exits
    assert dict(player.app.picture.overview.changed)[after.exits[0]] == "exit"
    if way[0]:  # there is room at the sides, so nothing moves
        assert player.cell(after.start) == pytest.approx(start_on_screen)
    player.press("Ctrl+Z")
    assert maze_of(player) == before
    player.click("Redo")
    assert maze_of(player) == after


@pytest.mark.parametrize("agent", ["adaptive", "q", "dyna", "scout"])
def test_growing_up_and_left_in_mid_try_changes_nothing_that_a_robot_knows_or_does(tmp_path, agent):
    plain, grown = (Run.start("maze", agent, scenario="shifting-20") for _ in range(2))
    for run in (plain, grown):
        run.train(15)
        run.step()
        run.step()
    calls.draw(Session(grown, keeping=False), [(-3, -5)], "floor", None)
    save_run(grown, tmp_path / "grown.giveway")
    grown = load_run(tmp_path / "grown.giveway")
    for run in (plain, grown):
        run.train(30)  # past a scheduled change
    assert grown.episodes() == plain.episodes()
    loops = [run.state.entrants[0].loop for run in (plain, grown)]
    assert loops[0].actor == loops[1].actor and loops[1].origin == (4, 6)
    assert loops[1].world.maze.exits == [moved(cell, (4, 6)) for cell in loops[0].world.maze.exits]


def test_the_picture_of_what_a_robot_knows_moves_with_the_maze(window):
    player = window("maze", "scout", scenario="random", after=12)
    player.press("E")
    player.click("corridor")

    def beliefs(shift):
        while not player.app.settled:
            player.wait()
        player.wait(frames=4)
        scene, watch = player.app.picture.entrants[0].scene, player.app.picture.overview.watch
        return (
            {moved(sign.junction.cell, shift): sign.chances for sign in scene.signs},
            {(moved(cell, shift), way) for cell, way in scene.outlook.known},
            [[moved(cell, shift) for cell in route.cells] for route in scene.routes],
            (moved(watch.junction.cell, shift), watch.points),
        )

    before = beliefs((2, 2))
    player.click(player.cell((-1, -1)))
    assert all(before) and beliefs((0, 0)) == before


def test_a_maze_grows_only_to_the_size_limit_and_says_so():
    session = Session(Run.start("maze", scenario="simple"), keeping=False)
    calls.draw(session, [(x, 0) for x in range(-MAX_SIDE, 1)], "floor", None)
    assert session.run.state.scenario.maze.grid.width == MAX_SIDE
    assert "at most 1,100 cells wide" in session.reply().messages[0].text
    with pytest.raises(InputError, match="cannot grow"):
        calls.draw(session, [(50, 0)], "floor", None)


@pytest.mark.parametrize("seed", range(12))
def test_any_strokes_can_be_undone_redone_and_replayed(seed):
    dice, session = (
        random.Random(seed),
        Session(Run.start("maze", "scout", "q", scenario="simple"), keeping=False),
    )
    run, scenarios = session.run, [session.run.state.scenario]
    for _ in range(8):
        cell = dice.randint(-4, 11), dice.randint(-4, 11)
        content = dice.choice(["floor", "floor", "start", "exit"])
        calls.draw(session, [cell], content, dice.choice([None, None, run.state.episode + 1]))
        scenarios.append(run.state.scenario)
        for _ in range(dice.randrange(5)):
            session.advance()
            session.reply()
    for redo, expected in ((False, scenarios[-2::-1]), (True, scenarios[1:])):
        for scenario in expected:
            interventions.undo(session, redo)
            session.advance()
            session.reply()
            assert run.state.scenario == scenario
            for entrant in run.state.entrants:
                maze = entrant.loop.world.maze
                assert (maze.grid.width, maze.grid.height) == (
                    scenario.maze.grid.width,
                    scenario.maze.grid.height,
                )
                assert maze.grid.is_floor(maze.start)
    now, loops = run.state.moment, [entrant.loop for entrant in run.fork().state.entrants]
    run.seek((0, 0))
    del run.snapshots.kept[1:]
    run.seek(now)
    assert [entrant.loop for entrant in run.state.entrants] == loops
