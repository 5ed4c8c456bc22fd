import pygame
import pytest

from game.challenges.files import BUILT_IN
from game.session.process.link import DirectLink
from game.session.session import Setup
from game.session.tours.script import tour_file

SMALL = "#####\n#V.K#\n#####"


@pytest.fixture
def previewed(window, tmp_path):
    def preview(text):
        (file := tmp_path / "maze.txt").write_text(text, "utf-8")
        player = window()
        player.post(pygame.DROPFILE, file=str(file))
        player.wait()
        return player

    return preview


def choose(player, row, meaning):
    player.click([spot.rect.center for spot in player.app.pointer.hotspots if spot.name == meaning][row])


def test_clicks_change_meanings_and_open_what_was_shown(previewed):
    player = previewed(SMALL)
    assert "12 cells" in player.texts and "There is a route of 2 moves." in player.texts
    choose(player, 1, "Wall")
    assert "There is no route" in player.screen
    player.click("preview")  # its middle cell, which goes from wall to floor
    choose(player, 2, "Exit")
    choose(player, 3, "Start")
    player.click("Open")
    maze = player.run.state.scenario.maze
    assert (maze.start, maze.exits, maze.shortest, player.app.display.dialog) == ((1, 1), [(3, 1)], 2, None)


def test_a_maze_with_no_floor_cannot_be_opened_but_can_be_cancelled(previewed):
    player = previewed(SMALL)
    for row in 1, 2, 3:
        choose(player, row, "Wall")
    player.click("Open")
    assert player.run.world == "crossing" and "no floor" in player.screen
    player.click("Cancel")
    assert player.app.display.dialog is None


def test_a_run_waits_behind_the_preview_and_goes_on_when_it_is_cancelled(window, tmp_path):
    (file := tmp_path / "maze.txt").write_text(SMALL)
    player = window()
    player.press("Space")
    player.post(pygame.DROPFILE, file=str(file))
    player.wait()
    asked_at = player.run.state.moment
    player.wait(3, 6)
    assert player.run.state.moment == asked_at
    player.click("Cancel")
    player.wait(3, 6)
    assert player.run.state.moment > asked_at


def test_a_doubtful_file_on_the_command_line_opens_as_a_preview_with_its_agents(window, tmp_path):
    (file := tmp_path / "maze.txt").write_text(SMALL)
    player = window(link=DirectLink(Setup("maze", ("q", "scout"), str(file), 7).session(keeping=False)))
    player.click("Open")
    assert (player.run.name, player.run.seed, len(player.run.histories)) == (str(file), 7, 2)


def test_a_large_maze_tells_whether_it_has_a_route(previewed):
    player = previewed("\n".join(["K" + "." * 299, *["." * 299 + "#"] * 248, "V" + "." * 299]))
    assert "There is a route." in player.texts
    player.click("Swap walls and floor")
    assert "There is no route" in player.screen


def test_many_symbols_are_paged(previewed):
    player = previewed("\n".join(["#" * 20, "#" + "".join(map(chr, range(0x2190, 0x21A2))) + "#", "#" * 20]))
    assert "1–9 of 19" in player.texts
    player.click("Symbols shown: more")
    assert "10–18 of 19" in player.texts


def test_a_sign_that_no_font_has_goes_by_its_name(previewed):
    player = previewed("🌲🌲🌲🌲🌲\n🌲🦊⬜🍇🌲\n🌲🌲🌲🌲🌲")
    assert {"evergreen tree", "fox face"} <= {*player.texts}
    assert player.app.display.dialog.legend["🌲"] == "wall"


def test_a_map_with_pits_becomes_a_grid_whose_legend_is_said(previewed):
    player = previewed("2 0 0\n1 1 0\n4 0 3")
    player.click("It has pits or rewards")
    choose(player, player.app.display.dialog.table.symbols.index("4"), "Hole")
    player.press("Enter")
    assert player.run.state.scenario.board.rows == ("S..", "##.", "H.G")
    assert 'as a grid, with the legend "wall=1 floor=0 start=2 goal=3 hole=4"' in player.screen


def test_a_map_that_only_a_grid_can_hold_opens_as_one(previewed):
    player = previewed("S,.,5\n-9,-9,-9")
    assert (player.run.world, player.app.display.dialog) == ("grid", None) and "reward=-9,5" in player.screen


@pytest.mark.parametrize(
    ("file", "tab"), [(tour_file("grid"), "tour"), (BUILT_IN / "13-farm.toml", "challenges")]
)
def test_a_dropped_tour_or_level_starts(window, file, tab):
    player = window()
    player.post(pygame.DROPFILE, file=str(file))
    player.wait(frames=4)
    assert (player.app.picture.tab, player.app.picture.world) == (tab, "grid")


def test_a_dropped_tour_with_a_slip_leaves_the_window_as_it_was(previewed):
    player = previewed('[[chapter]]\ntitle = "One"')
    assert "world is missing" in player.screen and player.app.picture.tab == "crossing"
