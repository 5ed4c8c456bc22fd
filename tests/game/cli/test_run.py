import csv
import json
import signal
from pathlib import Path

import pytest

from learners.commands import Steer, TakeOver
from learners.training.run import Run
from learners.training.saves import load_run, save_run

FORWARD = """
import signal

class Robot:
    def __init__(self, stop_at=None, fail_at=None):
        self.tries, self.stop_at, self.fail_at = 0, stop_at, fail_at

    def act(self, junction):
        self.tries += 1
        if self.tries == self.stop_at:
            signal.raise_signal(signal.SIGINT)
        assert self.tries != self.fail_at
        return 1

    def learn(self, passage):
        pass
"""


def lines(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def files():
    return sorted(path.name for path in Path().iterdir())


def test_json_has_each_agent_as_typed_and_the_episodes_of_its_run(giveway):
    result = giveway(
        "run crossing QRL:epsilon=.3 random --scenario rush --seed 4 --seeds 2 --episodes 6 --json"
    )
    assert (result.json["world"], result.json["scenario"], result.err) == ("crossing", "rush", "")
    runs = result.json["runs"]
    assert [(run["agent"], run["seed"]) for run in runs] == [
        (agent, seed) for agent in ("QRL:epsilon=.3", "random") for seed in (4, 5)
    ]
    alone = Run.start("crossing", "qrl:epsilon=0.3", scenario="rush", seed=5)
    alone.train(6)
    assert runs[1]["episodes"] == [
        dict(zip(("outcome", "steps", "vetoes", "return", "failures"), episode, strict=True))
        for episode in alone.episodes()
    ]


@pytest.mark.parametrize(
    ("options", "scenario", "agent", "tries"),
    [("", "nested", "adaptive", 300), ("--scenario shifting-5", "shifting-5", "scout", 360)],
)
def test_defaults(giveway, options, scenario, agent, tries):
    result = giveway(f"run maze --json {options}").json
    (run,) = result["runs"]
    assert (result["scenario"], run["agent"], run["seed"], len(run["episodes"])) == (
        scenario,
        agent,
        0,
        tries,
    )


def test_the_crossings_trace_is_the_road_before_each_step(giveway):
    (run,) = giveway("run crossing rls --episodes 12 --json --trace t").json["runs"]
    assert any(episode["vetoes"] for episode in run["episodes"])
    for number, episode in enumerate(run["episodes"]):
        steps = [line for line in lines("t") if line["episode"] == number]
        assert [line["step"] for line in steps] == list(range(episode["steps"]))
        assert [line["outcome"] for line in steps] == [None] * (len(steps) - 1) + [episode["outcome"]]
        assert sum(line["proposed"] != line["action"] for line in steps) == episode["vetoes"]
        assert (steps[0]["position"], steps[0]["speed"], len(steps[0]["cars"])) == (0, 0, 21)
        assert steps[1]["cars"] == [[lane, far - speed, speed] for lane, far, speed in steps[0]["cars"]]


def test_the_mazes_trace_has_a_line_for_each_choice(giveway):
    giveway("run maze --scenario simple --episodes 3 --trace t")
    trace = lines("t")
    assert [(line["episode"], line["step"], line["junction"]) for line in trace] == [
        (episode, 0, [4, 4]) for episode in range(3)
    ]
    assert (trace[0]["before"], trace[0]["way"], trace[0]["reached"]) == ([0.5, 0.5], 0, "dead_end")
    assert trace[0]["after"] == trace[1]["before"] == pytest.approx([0.224, 0.776])


def test_csv_has_a_row_for_each_episode_and_no_formula(giveway):
    Path("=mine.py").write_text(FORWARD)
    giveway("run maze =mine.py:Robot adaptive:epsilon=0.3,expected=last --episodes 2 --csv c")
    with Path("c").open(newline="") as file:
        rows = list(csv.reader(file))
    assert rows[0] == ["agent", "seed", "episode", "outcome", "steps", "vetoes", "return", "failures"]
    assert [row[0] for row in rows[1:]] == ["'=mine.py:Robot"] * 2 + [
        "adaptive:epsilon=0.3,expected=last"
    ] * 2


def test_summaries_put_each_figure_beside_its_counterweight(giveway):
    crossing = giveway("run crossing qrl random --seeds 2 --episodes 6").out
    assert all(
        word in crossing for word in ("crashes", "stalls", "steps to cross", "the limit", "less qrl", "±")
    )
    maze = giveway("run maze --scenario shifting-5").out
    assert all(word in maze for word in ("failed tries", "shortest route", "search limit", "adopts"))


def test_users_names_stay_text_in_the_summary_and_the_plot(giveway):
    name = "[bold]$a^$.txt"
    Path(name).write_text("#######\n#     #\n#######\n")
    done = giveway("run maze --episodes 1 --plot p.svg --scenario", name)
    assert name in done.out and name in Path("p.svg").read_text("utf-8")
    assert done.err.startswith("Note: ")


def test_a_maze_with_no_route_says_so(giveway):
    Path("m.txt").write_text("######\n#S #E#\n######\n")
    assert "no way through" in giveway("run maze --scenario m.txt --episodes 3 --seeds 2").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--csv gone/c", "gone"),
        ("--trace .", "folder"),
        ("--csv out --trace ./out", "both write"),
        ("--csv m.txt", "--scenario"),
        ("--save link", "--scenario"),
        ("--trace mine.py", "the agent"),
    ],
)
def test_a_bad_output_is_refused_before_the_work(giveway, options, cause):
    Path("m.txt").write_text("E S E\n")
    Path("link").hardlink_to("m.txt")
    Path("mine.py").write_text("raise SystemExit('the work began')")
    status, _, err = giveway(f"run maze mine.py:Robot --scenario m.txt {options}")
    assert status == 2 and cause in err
    assert files() == ["link", "m.txt", "mine.py"] and Path("m.txt").read_text() == "E S E\n"


def test_a_failed_run_leaves_existing_files_as_they_were(giveway):
    Path("mine.py").write_text(FORWARD)
    for name in "ct":
        Path(name).write_text("precious")
    status, _, err = giveway("run maze adaptive mine.py:Robot:fail_at=3 --scenario simple --csv c --trace t")
    assert status == 2 and "mine.py, line 12" in err
    assert files() == ["c", "mine.py", "t"] and Path("c").read_text() == Path("t").read_text() == "precious"


def test_ctrl_c_keeps_the_finished_runs_and_only_those(giveway):
    Path("mine.py").write_text(FORWARD)
    done = giveway(
        "run maze adaptive mine.py:Robot:stop_at=3 --scenario simple --episodes 5 --json --trace t"
    )
    result = json.loads(done.out)
    assert (done.status, result["interrupted"]) == (130, True)
    assert [run["agent"] for run in result["runs"]] == ["adaptive"]
    assert [line["agent"] for line in lines("t")] == ["adaptive"] * 5


def test_ctrl_c_saves_a_single_run_at_the_end_of_its_episode(giveway, monkeypatch):
    step = Run.step

    def interrupted(run, stride):
        if run.state.moment == (3, 1):
            signal.raise_signal(signal.SIGINT)
        return step(run)

    monkeypatch.setattr(Run, "step", interrupted)
    assert giveway("run crossing qrl --save s --json").status == 130
    assert load_run(Path("s")).state.moment == (4, 0)


@pytest.mark.parametrize("what", ["crossing rls", "maze --scenario switch"])
def test_saving_and_resuming_equals_running_straight(giveway, what):
    straight = giveway(f"run {what} --seed 3 --episodes 12 --json --trace whole").json
    giveway(f"run {what} --seed 3 --episodes 5 --save s --trace first")
    giveway("run --resume s --save s --episodes 7 --trace second")
    assert giveway(f"run {what} --resume s --episodes 0 --json").json == straight
    assert lines("first") + lines("second") == lines("whole")


def test_resume_refuses_what_contradicts_the_file(giveway):
    giveway("run maze --episodes 1 --save s")
    for options in ("crossing", "maze random", "--seed 1", "--scenario simple", "--csv s"):
        assert giveway(f"run --resume s {options}").status == 2


def test_a_race_saved_in_mid_episode_with_a_player_at_the_wheel_goes_on_by_itself(giveway):
    race = Run.start("crossing", "qrl", "random")
    race.train(2)
    race.issue(TakeOver(True))
    race.issue(Steer(1))
    race.step()
    save_run(race, Path("s"))
    runs = giveway("run --resume s --episodes 4 --json").json["runs"]
    assert [(run["agent"], len(run["episodes"])) for run in runs] == [("qrl", 6), ("random", 6)]
    assert "stall" not in [episode["outcome"] for episode in runs[0]["episodes"]]


def test_a_rewound_run_reports_only_up_to_its_present(giveway):
    run = Run.start("maze")
    run.train(9)
    run.seek((2, 0))
    save_run(run, Path("s"))
    assert len(giveway("run --resume s --episodes 1 --json").json["runs"][0]["episodes"]) == 3
