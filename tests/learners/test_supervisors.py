import pytest
from msgspec.structs import replace

from learners.commands import Alter, Edit, Steer, Supervise
from learners.roles import Review, Supervisor
from learners.training.grid.beliefs import cautions, greedy_route
from learners.training.run import Run
from learners.training.vetoes import Failures
from sim.coding import Experience
from tests.grids import grid, loop_of, run_on

every_supervisor = pytest.mark.parametrize("supervisor", ["tree", "guard"])
UP, RIGHT, DOWN, LEFT = range(4)


@every_supervisor
@pytest.mark.parametrize("seed", range(2))
def test_it_keeps_q_on_the_edge_with_few_falls(supervisor, seed):
    run = Run.start("grid", f"q+{supervisor}", seed=seed)
    run.train(500)
    whole, loop = run.histories[0].totals(), loop_of(run)
    assert 1 <= whole.failures <= 5
    assert whole.ended["success"] >= 485
    assert greedy_route(loop) == [(0, 3), *((column, 2) for column in range(12)), (11, 3)]
    fences = {cell: caution.vetoed for cell, caution in cautions(loop).items() if caution.vetoed}
    assert fences == {(0, 3): (1,), **{(column, 2): (2,) for column in range(1, 11)}}


@every_supervisor
def test_one_that_only_watches_changes_nothing(supervisor):
    watched, alone = Run.start("grid", f"q+{supervisor}"), Run.start("grid", "q")
    watched.issue(Supervise(False))
    records = []
    watched.train(5, records.append)
    alone.train(5)
    assert watched.episodes() == alone.episodes()
    assert any(record.objected for record in records)


class NeverDown(Supervisor):
    def review(self, view, proposed, dice):
        return Review(RIGHT if proposed == DOWN else proposed)


def vetoed_after_two_failures(agent, hazard):
    """It pays −10 for each of two steps onto a hazard, and is then vetoed on its way to a third."""
    tail = f"[cell.{hazard}]\nreward = -10"
    run = run_on(grid(f"S..G {hazard}...", "step = -1\ngamma = 0.5", tail), f"{agent}:alpha=1,epsilon=0")
    loop = loop_of(run)
    for _ in range(2):
        loop.apply(Steer(DOWN))
        loop.step()
    loop.actor.abandon()
    loop.actor.q[0, 0][:] = [0.0] * 4
    loop.actor.q[1, 0] = [4.0] * 4
    loop.supervisor, loop.supervising = NeverDown(), True
    loop.apply(Steer(DOWN))
    return loop.step(), loop.actor


@pytest.mark.parametrize(("hazard", "told"), [("H", -10), ("C", -10 + 0.5 * 4)])
@pytest.mark.parametrize(
    ("agent", "executed"), [("q", 1), ("expected-sarsa", 1), ("dyna:planning=0", 1), ("sarsa", 0)]
)
def test_a_veto_is_the_failure_that_it_prevented(agent, executed, hazard, told):
    record, learner = vetoed_after_two_failures(agent, hazard)
    assert learner.q[0, 0] == [0, executed, told, 0]
    assert (record.outcome, record.experience.after.cell, record.experience.reward) == (None, (1, 0), -1)
    assert (record.experience.proposed, record.experience.penalty) == (DOWN, 9)
    assert record.total_reward == (-1 if hazard == "H" else -21)


def test_a_veto_pays_the_mean_of_the_failures_and_ends_as_most_of_them_did():
    view, met = grid("S..G H...").board.view((0, 0)), Failures()
    for reward, terminal in (-10, True), (-20, True), (-60, False):
        met.add(Experience(view, DOWN, reward, view, None, True, terminal))
    told = met.told(DOWN, Experience(view, RIGHT, -1, view, None, False, False))
    assert (told.action, told.reward, told.terminal) == (DOWN, -30, True)


def test_dyna_remembers_both_the_vetoed_move_and_the_executed_one():
    _, dyna = vetoed_after_two_failures("dyna:kappa=0", "H")
    assert {(one.action, one.reward, one.after) for one in dyna.model} == {
        (DOWN, -10, None),
        (RIGHT, -1, (1, 0)),
    }
    assert dyna.q[0, 0] == [0, 1, -10, 0]


def test_a_veto_ends_monte_carlos_walk_if_failures_end_episodes():
    assert vetoed_after_two_failures("monte-carlo", "H")[1].q[0, 0] == [0, 0, -10, 0]
    assert vetoed_after_two_failures("monte-carlo", "C")[1].walk == [((0, 0), DOWN, -10)]


def test_the_executed_move_passes_nothing_back_to_the_vetoed_one():
    assert vetoed_after_two_failures("expected-sarsa:trace=1", "C")[1].q[0, 0] == [0, 1, -8, 0]


def test_before_any_failure_a_vetoed_move_gets_what_followed():
    loop = loop_of(run_on(grid("S..G H...", "step = -1"), "sarsa:alpha=1"))
    loop.supervisor, loop.supervising = NeverDown(), True
    loop.apply(Steer(DOWN))
    assert not loop.step().told.failed
    assert loop.actor.q[0, 0] == [0, 0, -1, 0]


@pytest.mark.parametrize(("agent", "told"), [("q", True), ("sarsa", True), ("qrl", False), ("rlsr", False)])
def test_the_papers_drivers_learn_the_executed_action_and_the_others_are_told(agent, told):
    run, records = Run.start("crossing", f"{agent}+foresight"), []
    run.train(8, records.append)
    vetoed = [record for record in records if record.vetoed]
    assert vetoed
    for record in vetoed:
        lesson, lived = record.lesson, record.experience
        learned = (record.proposal.action, -100) if told else (lived.action, lived.reward)
        assert (lived.view.actions[lesson.index], lesson.update.reward) == learned


@pytest.mark.parametrize("agent", ["qrl", "dyna"])
def test_values_stay_with_their_actions_when_the_pedals_change(agent):
    run = Run.start("crossing", agent)
    run.train(5)
    driver = loop_of(run).actor
    before = {key: [*values] for key, values in driver.q.items()}
    run.issue(Edit(replace(run.state.scenario, max_change=2)))
    assert driver.q == {key: [0, *values, 0] for key, values in before.items()}
    run.train(3)
    run.issue(Edit(replace(run.state.scenario, max_change=1)))
    run.train(3)


@every_supervisor
@pytest.mark.parametrize("robot", ["adaptive", "scout", "q"])
def test_in_the_maze_it_saves_dead_ends_and_does_not_fence_off_an_exit_that_moves(robot, supervisor):
    def failures(agent):
        runs = [Run.start("maze", agent, scenario="shifting-5", seed=seed) for seed in range(3)]
        for run in runs:
            run.train(360)
        return sum(run.state.entrants[0].tally.failures for run in runs)

    assert failures(f"{robot}+{supervisor}") < failures(robot) * (0.8 if supervisor == "guard" else 1)


@pytest.mark.parametrize(
    ("settings", "labels"),
    [
        ("", {(0, 1): 1, (1, 1): 1, (2, 0): 1}),
        (":bad_pairs=2", {(0, 1): 1, (1, 0): 1, (2, 0): 1}),
        (":bad_pairs=all", {(0, 0): 1, (1, 0): 1, (2, 0): 1}),
    ],
)
def test_the_tree_calls_each_move_good_that_no_failure_is_blamed_on(settings, labels):
    loop = loop_of(run_on(grid("S..C ...G"), f"human+tree{settings}"))
    for _ in range(3):
        loop.apply(Steer(RIGHT))
        loop.step()
    examples = loop.supervisor.classifier.examples.items()
    assert {(row[0], row[-1]): weight for row, weight in examples if weight >= 1} == labels


@every_supervisor
def test_its_vetoes_follow_a_cliff_that_moves(supervisor):
    run = Run.start("grid", f"q+{supervisor}")
    run.train(100)
    run.issue(Alter((*(((column, 3), ".") for column in range(1, 6)), ((8, 1), "C"))))
    run.train(100)
    found = cautions(loop_of(run))
    assert (found[2, 2].vetoed, found[7, 2].vetoed, found[8, 2].vetoed) == ((), (2,), (0, 2))
