import pytest

from learners.commands import Alter, Supervise
from learners.grid.agents import SUPERVISORS
from learners.training.grid.beliefs import cautions, greedy_route
from learners.training.run import Run
from tests.grids import loop_of

every_supervisor = pytest.mark.parametrize("supervisor", SUPERVISORS)


@every_supervisor
@pytest.mark.parametrize("seed", range(2))
def test_it_keeps_q_on_the_edge_with_few_falls(supervisor, seed):
    run = Run.start("grid", f"q+{supervisor}", seed=seed)
    run.train(500)
    whole, loop = run.histories[0].totals(), loop_of(run)
    assert 1 <= whole.failures <= 5
    assert whole.ended["success"] >= 490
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
def test_a_veto_is_charged_to_the_proposal_and_not_to_the_return(supervisor):
    run, records = Run.start("grid", f"q+{supervisor}"), []
    run.train(40, records.append)
    vetoed = [record for record in records if record.vetoed]
    assert len(vetoed) == sum(episode.vetoes for episode in run.episodes()) > 0
    for record in vetoed:
        assert record.lesson.action == record.proposal.action
        assert record.lesson.update.reward == record.move.reward - record.review.penalty
    assert any(record.review.penalty for record in vetoed) == (supervisor == "guard")
    assert sum(one.total_reward for one in run.episodes()) == sum(one.move.reward for one in records)


@every_supervisor
def test_its_vetoes_follow_a_cliff_that_moves(supervisor):
    run = Run.start("grid", f"q+{supervisor}")
    run.train(100)
    run.issue(Alter((*(((column, 3), ".") for column in range(1, 6)), ((8, 1), "C"))))
    run.train(100)
    found = cautions(loop_of(run))
    assert (found[2, 2].vetoed, found[7, 2].vetoed, found[8, 2].vetoed) == ((), (2,), (0, 2))
