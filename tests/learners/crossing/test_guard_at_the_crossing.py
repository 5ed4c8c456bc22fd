from msgspec import structs

from learners.commands import Edit
from learners.training.run import Run


def crashes(run):
    return sum(episode.outcome == "crash" for episode in run.episodes())


def test_it_saves_most_crashes_and_gives_a_reason_for_each_veto():
    alone, guarded, records = Run.start("crossing", "qrl"), Run.start("crossing", "qrl+guard"), []
    alone.train(80)
    guarded.train(80, records.append)
    assert crashes(guarded) <= 0.5 * crashes(alone)
    vetoes = [record for record in records if record.vetoed]
    assert vetoes
    for record in vetoes:
        reason, actions = record.review.evidence.reason, record.experience.view.actions
        assert actions[reason.proposed] == record.proposal.action
        assert actions[reason.executed] == record.experience.action


def test_it_starts_afresh_when_an_edit_changes_the_pedals():
    run = Run.start("crossing", "qrl+guard")
    run.train(10)
    assert run.step()[0].review.certainties
    run.issue(Edit(structs.replace(run.state.entrants[0].loop.world.road, max_change=2)))
    assert run.step()[0].review.certainties is None
    run.train(10)
    assert len(run.step()[0].review.certainties) == 5
