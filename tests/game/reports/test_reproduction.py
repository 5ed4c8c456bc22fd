import csv
import re
import signal
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure

from game.cli import main, reproduce
from game.gym import study as wrapper
from game.reports.curves import moving_average
from game.reports.reproduction import bench, grid, report
from game.reports.reproduction.claims import p_same_variance, p_smaller
from game.reports.reproduction.crossing import foresight_study
from game.reports.reproduction.crossing import paper_study as crossing_paper
from game.reports.reproduction.crossing.aims import Target
from game.reports.reproduction.crossing.roads import MADE_ROADS
from game.reports.reproduction.crossing.tree_figures import conditions
from game.reports.reproduction.maze import paper_study, shifting_study
from game.reports.reproduction.maze.examples import examples
from learners.experiments import Comparison, Experiment, Result
from learners.training.worlds import TASKS
from learners.trees import Node, Tree
from sim.scenario_file import read_scenario, scenario_text


def crashing(agent, seed, crashes):
    """So many crashes in each 100 of 300 episodes."""
    history = TASKS["crossing"].history()
    for episode in range(300):
        history.append("crash" if episode % 100 < crashes else "goal", 20, 0, 0, 0)
    return Result("crossing", agent, seed, history, {"limit": 10})


def verdicts(qrl, rlsr, rls):
    rates = {"qrl": qrl, "rlsr": rlsr, "rls": rls}
    results = [[crashing(agent, seed, rate + seed) for seed in range(3)] for agent, rate in rates.items()]
    claims = crossing_paper.paper_claims(Experiment("crossing", "paper", results))
    return {claim.says: claim.holds for claim in claims}


def test_the_tests_give_textbook_values():
    # t = −3.674 on 4 degrees of freedom; F = 4 on (2, 2), whose upper tail is 1 / (1 + F)
    assert p_smaller([1, 2, 3], [4, 5, 6]) == pytest.approx(0.010656, abs=1e-6)
    assert p_same_variance([2, 4, 6], [1, 2, 3]) == pytest.approx(0.4)
    assert (p_smaller([1, 1], [2, 2]), p_smaller([2, 2], [1, 1])) == (1 / 6, 1)


def test_verdicts_follow_the_runs():
    as_said, otherwise = verdicts(qrl=40, rlsr=40, rls=20), verdicts(qrl=60, rlsr=40, rls=40)
    for says in (
        "RLS is safer than QRL and RLSR",
        "RLS ends with about half the collisions",
        "QRL and RLSR end with similar collisions",
    ):
        assert as_said[says] and not otherwise[says]


@pytest.mark.parametrize(("crashes", "holds"), [([2, 2, 2], True), ([1, 1, 4], False), ([4, 4, 4], False)])
def test_an_aim_holds_only_if_the_whole_interval_meets_it(crashes, holds):
    runs = [crashing("ours", seed, count) for seed, count in enumerate(crashes)]
    found = {"paper": Experiment("crossing", "paper", [runs])}
    assert Target("paper", "ours", 3, crashes=11, steps=20, times_the_limit=2).holds(found) == holds
    assert not Target("paper", "ours", 3, crashes=99, steps=19).holds(found)
    assert not Target("paper", "ours", 3, crashes=99, times_the_limit=1.9).holds(found)


def test_the_last_two_values_of_the_second_maze_do_not_hold():
    claims = [claim for claim in paper_study.paper_claims(examples(301)) if "second example" in claim.says]
    assert [claim.holds for claim in claims] == [True, True, False, False]


def test_a_moving_average_looks_back_over_its_window():
    run, (crashes, steps, *_) = crashing("rls", 0, 10), TASKS["crossing"].panels
    assert list(moving_average(run, crashes, np.array([10, 50, 55, 60]), 50)) == [1, 0.2, 0.1, 0]
    np.testing.assert_equal(moving_average(run, steps, np.array([10, 50]), 50), [np.nan, 20])


def test_a_leafs_rule_merges_the_questions_on_its_path():
    leaf = Node(-2, 0, -1, -1, 1, 1)
    tree = Tree((Node(1, 0.5, 1, 2, 3, 3), leaf, Node(1, 2.5, 3, 4, 2, 2), leaf, leaf))
    assert [conditions(tree, n) for n in (1, 3, 4)] == [
        ["my speed: 0 or less"],
        ["my speed: 1 to 2"],
        ["my speed: 3 or more"],
    ]


def test_generated_roads_are_valid_and_span_their_ranges():
    roads = [make(seed) for seed in range(40) for make in MADE_ROADS.values()]
    assert all(read_scenario(scenario_text(road)).scenario == road for road in roads)
    assert {len(road.lanes) for road in roads} == set(range(1, 8))
    assert len({(road.max_speed, road.delay, road.max_change) for road in roads}) >= 10


@pytest.fixture
def small(monkeypatch):
    def short(world, *agents, **more):
        return Comparison(world, *agents, episodes={"crossing": 6, "grid": 20}.get(world), **more)

    monkeypatch.setattr(bench, "Comparison", short)
    monkeypatch.setattr(shifting_study, "SEEDS", {5: (20, 20, 1, 20, 20)})
    monkeypatch.setattr(paper_study, "SEEDS", 40)
    monkeypatch.setattr(
        wrapper, "GYM_WORLDS", {"FrozenLake8x8": wrapper.GYM_WORLDS["FrozenLake8x8"]._replace(episodes=6)}
    )
    monkeypatch.setattr(wrapper, "MINIGRID_WORLDS", {})
    monkeypatch.setattr(grid, "MAZES", {"blocking": (100, 200), "shortcut": (100, 200)})
    monkeypatch.setattr(Figure, "savefig", lambda drawn, path: path.write_bytes(b"drawing is slow"))


def test_a_small_reproduction_writes_all_that_its_report_shows(tmp_path, small):
    with pytest.raises(SystemExit) as end:
        main(["reproduce", "--out", str(tmp_path / "new"), "--seeds", "3", "--jobs", "1"])
    assert end.value.code == 0
    text = (tmp_path / "new" / "report.md").read_text("utf-8")
    shown = {line.partition("(")[2][:-1] for line in text.splitlines() if line.startswith("![")}
    assert len(shown) == 13 and shown == {path.name for path in (tmp_path / "new").glob("*.png")}
    assert (
        "--seeds 3" in text and "| Ten gains at ε = 0.1 lift 0.05 to about 0.6 | within 0.05 | 0.636" in text
    )
    assert "over 2 seeds" in text and "| FrozenLake8x8 | 6 |" in text
    assert "| Dyna-Q+ finds the shortcut, and Dyna-Q does not |" in text and " and 0 of 2 runs |" in text
    with Path(tmp_path, "new", "data", "runs.csv").open(newline="", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if (row["scenario"], row["agent"]) == ("paper", "qrl")]
    assert f"| `qrl` | {np.mean([int(row['crashes']) for row in rows]):.1f} ±" in text

    opening, *sections = text.split("\n## ")
    conclusions = [line for line in opening.splitlines() if line.startswith("| [")]
    for row, section in zip(conclusions, sections, strict=True):
        title, held = section.partition("\n")[0], section.count("| holds")
        assert row.startswith(f"| [{title}](#{title.lower().replace(' ', '-')}) |")
        if title != "The supervisor in other worlds":  # its table says yes and no
            assert row.endswith(f"| {held} of {held + section.count('**does not hold**')} |")


def test_the_papers_part_is_on_disk_before_our_own_studies_begin(tmp_path, small, monkeypatch):
    (tmp_path / "report.md").write_text("an earlier report")
    monkeypatch.setattr(foresight_study, "section", lambda bench: signal.raise_signal(signal.SIGTERM))
    with pytest.raises(SystemExit) as end:
        main(["reproduce", "--out", str(tmp_path), "--seeds", "3", "--jobs", "1"])
    assert end.value.code == 130 and (tmp_path / "report.md").read_text() == "an earlier report"
    text = (tmp_path / "report-papers.md").read_text("utf-8")
    assert re.findall("\n## (.*)", text) == ["The crossing paper", "The maze paper"]
    assert all((tmp_path / name).exists() for name in re.findall(r"\((.*png)\)", text))


def test_the_report_is_the_sum_of_its_studies_and_a_part_leaves_it_alone(tmp_path, small, monkeypatch):
    def reproduced(*options):
        with pytest.raises(SystemExit) as end:
            main(["reproduce", "--out", str(tmp_path), "--seeds", "3", "--jobs", "1", *options])
        assert end.value.code == 0

    def sections(name):
        return (tmp_path / name).read_text("utf-8").partition("\n## ")[2]

    monkeypatch.setattr(report, "STUDIES", {name: report.STUDIES[name] for name in ("maze", "guard")})
    monkeypatch.setattr(reproduce, "PAPERS", "maze")
    reproduced()
    reproduced("--study", "maze")
    reproduced("--study", "Guard")
    assert sections("report.md") == sections("report-maze.md") + "\n## " + sections("report-guard.md")
    with_figures = sections("report.md").split("\n\n")
    assert sections("tables.md").split("\n\n") == [part for part in with_figures if not part.startswith("![")]


def test_the_studies_are_named_in_the_help_and_a_slip_is_refused(tmp_path, capsys):
    for options, status in (["--help"], 0), (["--out", str(tmp_path / "new"), "--study", "gard"], 2):
        with pytest.raises(SystemExit) as end:
            main(["reproduce", *options])
        assert end.value.code == status
    out, err = capsys.readouterr()
    assert all(f"{name} (" in " ".join(out.split()) for name in report.STUDIES)
    assert "Did you mean guard?" in err and not (tmp_path / "new").exists()


def test_a_file_that_fails_costs_neither_itself_nor_the_rest(tmp_path, small, monkeypatch, capsys):
    def write_report(bench, study, announce):
        for name in ("data/runs.csv", "report.md"):
            (bench.folder / name).write_text(name)
        (tmp_path / "data" / "runs.csv").mkdir()

    monkeypatch.setattr(reproduce, "write_report", write_report)
    with pytest.raises(SystemExit) as end:
        main(["reproduce", "--out", str(tmp_path), "--seeds", "3", "--study", "maze"])
    assert end.value.code == 2 and "runs-spare-1.csv" in capsys.readouterr().err
    assert (tmp_path / "data" / "runs-spare-1.csv").read_text() == "data/runs.csv"
    assert (tmp_path / "report.md").exists()


def test_a_signal_while_the_report_is_made_keeps_the_runs(tmp_path, small, monkeypatch):
    monkeypatch.setattr(shifting_study, "plot_benchmark", lambda *_: signal.raise_signal(signal.SIGTERM))
    with pytest.raises(SystemExit) as end:
        main(["reproduce", "--out", str(tmp_path), "--seeds", "3", "--jobs", "1", "--study", "shifting"])
    assert end.value.code == 130
    assert [path.name for path in tmp_path.rglob("*.*")] == ["interrupted-shifting-5.csv"]


def test_a_folder_that_cannot_be_made_is_refused_before_the_work(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(reproduce, "write_report", None)
    (tmp_path / "file").write_text("")
    with pytest.raises(SystemExit) as end:
        main(["reproduce", "--out", str(tmp_path / "file")])
    assert end.value.code == 2 and "Cannot make the folder" in capsys.readouterr().err
