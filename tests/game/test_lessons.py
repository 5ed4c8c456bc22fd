"""The tour's captions and the lab sheet's exercises are claims. Each is tried on its own settings."""

import re
import shlex
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import fmean

import pytest

from game.session.calls import interventions, rewind
from game.session.maze.editing import switch
from game.session.session import Session
from game.session.tours import predictions
from game.session.tours.script import BUILT_IN_SCRIPT, read_script
from learners.commands import Tune
from learners.training.run import Run

SHEET = (Path(__file__).parents[2] / "docs" / "lab-sheet.md").read_text("utf-8")
SEEDS = range(3)
FEWER_SEEDS = range(2)
"""For runs that fit a tree after every crossing."""


@cache
def chapter(title):
    return next(one for one in read_script(BUILT_IN_SCRIPT).chapters if one.title == title)


def toured(title, seed, watch=None):
    """The chapter's run, after its commands and fast-forwards."""
    one = chapter(title)
    run = Run.start(one.world, *one.agents, scenario=one.scenario, seed=seed)
    run.train(one.skip)
    for beat in one.beats:
        for command in [*beat.commands(), *([switch(run, ())] if beat.switch else [])]:
            run.issue(command)
        run.train(max((beat.until or 0) - run.state.episode, 0), watch)
    return run


def answer(title, seed):
    """The choice that the chapter's run bears out."""
    one = chapter(title)
    session = Session(Run.start(one.world, *one.agents, scenario=one.scenario, seed=seed), keeping=False)
    list(session.reach(one.skip))
    for number, beat in enumerate(one.beats):
        for command in beat.commands():
            list(interventions.issue(session, command) or ())
        if beat.switch:
            list(interventions.switch(session) or ())
        if beat.replay:
            list(rewind.jump(session, False, beat.replay == "veto"))
        if beat.choices:
            list(predictions.pose(session))
        list(session.reach(beat.until or 0))
        if one.reveals(number):
            list(predictions.decide(session, question := one.question(number)))
            return question.choices[session.tour_answer.right]
    return None


@pytest.mark.parametrize(
    ("title", "seeds", "answers"),
    [
        ("Learning by crashing", FEWER_SEEDS, {"One in five, or more"}),
        ("The robot learns", range(5), {"No, never quite"}),
        ("The switch", range(10), {"3 to 10"}),
        ("Where the rule fails", FEWER_SEEDS, {"B meets under a third as many"}),
    ],
)
def test_the_runs_answer_the_questions_as_the_captions_expect(title, seeds, answers):
    assert {answer(title, seed) for seed in seeds} == answers


def exercise(number, agent, seed):
    """A run of one agent of the exercise's `giveway run` command."""
    text = re.search(rf"(?ms)^{number}\. .*?`giveway run (.*?)`", SHEET)[1]
    world, *words = shlex.split(text)
    options = dict(re.findall(r"--(\w+) (\S+)", text))
    assert agent in words
    run = Run.start(world, agent, scenario=options.get("scenario"), seed=seed)
    run.train(int(options.get("episodes", 0)) or run.state.scenario.episodes)
    return run


def outcomes(episodes):
    return Counter(episode.outcome for episode in episodes)


def steps(episodes):
    return fmean(episode.steps for episode in episodes if episode.outcome == "goal")


def choices(run, tries):
    records = []
    run.train(tries, records.append)
    return [record.decision for record in records if record.decision]


@pytest.mark.parametrize("seed", FEWER_SEEDS)
def test_it_still_crashes_one_time_in_three_and_with_little_exploring_it_stalls_instead(seed):
    run = toured("Learning by crashing", seed)
    before = outcomes(run.episodes()[-50:])
    assert 8 <= before["crash"] <= 27
    run.issue(Tune("driver", "epsilon", 0.05))
    run.train(40)
    after = outcomes(run.episodes()[-20:])
    assert after["crash"] / 20 < before["crash"] / 50 and after["stall"] > before["stall"]


def test_the_supervisor_cuts_the_crashes_leaves_the_car_slow_and_misses_cars_that_it_does_not_watch():
    crashes = []
    for seed in FEWER_SEEDS:
        run = toured(
            "The supervisor arrives", seed, lambda one: one.outcome == "crash" and crashes.append(one)
        )
        off, on = run.episodes()[100:150], run.episodes()[-50:]
        assert outcomes(on)["crash"] < outcomes(off)["crash"]
        assert steps(on) > 20
    watched = [
        (one.hit.lane - one.view.position, one.hit.distance) == one.view.state[2:4]
        for one in (record.experience for record in crashes if record.supervising)
    ]
    assert 0.2 < fmean(watched) < 0.8


@pytest.mark.parametrize("seed", FEWER_SEEDS)
def test_a_supervisor_that_brakes_in_doubt_is_safe_by_stalling(seed):
    ends = outcomes(toured("Safe by standing still", seed).episodes())
    assert ends["crash"] < 10 and ends["stall"] > 85


def test_on_rush_rigor_does_not_end_the_crashes_and_braking_does_by_stalling():
    assert outcomes(exercise(4, "rls:rigor=0.95", 0).episodes())["crash"] > 30
    braking = outcomes(exercise(4, "rls:ties=brake", 0).episodes())
    assert braking["crash"] < 10 and braking["stall"] > 85


def test_foresight_crashes_far_less_and_crosses_far_sooner():
    run = toured("Foresight", 0)
    paper, foresight = run.episodes(0), run.episodes(1)
    assert 3 * outcomes(foresight)["crash"] < outcomes(paper)["crash"]
    assert 2 * steps(foresight[-50:]) < steps(paper[-50:])


def test_one_run_is_an_anecdote():
    gaps = [
        outcomes(exercise(5, "qrl", seed).episodes())["crash"]
        - outcomes(exercise(5, "rlsr", seed).episodes())["crash"]
        for seed in SEEDS
    ]
    assert max(gaps) - min(gaps) > abs(fmean(gaps)) / 2


def test_the_robot_starts_even_and_never_passes_95_percent():
    for seed in range(10):
        made = choices(toured("The robot learns", seed), 40)
        assert made[0].before == (0.5, 0.5)
        assert max(max(choice.after) for choice in made) == pytest.approx(0.95)


def test_the_sheets_worked_example_is_a_dead_end_and_then_an_exit():
    run = Run.start("maze", scenario="simple")
    run.train(2)
    assert [episode.outcome for episode in run.episodes()] == ["dead_end", "exit"]


def test_after_the_switch_belief_wears_down_slowly_and_one_exit_turns_it():
    turns = set()
    for seed in range(10):
        records = []
        toured("The switch", seed, records.append)
        made = [record.decision for record in records if record.decision]
        old = made[0].before.index(max(made[0].before))
        assert made[0].before[old] > 0.9 and made[-1].after[old] < 0.1
        lucky = next(choice for choice in made if choice.way != old)
        assert lucky.after[old] < 0.5
        assert made[0] is lucky or made[0].after[old] > 0.9
        turns.add(made.index(lucky))
    assert len(turns) > 2


@pytest.mark.parametrize("seed", SEEDS)
def test_the_papers_robot_meets_far_more_dead_ends_than_the_scout(seed):
    run = toured("Where the rule fails", seed)
    assert outcomes(run.episodes(0))["dead_end"] > 3 * outcomes(run.episodes(1))["dead_end"]


@pytest.mark.parametrize("seed", SEEDS)
def test_junctions_that_lead_only_to_junctions_break_the_rule(tmp_path, seed):
    rows = ["######", "#E# ##", "#    #", *["# ####", "# # ##", "#    #"] * 4, "#S####", "######"]
    (tmp_path / "comb.txt").write_text("\n".join(rows))
    run = Run.start("maze", "adaptive", "scout", scenario=str(tmp_path / "comb.txt"), seed=seed)
    run.train(300)
    assert outcomes(run.episodes(0)[-100:])["exit"] < 20 < 80 < outcomes(run.episodes(1)[-100:])["exit"]


def test_curiosity_costs_failed_tries():
    for seed in SEEDS:
        curious, incurious = (
            outcomes(exercise(9, one, seed).episodes()) for one in ("scout", "scout:curiosity=0")
        )
        assert curious["exit"] < incurious["exit"]
