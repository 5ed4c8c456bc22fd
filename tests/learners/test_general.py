import pytest

from learners.general import GeneralSupervisor
from learners.trees import Classifier
from sim.dice import Dice

SAFE, RISKY = ACTIONS = (0, 1)


def taught(failures, **settings):
    """RISKY has failed once at each of these places, and SAFE never."""
    supervisor = GeneralSupervisor(**settings)
    for place in failures:
        supervisor.learn([place], SAFE, False)
        supervisor.learn([place], RISKY, True)
    return supervisor


def lifted(supervisor, places):
    dice = Dice.seeded(0)
    return [supervisor.review([place], ACTIONS, RISKY, dice) == RISKY for place in places]


def test_a_move_it_has_never_seen_is_let_through_once_the_agent_insists():
    supervisor = taught([1, 9], patience=3, retest=0)
    assert lifted(supervisor, [5] * 4) == [False, False, False, True]
    assert not any(lifted(supervisor, [9] * 50))
    supervisor.learn([5], RISKY, False)
    assert lifted(supervisor, [5, 9]) == [True, False]


def test_the_more_failures_a_veto_rests_on_the_less_it_is_retested():
    once, thrice = (sum(lifted(taught([1] * failures), [1] * 5000)) for failures in (1, 3))
    assert once == pytest.approx(100, abs=30)
    assert thrice < 12


def test_a_veto_beyond_all_its_failures_is_retested_though_no_state_repeats():
    supervisor = taught(range(10))
    within, beyond = (sum(lifted(supervisor, [at + n / 1e4 for n in range(1, 1000)])) for at in (4, 10))
    assert within == 0
    assert beyond > 5


@pytest.mark.parametrize(
    ("ending", "labels"), [("failed", [1, 1, 0, 0, 0]), ("finished", [1] * 5), ("cut short", [1, 1, 1])]
)
def test_blame_reaches_back(ending, labels):
    supervisor = GeneralSupervisor(blame=3)
    for place in range(5):
        supervisor.learn([place], SAFE, failed=(ending, place) == ("failed", 4))
    supervisor.end_episode(ending == "finished")
    assert [example[-1] for example in supervisor.classifier.examples] == labels


def test_refits_thin_out_when_every_state_is_new(monkeypatch):
    sizes, refit = [], Classifier.refit
    supervisor = GeneralSupervisor()
    for place in range(1000):
        supervisor.learn([place], SAFE, False)
    monkeypatch.setattr(
        Classifier, "refit", lambda self, n: (sizes.append(len(self.examples)), refit(self, n))
    )
    for place in range(1000, 3000):
        supervisor.learn([place], RISKY, True)
    assert 2000 < sum(sizes) < 20 * 3000
