from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learners.maze.adaptive import Adaptive
from learners.training.run import Run
from sim.dice import Dice
from sim.errors import InputError
from sim.maze.observation import Junction
from tests.mazes import passage


def junction(ways):
    return Junction((0, 0), None, ("left", "up", "right", "down")[:ways])


def met(robot, ways, way, reached):
    robot.learn(passage(junction(ways), way, reached), Dice(0))
    return robot.chances(junction(ways))


def believing(*chances, **settings):
    return Adaptive(probabilities={junction(len(chances)): chances}, **settings)


@pytest.mark.parametrize(
    ("before", "way", "reached", "after"),
    [
        ((0.5, 0.5), 0, "exit", (0.77, 0.23)),
        ((0.5, 0.5), 0, "dead_end", (0.224, 0.776)),
        ((0.08, 0.92), 0, "exit", (0.602, 0.398)),
        ((0.95, 0.05), 0, "dead_end", (0.944, 0.056)),
        ((0.4, 0.6), 0, "dead_end", (0.19, 0.81)),
        ((0.6, 0.3, 0.1), 2, "exit", (0.27, 0.15, 0.58)),
        ((0.6, 0.4), 0, "junction", (0.6, 0.4)),
    ],
)
def test_worked_updates(before, way, reached, after):
    assert met(believing(*before), len(before), way, reached) == pytest.approx(after)


@pytest.mark.parametrize(("epsilon", "reached"), [(0.1, 0.636), (0.3, 0.925)])
def test_ten_gains_give_the_papers_figure_1(epsilon, reached):
    robot = believing(0.05, 0.95, epsilon=epsilon)
    assert [met(robot, 2, 0, "exit") for _ in range(10)][-1][0] == pytest.approx(reached, abs=5e-4)


def test_the_switch_gives_the_papers_figure_6():
    robot = Adaptive()
    for _ in range(9):
        met(robot, 2, 1, "exit")
    tries = [(1, "dead_end")] * 3 + [(0, "exit")] * 5
    new_exit = [met(robot, 2, way, reached)[0] for way, reached in tries]
    assert new_exit == pytest.approx(
        [0.0562, 0.0659, 0.0814, 0.6026, 0.8110, 0.8944, 0.9278, 0.9411], abs=6e-5
    )


def chances_after(scenario, seed, tries):
    run, latest = Run.start("maze", scenario=scenario, seed=seed), {}
    run.train(
        tries,
        lambda record: (
            record.decision and latest.update({record.decision.junction.cell: record.decision.after})
        ),
    )
    return latest


def test_the_first_example_is_learned_in_four_tries():
    assert min(chances_after("simple", seed, 4)[4, 4][1] for seed in range(30)) >= 0.935


def test_the_second_example_ends_near_the_papers_first_two_values():
    runs = [chances_after("nested", seed, 21) for seed in range(300)]
    assert median(run[4, 6][1] for run in runs) == pytest.approx(0.92, abs=0.02)
    assert median(run[4, 3][1] for run in runs) == pytest.approx(0.05, abs=0.005)


def test_expecting_the_last_gain_makes_a_junction_a_small_loss():
    robot = Adaptive(expected="last")
    assert met(robot, 2, 0, "exit")[0] == pytest.approx(0.77)
    assert met(robot, 2, 0, "exit")[0] == pytest.approx(0.77)
    assert met(robot, 2, 0, "junction")[0] == pytest.approx(0.77 - 0.19 * 0.6)


@given(
    st.integers(2, 4),
    st.floats(0.05, 0.95),
    st.sampled_from(["junction", "last"]),
    st.lists(st.tuples(st.integers(0, 3), st.sampled_from(["exit", "dead_end", "junction"])), max_size=60),
)
def test_chances_sum_to_one_and_keep_their_floor(ways, epsilon, expected, tries):
    robot = Adaptive(epsilon=epsilon, expected=expected)
    for way, reached in tries:
        chances = met(robot, ways, way % ways, reached)
        assert sum(chances) == pytest.approx(1)
        assert min(chances) >= 0.05 - 1e-9


@pytest.mark.parametrize("epsilon", ["0.04", "0.96", "nan", "fast"])
def test_epsilon_stays_within_the_papers_bounds(epsilon):
    with pytest.raises(InputError, match=r"0\.05 to 0\.95"):
        Run.start("maze", f"adaptive:epsilon={epsilon}")
