"""The learners that generalise: their gradients, their rules in worked values, and that they learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from learners.general.dqn import Dqn
from learners.general.policy import discounted, log_chances
from learners.general.ppo import Ppo, clipped_slope
from learners.general.reinforce import Reinforce
from learners.general.tiles import TILINGS, Tiles, tiles
from learners.memory import Memory
from learners.network import Network, Scale
from learners.training.run import Run
from sim.coding import Experience
from sim.dice import Dice
from sim.gym.observation import Interface, Reading
from sim.gym.scenario import GymScenario
from tests.environments import named

SEEDS = st.integers(0, 10**6)
LINE = Interface(("x",), (0,), ((0, 9),), ("a", "b"), False, (1.0,))


def at(place):
    return Reading((float(place),), LINE)


def step(place, reward, ending=None, action=0):
    return Experience(at(place), action, reward, at(place + 1), ending, False, ending == "terminated")


def numerical(function, point, places=None):
    """The slope of a function of an array, by central differences."""
    slopes = []
    for place in range(point.size) if places is None else places:
        before = point.flat[place]
        ends = []
        for nudge in 1e-6, -1e-6:
            point.flat[place] = before + nudge
            ends.append(function())
        point.flat[place] = before
        slopes.append((ends[0] - ends[1]) / 2e-6)
    return np.array(slopes)


@given(SEEDS)
def test_backpropagation_agrees_with_finite_differences(seed):
    luck, network = np.random.default_rng(seed), Network.new(3, 2, Dice(seed))
    exact = Network(
        network.sizes, network.inputs, network.outputs, *luck.normal(0, 0.2, (3, network.weights.size))
    )
    inputs, targets = luck.normal(size=(5, 3)), luck.normal(size=(5, 2))
    passed = exact.forward(inputs)
    gradient = exact.gradient(passed, passed[-1] - targets).copy()
    # Some of each layer's weights and of its biases.
    places = [0, 100, 200, 250, 300, 4000, 4400, 4420, -3, -1, *luck.integers(0, gradient.size, 5)]
    slopes = numerical(
        lambda: ((exact.forward(inputs)[-1] - targets) ** 2).sum() / 2 / 5, exact.weights, places
    )
    assert gradient[places] == pytest.approx(slopes, abs=1e-6)


@given(SEEDS, st.booleans())
def test_the_policys_slopes_agree_with_finite_differences(seed, continuous):
    luck = np.random.default_rng(seed)
    outputs, choices = luck.normal(0, 0.5, (6, 4)), luck.integers(2, 5, (6, 1)) * (not continuous)
    actions = luck.normal(size=(6, 2)) if continuous else luck.integers(0, choices)
    old, advantages = (
        log_chances(outputs + luck.normal(0, 0.1, (6, 4)), actions, choices)[0],
        luck.normal(size=(6, 1)),
    )
    new, slopes = log_chances(outputs, actions, choices)
    plain = numerical(lambda: log_chances(outputs, actions, choices)[0].sum(), outputs)
    assert slopes.ravel() == pytest.approx(plain, abs=1e-4, rel=1e-5)

    def objective():
        ratios = np.exp(log_chances(outputs, actions, choices)[0] - old)
        return np.minimum(ratios * advantages, ratios.clip(0.8, 1.2) * advantages).sum()

    clipped = clipped_slope(new - old, advantages, 0.2) * slopes
    assert clipped.ravel() == pytest.approx(numerical(objective, outputs), abs=1e-4, rel=1e-5)


def test_chances_are_a_softmax_over_the_legal_actions_or_a_normal_density():
    logs = log_chances(np.log([[1.0, 3.0, 50.0]]), np.array([[1]]), np.array([[2]]))[0]
    density = log_chances(np.array([[0.5, 0.0]]), np.array([[1.5]]), np.array([[0]]))[0]
    assert np.exp([logs.item(), density.item()]) == pytest.approx([0.75, 0.24197], abs=1e-5)


def test_adams_first_step_moves_each_weight_by_the_rate():
    network = Network.new(1, 1, Dice(0))
    network.fit(np.ones((1, 1), "f4"), np.full((1, 1), 700, "f4"), 0.01)
    weights, bias = network.layers[-1]
    assert bias.item() == pytest.approx(0.01) and abs(weights).ravel() == pytest.approx([0.01] * 64, rel=1e-3)


@given(st.lists(st.lists(st.integers(-999, 999), min_size=1, max_size=9), min_size=1, max_size=5))
def test_a_scale_knows_the_mean_and_spread_of_all_that_it_was_shown(batches):
    scale, whole = Scale.plain(1), np.concatenate(batches)
    for batch in batches:
        scale.notice(np.array(batch, "f4")[:, None])
    assert (scale.mean.item(), scale.spread.item()) == pytest.approx(
        (whole.mean(), whole.std() or abs(whole.mean()) or 1), abs=1e-2
    )


def test_memory_keeps_the_latest_steps_in_their_order(monkeypatch):
    monkeypatch.setattr("learners.memory.MOST_STEPS", 100)
    memory = Memory.empty(1, 0)
    for place in range(250):
        memory.add(step(place, 0))
    assert len(memory.table.inputs) == 100
    assert memory.table.inputs[memory.place(np.arange(150, 250))].ravel().tolist() == list(range(150, 250))


def test_discounted_sums_stop_where_the_fade_is_0():
    assert discounted(np.array([1, 2, 4, 8]), np.array([0.5, 0, 0.5, 0.5])).ravel().tolist() == [2, 2, 8, 8]


def test_dqn_looks_ahead_to_an_end_or_a_cut_and_no_further():
    learner = Dqn(gamma=0.5, lookahead=3)
    for number, ending in enumerate(
        [None, None, None, "terminated", None, "truncated", None, None, None, None]
    ):
        learner.learn(step(number, 8, ending), Dice(0))
        if number == 6:
            learner.abandon()
    rewards, discounts, last = learner._looked_ahead(learner.memory, np.arange(8))
    assert rewards.tolist() == [14, 14, 12, 8, 12, 8, 8, 14]
    assert discounts.tolist() == [0.125, 0, 0, 0, 0.25, 0.5, 0.5, 0.125]
    assert last.tolist() == [2, 3, 3, 3, 5, 5, 6, 9]


@pytest.mark.parametrize(("legal", "best"), [(3, 9), (2, 5)])
def test_dqn_aims_at_the_best_legal_move_of_the_network_before_the_update(legal, best):
    three = Interface(("x",), (0,), ((0, 9),), ("a", "b", "c"), False)
    view = Reading((0.0,), three)
    after = Reading((1.0,), replace(three, action_names=three.action_names[:legal]))
    learner, dice = Dqn(gamma=0.5, lookahead=1, round=16), Dice(0)
    learner.propose(view, dice)
    learner.network.layers[-1][1][:] = 2, 5, 9
    for _ in range(16):
        update = learner.learn(Experience(view, 0, 4.0, after, None, False, False), dice).latest
    assert (update.rewards, update.discount, update.future, update.before) == (4, 0.5, best, 2)


@pytest.mark.parametrize(
    "learner",
    [
        lambda: Dqn(gamma=0.5, round=32, batches=20, batch=16, lookahead=1, alpha=0.003),
        lambda: Ppo(gamma=0.5, round=32, batch=16, alpha=0.003),
        lambda: Reinforce(gamma=0.5, round=1),
        lambda: Tiles(gamma=0.5, epsilon=0),
    ],
    ids=["dqn", "ppo", "reinforce", "tiles"],
)
@pytest.mark.parametrize(("ending", "worth"), [("terminated", 1), ("truncated", 2)])
def test_a_time_limit_leaves_a_future_and_an_end_does_not(learner, ending, worth):
    learner, dice = learner(), Dice(1)
    for _ in range(900):
        action = learner.propose(at(0), dice).action
        learner.learn(Experience(at(0), action, 1.0, at(0), ending, False, ending == "terminated"), dice)
    assert learner.appraise([at(0)])[0].value == pytest.approx(worth, abs=0.25)


def test_dqns_random_moves_repeat_as_often_as_its_chances_say():
    learner, dice = Dqn(repeat=0.6, exploring=100_000), Dice(0)
    learner.learn(step(0, 0, action=1), dice)
    assert learner.chances(at(1)) == pytest.approx((0.2, 0.8), abs=1e-3)
    assert np.mean([learner.propose(at(1), dice).action for _ in range(2000)]) == pytest.approx(0.8, abs=0.03)


def test_tiles_are_shared_by_states_as_far_as_they_are_near():
    shared = [len({*tiles((0.01,), 2, 1)[0]} & {*tiles((0.01 + gap,), 2, 1)[0]}) for gap in (0, 0.5, 1, 2)]
    assert shared == [TILINGS, TILINGS * 3 / 4, TILINGS / 2, 0]


def test_tiles_follow_sarsa_lambda_with_replacing_traces():
    learner, dice = Tiles(alpha=0.5, gamma=0.8, trace=0.5, epsilon=0), Dice(0)
    for place, reward, ending in (0, 0, None), (0, 0, None), (10, 0, None), (20, 4, "terminated"):
        lesson = learner.learn(Experience(at(place), 0, reward, at(99), ending, False, bool(ending)), dice)
    # α δ is 2. The second visit to 0 is two steps back, and has replaced the first.
    assert [learner.values(at(place)) for place in (20, 10, 0)] == [
        pytest.approx((q, 0)) for q in (2, 0.8, 0.32)
    ]
    assert lesson.update.after == 2


def learned(agent, name, steps, **options):
    run = Run.on(GymScenario(id=named(name), options=options), name, [agent], 0)
    while run.steps < steps:
        run.train(10)
    return run.episodes()[-20:]


@pytest.mark.parametrize("agent", ["tiles", "dqn:exploring=1000", "reinforce", "ppo:round=256"])
@pytest.mark.parametrize(("unit", "pay"), [(1, 1), (1e4, 1e-4), (1e-4, 1e4)])
def test_each_learns_a_corridor_in_any_units(agent, unit, pay):
    assert np.mean([one.steps for one in learned(agent, "Corridor", 3000, unit=unit, pay=pay)]) < 4


@pytest.mark.parametrize("agent", ["reinforce", "ppo:round=256"])
def test_a_policy_learns_continuous_controls(agent):
    # A fixed action misses by 50 at best.
    assert np.mean([one.total_reward for one in learned(agent, "Aim", 4000)]) > -40


@pytest.mark.parametrize(
    ("agent", "scenario", "least"), [("ppo", "cartpole", 450), ("tiles", "mountain-car", -140)]
)
def test_the_defaults_learn_a_stock_environment(agent, scenario, least):
    run = Run.start("gym", agent, scenario=scenario)
    while run.steps < 35_000:
        run.train(1)
    assert np.mean([one.total_reward for one in run.episodes()[-20:]]) > least


def test_a_lower_discount_in_mid_run_is_no_divergence():
    learner, dice = Tiles(), Dice(0)
    for number in range(900):
        learner.learn(
            Experience(at(0), learner.propose(at(0), dice).action, 1.0, at(0), None, False, False), dice
        )
        learner.gamma = 0.99 if number < 800 else 0
    assert not learner.trouble
