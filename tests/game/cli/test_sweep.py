import csv
import json
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure

from learners.experiments import Comparison, compare, trials
from learners.experiments.sweeps import read_sweep
from sim.errors import InputError

ROAD = 'world = "crossing"\nlength = {}\n[[lane]]\nat = 5\ngaps = {}\n[[lane]]\nat = 7\ngaps = {}\n'
OWN = """
class Mine:
    def __init__(self, Way=0, seed=0):
        self.way = Way

    def act(self, junction):
        return self.way
"""


@pytest.fixture
def figures(monkeypatch):
    """Those that were saved."""
    saved, save = [], Figure.savefig

    def spy(figure, path):
        save(figure, path, dpi=30)
        saved.append(figure)

    monkeypatch.setattr(Figure, "savefig", spy)
    return saved


def episodes(done):
    return [run["episodes"] for run in done.json["runs"]]


def test_each_value_gives_the_run_that_typing_it_would(giveway):
    rest = "--seeds 2 --episodes 4 --jobs 1 --json"
    swept = giveway(f"run crossing rlsr rls:alpha=0.5 --sweep rigor=1,paper {rest} --csv a.csv --trace t")
    typed = giveway(f"run crossing rlsr rls:alpha=0.5,rigor=1 rls:alpha=0.5 {rest}")
    assert episodes(swept) == episodes(typed)
    assert episodes(swept)[2:4] != episodes(swept)[4:]
    assert swept.json["sweep"] == {"rigor": [1, "paper"]}
    who = [(run["agent"], run["settings"].get("rigor"), run["seed"]) for run in swept.json["runs"]]
    rows = [("rlsr", None), ("rls:alpha=0.5", 1), ("rls:alpha=0.5", "paper")]
    assert who == [(*row, seed) for row in rows for seed in (0, 1)]
    with Path("a.csv").open() as file:
        assert [row["rigor"] for row in csv.DictReader(file)] == [""] * 8 + ["1"] * 8 + ["paper"] * 8
    lines = map(json.loads, Path("t").read_text().splitlines())
    traced = ((line["agent"], line.get("settings", {}).get("rigor"), line["seed"]) for line in lines)
    assert list(dict.fromkeys(traced)) == who


def test_scenario_keys_give_the_run_that_a_file_would(giveway):
    Path("road.toml").write_text(ROAD.format(20, [3, 8], [4, 5]))
    rest = "--scenario road.toml --episodes 5 --jobs 1 --json"
    swept = giveway(f"run crossing qrl --sweep length=8,9 --sweep gaps=[1,2],[9,9] {rest}")
    expected = []
    for length in 8, 9:
        for gaps in [1, 2], [9, 9]:
            Path("road.toml").write_text(ROAD.format(length, gaps, gaps))
            expected += episodes(giveway(f"run crossing qrl {rest}"))
    assert episodes(swept) == expected


def test_a_generated_maze_is_made_anew_for_each_value_and_seed(giveway):
    Path("m.toml").write_text('My maze\nworld = "maze"\nrooms = 4')
    rest = "--scenario m.toml --episodes 9 --seeds 2 --jobs 1 --json"
    swept = episodes(giveway(f"run maze scout --sweep rooms=4,6 {rest}"))
    Path("m.toml").write_text('world = "maze"\nrooms = 6')
    assert swept[2:] == episodes(giveway(f"run maze scout {rest}")) != swept[:2]


def test_an_own_class_is_swept_by_its_constructor_and_no_column_is_doubled(giveway):
    Path("mine.py").write_text(OWN)
    giveway("run maze mine.py:Mine --scenario simple --sweep way=0,1 --sweep seed=7 --episodes 1 --csv a.csv")
    with Path("a.csv").open() as file:
        rows = [(row["way"], row["outcome"], row["seed"], row["sweep.seed"]) for row in csv.DictReader(file)]
    assert rows == [("0", "dead_end", "0", "7"), ("1", "exit", "0", "7")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("crossing rls --sweep rigour=0.5", "Did you mean rigor?"),
        ("crossing qrl --sweep rigor=0.5", "Choose from epsilon, alpha"),
        ("grid q --sweep gamma=0.5", "Sweep robot.gamma or scenario.gamma"),
        ("crossing rls --sweep rigor=0.5,2", "With rigor=2: rigor cannot be '2'. Give a number from 0 to 1"),
        ("crossing rls --sweep length=20,5", "With length=5: [[lane]] number 1: at = 12 is past the end"),
        ("crossing rls --sweep rigor=0.5,0.50", "the value 0.5 twice"),
        ("crossing rls --sweep rigor=0.5,,1", "lacks a value"),
        ("crossing rls --sweep rigor", "Write NAME=VALUE,VALUE"),
        ("crossing rls --sweep rigor=1,alpha=1", "a --sweep of its own"),
        ("crossing rls --sweep rigor=1 --sweep supervisor.rigor=0", "are the same thing"),
        ("crossing rls --sweep rigor=1 --sweep alpha=1 --sweep nodes=5", "one or two names, not 3"),
        ("crossing rls:rigor=0.2 --sweep rigor=1", "sets rigor, and so does the sweep"),
        ("crossing rls --sweep episodes=1,2", "episodes cannot be swept"),
        ("crossing rls --sweep rigor=1 --save a.giveway", "--sweep makes several"),
        (f"crossing rls --sweep nodes={','.join(map(str, range(3, 404)))}", "401 combinations"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_work(giveway, monkeypatch, line, message):
    monkeypatch.setattr(Comparison, "run", None)
    done = giveway(f"run {line}")
    assert done.status == 2
    assert message in " ".join(done.err.split())


def test_values_as_people_type_them():
    typed = [" rigor = .5, paper,", "speeds=[1, 2], (2,3)"]
    assert read_sweep(typed) == {"rigor": [0.5, "paper"], "speeds": [[1, 2], (2, 3)]}


def test_from_python():
    sweep = {"scenario.gamma": np.array([0.5, 1.0]), "robot.gamma": ["task", 0.9]}
    experiment = compare("grid", "q", sweep=sweep, episodes=5, jobs=1)
    (run,) = experiment.of("q", {"scenario.gamma": 1.0, "robot.gamma": 0.9})
    assert run.episodes == compare("grid", "q:gamma=0.9", episodes=5).runs[0].episodes
    assert json.dumps(experiment.sweep)
    with pytest.raises(InputError, match="Give a list of values"):
        compare("grid", "q", sweep={"alpha": 0.5})


def test_the_summary_pairs_agents_at_the_same_settings(giveway):
    out = giveway("run grid q sarsa --sweep epsilon=0,0.5 --episodes 5 --jobs 1").out
    falls = {
        tuple(words[:2]): words[3]
        for words in map(str.split, out.split("less q")[0].splitlines()[3:])
        if words[3:]
    }
    gaps = [words[1:4:2] for words in map(str.split, out.split("less q")[1].splitlines()) if "sarsa" in words]
    assert gaps == [[one, f"{int(falls['sarsa', one]) - int(falls['q', one]):+}"] for one in ("0", "0.5")]


def test_an_interrupted_sweep_reports_and_plots_what_had_finished(giveway, monkeypatch, figures):
    perform, done = trials.perform, []

    def interrupted(*arguments):
        if len(done) == 3:
            raise KeyboardInterrupt
        done.append(1)
        return perform(*arguments)

    monkeypatch.setattr(trials, "perform", interrupted)
    ended = giveway(
        "run maze q --sweep alpha=0.5,1 --sweep gamma=0.5,1 --episodes 5 --jobs 1 --json --plot a.png"
    )
    assert ended.status == 130
    assert len(json.loads(ended.out)["runs"]) == 3
    cells = figures[0].axes[0].images[0].get_array()
    assert cells.mask.tolist() == [[False, False], [False, True]]


def test_the_plots_show_the_figures_of_the_runs(giveway, figures):
    def falls(done):
        return [sum(episode["failures"] for episode in run) for run in episodes(done)]

    rest = "--episodes 9 --jobs 1 --json --plot a.png"
    one = falls(giveway(f"run grid q --sweep epsilon=0.5,0,0.2 {rest}"))
    two = falls(giveway(f"run grid q --sweep epsilon=0,0.2,0.5 --sweep alpha=0.1,1 {rest}"))
    curves, maps = ({axes.get_title("left"): axes for axes in figure.axes} for figure in figures)
    assert curves["Falls"].lines[0].get_xydata().tolist() == [[0, one[1]], [0.2, one[2]], [0.5, one[0]]]
    assert maps["Falls"].images[0].get_array().tolist() == [two[0::2], two[1::2]]
    assert {"Stalls", "Steps to a goal, last 3"} <= set(curves) & set(maps)


@pytest.mark.parametrize(("count", "padding"), [(10, 12), (24, 0), (3, 300)])
def test_a_legend_stays_on_the_page_and_off_the_panels(giveway, figures, count, padding):
    agents = [f"adaptive:expected=last,epsilon=0.{10 + n}{'0' * padding}" for n in range(count)]
    assert giveway("run maze --episodes 2 --jobs 1 --json --plot a.png", *agents).status == 0
    (figure,) = figures
    figure.draw_without_rendering()
    box = figure.legends[0].get_window_extent()
    assert 0 <= box.x0 < box.x1 <= figure.bbox.x1 and box.y0 >= 0
    assert all(axes.bbox.y0 > box.y1 and axes.bbox.height > 2.5 * figure.dpi for axes in figure.axes)


def test_a_name_of_both_a_supervisor_and_the_road_is_given_in_full(giveway):
    assert "supervisor.sight or scenario.sight" in giveway("run crossing qrl+foresight --sweep sight=9").err
    rest = "--episodes 3 --jobs 1 --json"
    swept = giveway(f"run crossing qrl --scenario storm --sweep jitter=0 --sweep scenario.sight=none {rest}")
    storm = (Path(__file__).parents[3] / "sim/builtin/storm.toml").read_text().splitlines()
    Path("calm.toml").write_text(
        "\n".join(line for line in storm if not line.startswith(("jitter", "sight")))
    )
    assert episodes(swept) == episodes(giveway(f"run crossing qrl --scenario calm.toml {rest}"))


def test_values_of_very_different_sizes_get_a_log_scale_with_plain_labels(giveway, figures):
    giveway("run maze dyna --sweep kappa=0.0001,0.001,0.01 --episodes 2 --jobs 1 --json --plot a.png")
    axes = figures[0].axes[0]
    assert axes.get_xscale() == "log"
    assert {"0.0001", "0.001", "0.01"} <= {label.get_text() for label in axes.get_xticklabels()}


@pytest.mark.parametrize("sweep", ["planning=0,5,50", "planning=1,2", "planning=5", "step_limit=20,30,31"])
def test_whole_numbers_are_plotted_at_their_values(giveway, figures, sweep):
    assert giveway(f"run grid dyna --sweep {sweep} --episodes 1 --jobs 1 --json --plot a.png").status == 0
    values = [int(one) for one in sweep.partition("=")[2].split(",")]
    assert list(figures[-1].axes[0].lines[0].get_xdata()) == values


def test_a_parameter_is_swept_by_its_other_name_too():
    runs = {
        name: compare("maze", "dyna", scenario="shifting-5", episodes=30, sweep={name: [0, 50]}).runs
        for name in ("backups", "planning")
    }
    assert [run.episodes for run in runs["backups"]] == [run.episodes for run in runs["planning"]]
    assert runs["backups"][0].episodes != runs["backups"][1].episodes
    with pytest.raises(InputError, match="backups is another name for planning"):
        compare("maze", "dyna:backups=3", sweep={"planning": [0, 5]})
