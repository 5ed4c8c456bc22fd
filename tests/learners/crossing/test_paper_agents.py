import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from learners.commands import Supervise
from learners.crossing.paper import PAPER_TREE, Qrl, Rlsr
from learners.general.tree import TreeSupervisor
from learners.training.run import Run
from learners.trees import Classifier, Node, Tree
from sim.crossing.observation import State, View
from sim.dice import Dice
from tests.roads import drive


def view(to_target, other_distance=5):
    return View(0, 1, State(to_target, 1, 3, other_distance, 1), (), (-1, 0, 1))


def step(to_target, action, outcome=None, other_distance=5):
    seen = view(to_target, other_distance)
    return drive(seen, action, view(to_target - 1), outcome)


def paper_tree(**settings):
    return TreeSupervisor(**PAPER_TREE | settings)


def test_a_reward_reaches_back_along_the_trace():
    driver = Qrl()
    driver.learn(step(2, 1), Dice(0))
    driver.learn(step(1, 1, "goal"), Dice(0))
    assert driver.values(view(1)) == (0, 0, 25)
    assert driver.values(view(2))[2] == pytest.approx(-0.5 + 0.25 * 100 * 0.55 * 0.4)


def test_an_action_that_is_not_greedy_cuts_the_trace():
    driver = Qrl(q={view(1).state: [0.0, 5.0, 0.0]})
    driver.learn(step(2, 1), Dice(0))
    driver.learn(step(1, 1, "goal"), Dice(0))
    assert driver.values(view(2))[2] == pytest.approx(0.25 * (-2 + 0.55 * 5))


@pytest.mark.parametrize(
    ("outcome", "target"), [(None, -2 + 0.5 * 40), ("stall", -2 + 0.5 * 40), ("crash", -100), ("goal", 100)]
)
def test_the_future_counts_unless_it_crashed_or_arrived(outcome, target):
    driver = Qrl(alpha=1, gamma=0.5, q={view(1).state: [-8.0, 40.0, 4.0]})
    driver.learn(step(2, 1, outcome), Dice(0))
    assert driver.values(view(2)) == (0, 0, target)


def test_a_trace_ends_with_its_episode():
    driver = Qrl()
    driver.learn(step(5, 1, "stall"), Dice(0))
    driver.learn(step(1, 1, "goal"), Dice(0))
    assert driver.values(view(5)) == (0, 0, -0.5)


@pytest.mark.parametrize("kind", [Qrl, Rlsr])
@pytest.mark.parametrize("best", [-1, 0, 1])
def test_when_it_does_not_explore_it_takes_the_best_action(kind, best):
    driver, dice = kind(epsilon=0), Dice.seeded(1)
    driver.q[driver.key(view(5))] = [-1.0 if action == best else -3.0 for action in (-1, 0, 1)]
    assert {driver.propose(view(5), dice).action for _ in range(20)} == {best}


def test_it_explores_as_often_as_epsilon_and_breaks_ties_at_random():
    dice = Dice.seeded(1)
    proposals = [Qrl().propose(view(5), dice) for _ in range(2000)]
    assert sum(one.explored for one in proposals) == pytest.approx(1000, abs=80)
    assert {one.action for one in proposals if not one.explored} == {-1, 0, 1}


def test_the_last_two_states_before_a_crash_set_the_danger_bit():
    driver = Rlsr()
    for away in (4, 3, 2, 1):
        driver.learn(step(9, 0, "crash" if away == 1 else None, away), Dice(0))
    assert [driver.in_danger(view(9, away).state) for away in (4, 3, 2, 1)] == [False, False, True, True]


def rating(*certainties, **settings):
    """A supervisor whose tree rates brake, hold and speed up so."""
    leaves = [Node(-2, 0, -1, -1, certainty, 1 - certainty) for certainty in certainties]
    nodes = (Node(5, -0.5, 1, 2, 1, 1), leaves[0], Node(5, 0.5, 3, 4, 1, 1), *leaves[1:])
    return paper_tree(classifier=Classifier(tree=Tree(nodes)), **settings)


@pytest.mark.parametrize(
    ("certainties", "settings", "executed"),
    [
        ((0.93, 0.41, 0.73), {}, -1),  # the paper's leaves 6, 7 and 4
        ((0.93, 0.51, 0.73), {}, 0),
        ((0.25, 0.5, 0.75), {}, 1),  # equal to the rigor is not enough
        ((0.25, 0.25, 0.125), {}, -1),
        ((0.25, 0.25, 0.125), {"ties": "keep"}, 0),
        ((0.25, 0.25, 0.25), {}, 0),
        ((0.25, 0.25, 0.25), {"ties": "brake"}, -1),
    ],
)
def test_the_veto(certainties, settings, executed):
    assert rating(*certainties, **settings).review(view(9), 0, Dice(0)).action == executed


def test_with_no_tree_it_accepts_everything_and_rigor_follows_the_paper():
    assert paper_tree().review(view(9), 1, Dice(0)).action == 1
    rigors = [paper_tree(episode=episode).current_rigor() for episode in (0, 9, 10, 199, 200)]
    assert rigors == [0.5, 0.5, 0.66, 0.66, 0.75]


@pytest.mark.parametrize(
    ("outcome", "settings", "labels"),
    [
        ("crash", {}, {(3, 0): 1, (2, 0): 1, (1, 0): 1}),
        ("crash", {"bad_pairs": 2, "decay": 0.5}, {(2, 0): 0.5, (1, 0): 1}),
        ("goal", {"good_pairs": 1}, {(1, 1): 1}),
        ("stall", {}, {}),
    ],
)
def test_labelling(outcome, settings, labels):
    supervisor = paper_tree(**settings)
    for to_target in (3, 2, 1):
        supervisor.learn(step(to_target, 0, outcome if to_target == 1 else None))
    assert {(row[0], row[-1]): weight for row, weight in supervisor.classifier.examples.items()} == labels


def test_the_plain_tree_predicts_as_scikit_learn_does():
    random = np.random.default_rng(0)
    rows = random.integers(0, 9, (400, 3))
    good = (rows[:, 0] + random.integers(0, 5, 400) > rows[:, 1]).astype(int)
    classifier = Classifier()
    for row, label in zip(rows.tolist(), good, strict=True):
        classifier.add(row, label)
    classifier.refit(max_nodes=15)
    model = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=8, random_state=0).fit(rows, good)
    assert [classifier.tree.certainty(row) for row in rows] == pytest.approx(model.predict_proba(rows)[:, 1])


def test_switched_off_it_learns_and_leaves_the_driver_alone():
    alone, watched = Run.start("crossing", "rlsr"), Run.start("crossing", "rls")
    watched.issue(Supervise(False))
    records = []
    alone.train(25)
    watched.train(25, records.append)
    assert watched.episodes() == alone.episodes()
    assert any(record.review.action != record.proposal.action for record in records)


def test_rls_crashes_clearly_less_than_rlsr_without_stalling():
    late_crashes, stalls = {"rlsr": 0, "rls": 0}, 0
    for agent in late_crashes:
        for seed in range(3):
            run = Run.start("crossing", agent, seed=seed)
            run.train(300)
            late_crashes[agent] += sum(one.outcome == "crash" for one in run.episodes()[200:])
            stalls += sum(one.outcome == "stall" for one in run.episodes())
    assert late_crashes["rls"] < 0.7 * late_crashes["rlsr"]
    assert stalls < 45
