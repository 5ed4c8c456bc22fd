import pytest

from learners.commands import Alter, Supervise
from learners.grid.agents import SUPERVISORS
from learners.training.grid.beliefs import cautions, greedy_route
from learners.training.run import Run
from tests.grids import grid, loop_of, run_on

every_supervisor = pytest.mark.parametrize("supervisor", SUPERVISORS)


@every_supervisor
@pytest.mark.parametrize("seed", range(2))
def test_it_keeps_q_on_the_edge_with_few_falls(supervisor, seed):
    run = Run.start("grid", f"q+{supervisor}", seed=seed)
    run.train(500)
    whole, loop = run.histories[0].totals(), loop_of(run)
    assert 1 <= whole.failures <= 5
    assert whole.ended["success"] >= 499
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
    assert any(record.review.reason for record in records)


@every_supervisor
def test_a_vetoed_move_is_not_proposed_for_ever(supervisor):
    run = run_on(grid(".... SCCG", "step = -1"), f"q:epsilon=0+{supervisor}")
    run.train(60)
    assert run.episodes()[-1].steps == 5
    assert loop_of(run).robot.value((0, 1)) == pytest.approx(-3, abs=0.01)


@every_supervisor
def test_its_vetoes_follow_a_hazard_that_moves(supervisor):
    run = run_on(grid("..... ..C.. S...G", "step = -1"), f"q:epsilon=0.5+{supervisor}")
    run.train(100)
    run.issue(Alter((((2, 1), "."), ((3, 1), "C"))))
    run.train(100)
    found = cautions(loop_of(run))
    assert (found[2, 2].vetoed, found[3, 2].vetoed) == ((), (0,))
