import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learners.training.run import Run
from sim.errors import InputError
from sim.maze.generate import generated


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(2, 12), st.sampled_from([0, 0.1, 0.5, 1]), st.integers(0, 10**6))
def test_every_room_is_joined_and_the_exit_is_far(rooms, loops, seed):
    maze = generated(rooms, loops, seed)
    floor, everywhere = list(maze.grid.floor()), maze.grid.distances([maze.start])
    assert (maze.grid.width, maze.grid.height, maze.start) == (
        2 * rooms + 1,
        2 * rooms + 1,
        (1, 2 * rooms - 1),
    )
    assert len(everywhere.order) == len(floor)
    doors_of_a_tree, spare_walls = rooms**2 - 1, (rooms - 1) ** 2
    assert len(floor) == rooms**2 + doors_of_a_tree + round(loops * spare_walls)
    assert len(maze.exits) == 1
    assert 3 * maze.shortest >= max(everywhere.moves)


def test_the_seed_decides_the_maze():
    assert generated(9, 0.2, 4) == generated(9, 0.2, 4) != generated(9, 0.2, 5)


@pytest.mark.parametrize(("rooms", "loops", "junctions"), [(14, 0, 20), (7, 0, 3), (6, 0.3, 14), (2, 1, 1)])
def test_it_has_the_junctions_asked_for(rooms, loops, junctions):
    for seed in range(5):
        maze = generated(rooms, loops, seed, junctions)
        maze = maze.changed([(maze.exits[0], "floor")])
        assert sum(maze.kind(cell) == "junction" for cell in maze.grid.floor()) == junctions


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ((1, 0, 0), "Give 2 to 512"),
        ((513, 0, 0), "Give 2 to 512"),
        ((5, 1.5, 0), "from 0 to 1"),
        ((5, float("nan"), 0), "from 0 to 1"),
        ((4, 0, 0, 12), "those drawn had 0 to"),
        ((512, 0, 0, 10**6), "junctions"),
    ],
)
def test_what_cannot_be_made_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        generated(*settings)


def test_the_papers_robot_visibly_learns_the_random_maze():
    early = late = 0
    for seed in range(12):
        run = Run.start("maze", "adaptive", scenario="random", seed=seed)
        run.train(200)
        early += sum(episode.outcome == "exit" for episode in run.episodes()[:5]) / 5
        late += sum(episode.outcome == "exit" for episode in run.episodes()[100:]) / 100
    assert late > max(12 * 0.7, 2 * early)
