from pathlib import Path

import pytest

from learners.experiments import Comparison, Result, compare, estimate, measured, paired, workers
from learners.experiments.trials import last_episodes
from learners.training.worlds import TASKS


def result(seed, *episodes):
    history = TASKS["crossing"].history()
    for outcome, steps in episodes:
        history.append(outcome, steps, 1, 0, 0)
    return Result("crossing", "agent", seed, history)


def test_an_interval_is_students():
    assert estimate([1, 2, 3, None]) == pytest.approx((2, 4.302653 / 3**0.5, 3))
    assert estimate([5]) == (5, None, 1)
    assert estimate([None]) == (None, None, 0)


def test_crossing_time_counts_only_the_arrivals_of_the_last_third():
    run = result(0, *[("goal", 50)] * 5, ("stall", 100), ("crash", 3), ("goal", 10), ("goal", 20))
    values = {name: column[0] for name, column in measured([run]).items()}
    wanted = {"crashes": 1, "crash_rate": 1 / 3, "stall_rate": 1 / 9, "steps": 15, "vetoes": 9}
    assert wanted.items() <= values.items()
    assert (last_episodes("grid", 300), last_episodes("grid", 3000)) == (range(200, 300), range(2900, 3000))


def test_differences_pair_by_seed():
    baseline = [result(seed, ("goal", steps)) for seed, steps in enumerate([10, 50, 90])]
    ours = [result(1, ("goal", 48)), result(2, ("goal", 88)), result(3, ("goal", 1))]
    assert paired(ours, baseline)["steps"] == (-2, 0, 2)


def test_the_limit_of_an_empty_road_is_full_throttle(tmp_path):
    road = tmp_path / "road.toml"
    road.write_text('world = "crossing"\n[[lane]]\nat = 5\ncars = 0\n')
    # 0 + 1 + 2 + 3 × 6 cells
    assert compare("crossing", "random", scenario=str(road), episodes=3).runs[0].scores["limit"] == 9


def test_the_shortest_route_follows_the_mazes_changes(tmp_path):
    maze = tmp_path / "maze.toml"
    maze.write_text(
        'world = "maze"\ngrid = "S   E"\n[[change]]\nafter = 5\ncell = [2, 0]\nbecomes = "exit"\n'
    )
    assert compare("maze", "random", scenario=str(maze), episodes=6).runs[0].scores["limit"] == (4 + 2) / 2


@pytest.mark.parametrize(("seeds", "episodes", "spread"), [(3, 10, []), (1, 1600, []), (20, 300, [4])])
def test_only_a_big_job_starts_workers(monkeypatch, seeds, episodes, spread):
    started = []
    monkeypatch.setattr("joblib.cpu_count", lambda: 4)
    monkeypatch.setattr(workers, "_on_workers", lambda count, *_: started.append(count))
    compare("crossing", "random", seeds=range(seeds), episodes=episodes)
    assert started == spread


def test_mapped_work_comes_back_in_order():
    tasks = [(2, power) for power in range(30)]
    assert workers.mapped(pow, tasks, 2) == workers.mapped(pow, tasks, 1) == [2**n for n in range(30)]


def test_a_slow_agent_can_be_kept_to_fewer_seeds():
    comparison = Comparison("maze", "q", "dyna", seeds=range(5, 8), episodes=2, fewer_seeds={"dyna": 2})
    assert [run.seed for run in comparison.run().runs] == [5, 6, 7, 5, 6]
    assert comparison.count == 5


def test_the_manuals_example_runs(capsys):
    page = (Path(__file__).parents[3] / "docs" / "command-line.md").read_text("utf-8")
    exec(page.partition("```python")[2].partition("```")[0], {})
    assert capsys.readouterr().out.count("runs=10") == 2
