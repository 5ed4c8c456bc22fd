import pytest

from game.window.maze.legend_preview import LegendPreview
from sim.maze.formats.guessing import DoubtError
from sim.scenarios import load_scenario

SMALL = "#####\n#M.C#\n#####"


@pytest.fixture
def previewed(window, tmp_path):
    def preview(text):
        (file := tmp_path / "maze.txt").write_text(text)
        with pytest.raises(DoubtError) as raised:
            load_scenario(str(file))
        player, opened = window("maze"), []
        dialog = LegendPreview(
            raised.value.doubt,
            lambda legend: opened.append(load_scenario(str(file), legend=legend).maze),
            player.app.close_overlay,
        )
        player.app.overlay, player.app.stale = lambda ui, _: dialog.draw(ui), True
        player.wait()
        return player, opened

    return preview


def choose(player, row, meaning):
    player.click([spot.rect.center for spot in player.app.pointer.hotspots if spot.name == meaning][row])


def test_clicks_change_meanings_and_open_what_was_shown(previewed):
    player, opened = previewed(SMALL)
    assert "12 cells" in player.texts and "There is a route of 2 moves." in player.texts
    choose(player, 1, "Wall")
    assert "There is no route" in player.screen
    player.click("preview")  # its middle cell, which goes from wall to floor
    choose(player, 2, "Exit")
    choose(player, 3, "Start")
    player.click("Open")
    assert [(maze.start, maze.exits, maze.shortest) for maze in opened] == [((1, 1), [(3, 1)], 2)]


def test_a_maze_with_no_floor_cannot_be_opened_but_can_be_cancelled(previewed):
    player, opened = previewed(SMALL)
    for row in 1, 2, 3:
        choose(player, row, "Wall")
    player.click("Open")
    assert not opened and "no floor" in player.screen
    player.click("Cancel")
    assert player.app.overlay is None


def test_a_large_maze_tells_whether_it_has_a_route(previewed):
    player, _ = previewed("\n".join(["M" + "." * 299, *["." * 299 + "#"] * 248, "C" + "." * 299]))
    assert "There is a route." in player.texts
    player.click("Swap walls and floor")
    assert "There is no route" in player.screen


def test_many_symbols_are_paged(previewed):
    player, _ = previewed(
        "\n".join(["#" * 20, "#" + "".join(map(chr, range(0x2190, 0x21A2))) + "#", "#" * 20])
    )
    assert "1–10 of 19" in player.texts
    player.click("Symbols shown: more")
    assert "10–19 of 19" in player.texts
