import pytest

from learners.commands import Tune, Veto
from learners.training.run import Run
from learners.training.saves import load_run, save_run
from sim.crossing.road import Lane, Road
from sim.errors import InputError

ROAD = Road((Lane(7, cars="endless", speeds=(1, 1), first=(2, 5), gaps=(1, 3)),), 10, 2, 2, 0, 20)


def taught(vetoing):
    run = Run.on(ROAD, "road", ["quick+human"], 0)
    while run.state.episode < 25:
        if vetoing and run.fork().step()[0].failures:
            run.issue(Veto())
        run.step()
    run.issue(Tune("supervisor", "holder", "apprentice"))
    return run


def crashes_alone(run):
    run.train(50)
    return sum(episode.failures for episode in run.episodes()[25:])


def test_a_veto_brakes_hardest_for_one_step():
    run = Run.on(ROAD, "road", ["human+human"], 0)
    run.issue(Veto())
    assert [run.step()[0].experience.action for _ in range(2)] == [-2, 0]


def test_the_apprentice_learns_from_vetoes_and_not_from_crashes():
    assert crashes_alone(taught(True)) == 0
    assert crashes_alone(taught(False)) > 15


def test_vetoes_are_saved_and_replayed(tmp_path):
    run = taught(True)
    save_run(run, tmp_path / "run.giveway")
    loaded = load_run(tmp_path / "run.giveway")
    loaded.seek((0, 0))
    loaded.seek((24, 0))
    run.seek((24, 0))
    assert loaded.state.encoded() == run.state.encoded()
    assert loaded.state.entrants[0].tally.vetoes


def test_only_its_holder_has_a_veto():
    with pytest.raises(InputError, match="no veto"):
        taught(False).issue(Veto())
