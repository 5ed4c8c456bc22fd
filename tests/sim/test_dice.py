import pytest

from sim.dice import Dice


@pytest.mark.parametrize(("size", "count"), [(1, 3), (7, 0), (42, 150), (10**6, 500)])
def test_indices_are_the_draws_of_pick(size, count):
    for state in (0, 2**64 - 1, Dice.seeded("any").state):
        at_once, one_by_one = Dice(state), Dice(state)
        assert at_once.indices(size, count).tolist() == [one_by_one.pick(range(size)) for _ in range(count)]
        assert at_once == one_by_one
