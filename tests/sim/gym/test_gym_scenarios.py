"""How an environment is named, and what we make of its spaces and its failures."""

import numpy as np
import pytest
from gymnasium import spaces
from hypothesis import given
from hypothesis import strategies as st

from sim.errors import InputError
from sim.gym.failure import Answer, failure_test
from sim.gym.scenario import GymScenario
from sim.gym.spaces import Spaces
from sim.gym.world import GymWorld
from sim.scenario_file import read_scenario, scenario_text
from sim.scenarios import load_scenario
from sim.worlds import WORLDS
from tests.environments import named

PLAIN = GymScenario(id="any")


def begun(text):
    return GymWorld.begin(read_scenario(f'world = "gym"\n{text}').scenario, 0)


@pytest.mark.parametrize("name", WORLDS["gym"].built_in)
def test_a_built_in_scenario_is_what_its_id_gives_and_reads_back(name):
    scenario = load_scenario(name)
    assert (
        load_scenario(scenario.id, world="gym") == load_scenario(scenario.id.lower(), world="gym") == scenario
    )
    assert read_scenario(scenario_text(scenario)).scenario == scenario
    assert scenario.observations and scenario.step_limit is None and scenario.options is None


def test_options_reach_the_environment_and_survive_a_file():
    world = begun('id = "FrozenLake-v1"\noptions = { map_name = "8x8", max_episode_steps = 7 }')
    assert (world.view.interface.kinds, world.environment.step_limit) == ((64,), 7)
    assert read_scenario(scenario_text(world.scenario)).scenario == world.scenario


def test_only_termination_leaves_no_future():
    cut, fallen = begun('id = "CartPole-v1"\nstep_limit = 1').advance(0), begun('id = "CartPole-v1"')
    while not (last := fallen.advance(0)).outcome:
        assert not (last.terminal or last.failed)
    assert (cut.outcome, cut.terminal, cut.failed) == ("truncated", False, False)
    assert (last.outcome, last.terminal, last.failed) == ("failure", True, True)


def test_a_run_goes_on_with_other_bounds_but_not_with_other_numbers(tmp_path):
    path, line = (
        tmp_path / "mine.py",
        "from tests.environments import *\nMine = lambda: Spaced({}, spaces.Discrete(2))",
    )
    path.write_text(line.format("spaces.Box(0, 1, (2,))"))
    world = GymWorld.begin(GymScenario(id=f"{path}:Mine"), 0)
    path.write_text(line.format("spaces.Box(0, 9, (2,))"))
    assert world.rebuilt(drawn=False).spaces.interface.bounds == ((0, 9), (0, 9))
    path.write_text(line.format("spaces.Box(0, 1, (3,))"))
    with pytest.raises(InputError, match="other spaces"):
        world.rebuilt(drawn=False)


def test_a_file_names_its_class_from_its_own_folder(tmp_path):
    (tmp_path / "mine.py").write_text("from tests.environments import Corridor as Mine")
    (tmp_path / "mine.toml").write_text(
        'world = "gym"\nid = "mine.py:Mine"\nobservations = ["place", "noise"]'
    )
    assert GymWorld.begin(load_scenario(str(tmp_path / "mine.toml")), 0).view.features.names == (
        "place",
        "noise",
    )


def test_a_module_in_the_current_folder_may_register_the_id(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = (
        "import gymnasium; gymnasium.register('Mine-v3', 'tests.environments:Corridor', max_episode_steps=9)"
    )
    (tmp_path / "my_registry.py").write_text(line)
    assert GymWorld.begin(load_scenario("my_registry:Mine-v3", world="gym"), 0).environment.step_limit == 9


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("CartPol-v1", "Did you mean CartPole-v1 or"),
        ("MountainCar-v7", "Did you mean MountainCar-v0"),
        ("landr", "Did you mean lander"),
        ("no_such_module:Thing-v0", 'pip install "no-such-module"'),
        (named("").rstrip(":"), "Name the class too"),
        ("missing.py:Mine", "There is no file missing.py"),
        (named("Corridr"), "has no class 'Corridr'. It has Corridor,"),
        (
            named("NeedsPackage"),
            r'environments.py, line \d+: It needs not_a_package.*pip install "not-a-package"',
        ),
        (named("image"), "an image of 7×7×3"),
        (named("text"), "observation mission is text"),
        (named("OldReset"), "Return observation, info"),
    ],
)
def test_what_cannot_be_opened_is_named(name, said):
    with pytest.raises(InputError, match=said):
        GymWorld.begin(load_scenario(name, world="gym"), 0)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('observations = ["a", "b"]', "observations has 2 names, and the environment needs 4"),
        ('actions = ["a", "A"]', "has a name twice"),
        ('failure = "angel > 1"', "Did you mean angle?"),
        ('failure = "1 < angle < 2"', "Compare one name with one number"),
        ("failure = \"__import__('os')\"", "not known"),
        ('map = ["angle"]', "map needs two of these names"),
        ("ranges = { angle = [1, 1] }", "low before high"),
        ('arrows = ["left"]', "each of its 2"),
        ("digits = [2, 2]", r"need Discrete\(4\)"),
        ("options = { colour = 1 }", "unexpected keyword argument 'colour'"),
    ],
)
def test_a_key_that_does_not_fit_the_environment_is_named(line, said):
    with pytest.raises(InputError, match=said):
        begun(f'id = "CartPole-v1"\n{line}')


@pytest.mark.parametrize(
    ("words", "failed"),
    [
        ("terminated", True),
        ("truncated", False),
        ("Terminated, reward <= -100", True),
        ("terminated and reward < −100", False),
        ("position < -1.1", True),
        ("truncated or left leg = 1", True),
        ("truncated, reward > 0 or abs(position) > 1.15", True),
        ("not terminated", False),
        ("cost > 0", False),
        ("info.crashed", True),
        ("obs[1]≥2", False),
    ],
)
def test_what_is_a_failure(words, failed):
    answer = Answer((-1.2, 1.0), -100.0, True, False, {"crashed": True})
    assert failure_test(words, ["position", "left leg"])(answer) is failed


LEAVES = st.sampled_from(
    [
        spaces.Discrete(4, start=-1),
        spaces.Box(-2, 2, (3,)),
        spaces.Box(0, 9, (2, 2), np.int64),
        spaces.Box(0, 1, ()),
        spaces.MultiBinary(2),
        spaces.MultiDiscrete([2, 3], start=[1, 0]),
    ]
)
NESTED = st.recursive(
    LEAVES,
    lambda parts: (
        st.lists(parts, min_size=1, max_size=3).map(spaces.Tuple)
        | st.dictionaries(st.sampled_from("abc"), parts, min_size=1).map(spaces.Dict)
    ),
    max_leaves=4,
)


@given(NESTED, st.integers(0, 99))
def test_an_observation_comes_back_whole_from_its_numbers(space, seed):
    from sim.gym.observation import Reading

    space.seed(seed)
    coding, observation = Spaces(space, spaces.Discrete(2), PLAIN), space.sample()
    view = Reading(coding.flattened(observation), coding.interface)
    assert len(view.numbers) == len(set(coding.interface.names))
    assert space.contains(back := coding.observation(view))
    assert spaces.flatten(space, back).tolist() == spaces.flatten(space, observation).tolist()


@given(LEAVES)
def test_every_action_is_one_of_the_environments_and_differs_from_the_rest(space):
    if isinstance(space, spaces.Box) and space.shape == (2, 2):
        with pytest.raises(InputError, match="10,000 different actions"):
            Spaces(spaces.Discrete(2), space, PLAIN)
        return
    coding = Spaces(spaces.Discrete(2), space, PLAIN)
    count = len(coding.interface.action_names)
    ours = coding.interface.actions or [(end,) * count for end in (-5.0, 0.0, 1.0)]
    theirs = [coding.action(action) for action in ours]
    assert all(map(space.contains, theirs)) and len(set(map(str, theirs))) == len(ours)


def test_a_kind_has_an_input_of_its_own_and_a_state_can_be_told_in_digits():
    world = GymWorld.begin(load_scenario("taxi"), 0)
    taxi = world.environment._env.unwrapped
    assert world.view.numbers == tuple(taxi.decode(taxi.s))
    assert np.flatnonzero(world.view.inputs).tolist() == np.add(world.view.numbers, [0, 5, 10, 15]).tolist()


def test_bins_follow_the_bounds_or_else_the_units():
    car = GymWorld.begin(load_scenario("mountain-car"), 0)
    small, large = (begun(f"id = '{named('Corridor')}'\noptions = {{ unit = {unit} }}") for unit in (1, 1000))
    for world in car, small, large:
        world.survey()
    assert car.view.interface.grain == pytest.approx((1.8 / 16, 0.14 / 16))
    assert large.view.interface.grain[0] == pytest.approx(1000 * small.view.interface.grain[0])
