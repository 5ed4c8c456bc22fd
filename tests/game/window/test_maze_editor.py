"""Drawing in the maze's editor, with the mouse."""

import pygame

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
    player.drag(player.cell((19, 19)), player.cell((19, 2)))
    assert maze_of(player).shortest == 36
    player.press(*["Ctrl+Z"] * 3)
    assert maze_of(player) == before


def test_the_view_stands_still_in_a_stroke_while_the_robot_walks_on(window):
    player = window("maze", scenario="shifting-100")
    player.press("E", "Space")
    areas = set()
    for _ in range(2):
        for _ in range(6):
            player.wait(0.4, frames=1)
            areas.add(player.app.view.area)
        assert len(areas) > 1 if not player.app.editor.stroke else len(areas) == 1
        areas = {player.app.view.area}
        player.post(pygame.MOUSEBUTTONDOWN, pos=player.pixel(player.spot("maze").center), button=1)
