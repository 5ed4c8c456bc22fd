import pytest

from sim.scenarios import load_scenario


@pytest.mark.parametrize(
    ("rows", "start", "exits", "notes"),
    [
        (["#.#####", "#.....#", "###.###"], (1, 0), [(3, 2)], ["[1, 0], a gap", "[3, 2], a gap"]),
        (["#.#####", "#.....#", "#######"], (1, 0), [(5, 1)], ["[1, 0], a gap", "[5, 1], far from"]),
        (["#..####", "#.....#", "#######"], (1, 0), [(5, 1)], ["[1, 0], a gap", "[5, 1], far from"]),
        (["#.#####", "#S....#", "#######"], (1, 1), [(5, 1)], ["No exit is marked"]),
        (["#######", "#E....#", "###.###"], (3, 2), [(1, 1)], ["No start is marked"]),
        (["#######", "#.#...#", "#######"], (5, 1), [(3, 1)], ["far from the exit", "far from the start"]),
        (["S...", "....", "...."], (0, 0), [(3, 2)], ["[3, 2], far from"]),
        (["S#S...E.S"], (8, 0), [(6, 0)], ["3 starts are marked, so the one nearest an exit"]),
        (["#S#E#"], (1, 0), [(3, 0)], ["no route"]),
        (["#S#.#"], (1, 0), [], ["no route: it has no exit"]),
        (["###", "#E#", "###", "#.#", "###"], (1, 3), [(1, 1)], ["No start", "no route"]),
        (
            ["+---+   +---+", "|           |", "+   +---+   +", "|       |    ", "+---+---+---+"],
            (1, 0),
            [(2, 1)],
            ["[1, 0], a gap", "[2, 1], a gap"],
        ),
    ],
)
def test_what_is_missing_is_placed_and_said(saved, rows, start, exits, notes):
    scenario = load_scenario(saved("\n".join(rows)))
    assert (scenario.maze.start, scenario.maze.exits) == (start, exits)
    for part, note in zip(notes, scenario.notes, strict=True):
        assert part in note
