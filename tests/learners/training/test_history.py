from hypothesis import given
from hypothesis import strategies as st

from game.session.showing.curves import rates
from learners.training.history import BLOCK
from learners.training.worlds import TASKS

EPISODES = [("exit" if n % 4 else "dead_end", n, n % 7, n / 2, n % 3) for n in range(2 * BLOCK + 50)]
near_a_seam = st.builds(
    lambda blocks, offset: max(blocks * BLOCK + offset, 0), st.integers(0, 2), st.integers(-3, 3)
)


def history_of(episodes):
    history = TASKS["maze"].history()
    for episode in episodes:
        history.append(*episode)
    return history


@given(near_a_seam)
def test_it_is_cut_and_goes_on_like_a_list(kept):
    history = history_of(EPISODES)
    history.truncate(kept)
    history.append("lost", 9, 0, -1.5, 2)
    assert list(history) == [*EPISODES[:kept], ("lost", 9, 0, -1.5, 2)]


def test_a_moving_average_reaches_across_blocks_and_stops_at_the_start():
    early, across = rates(history_of(EPISODES), [2, BLOCK + 4], [8, 8])
    # An episode with a failure on the way counts as failed, however it ended.
    assert (early.succeeded, early.failed, early.steps) == (0.5, 1, 1)
    assert (across.succeeded, across.failed, across.steps) == (0.75, 0.75, BLOCK)
    assert early.total_reward == 0.25


def test_a_long_steady_run_takes_under_a_byte_an_episode():
    history = history_of([("exit", 7, 0, 1, 0)] * 10 * BLOCK)
    assert sum(map(len, history.blocks)) + len(history.packed) < BLOCK
