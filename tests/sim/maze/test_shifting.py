import pytest

from sim.errors import InputError
from sim.maze.shifting import benchmark


def phases(test):
    """The maze as it stands in each phase, counted from 1."""
    mazes, maze = {}, test.scenario.maze
    for number in range(1, 10):
        due = [change for change in test.scenario.changes if change.after == test.phase(number).start]
        maze = mazes[number] = maze.changed((change.cell, change.becomes) for change in due)
    return mazes


def open_exits(maze):
    return {cell for cell in maze.exits if maze.distances.to(cell) is not None}


@pytest.mark.parametrize(("junctions", "seeds"), [(5, 40), (20, 10), (100, 1)])
def test_the_nine_phases(junctions, seeds):
    for seed in range(seeds):
        test = benchmark(junctions, seed)
        maze = phases(test)
        first, goal = maze[1], open_exits(maze[2])
        assert test.scenario.episodes == 9 * (4 * junctions + 20)
        assert sum(first.kind(cell) == "junction" for cell in first.grid.floor()) == junctions
        assert [len(open_exits(maze[n])) for n in maze if n != 5] == [1] * 8
        assert open_exits(first) != goal != open_exits(maze[9])
        for undone in 4, 6, 8:
            assert (open_exits(maze[undone]), maze[undone].dead_ends) == (goal, maze[2].dead_ends)

        if test.nearer_exit:
            assert open_exits(maze[5]) == {*goal, test.nearer_exit}
            assert maze[5].shortest < maze[4].shortest
        else:
            assert first.distances.to(maze[4].dead_ends[0]) >= maze[4].shortest

        # An exit hidden among K ends costs (K − 1) / 2 failures, and one more if another was lost.
        limit = (len(first.dead_ends) + 1 - 1) / 2 + 2 * (len(first.dead_ends) + 1) / 2
        if maze[3] != maze[2]:
            assert open_exits(maze[3]) != goal
            assert first.kind(*open_exits(maze[7])) == "junction"
            candidates = len(maze[3].dead_ends)  # counts the blocked junction in place of the new exit
            limit += (candidates + 1) / 2 + 1
        assert test.search_limit == limit


def test_other_sizes_are_refused():
    with pytest.raises(InputError, match="5, 20, 100"):
        benchmark(7, 0)
