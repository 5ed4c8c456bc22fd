"""The grid tour's captions and its exercises are claims. Each is tried on several seeds."""

import re
from itertools import takewhile
from pathlib import Path
from statistics import fmean

import pytest

from game.session.calls import interventions
from game.session.grid import calls
from game.session.session import Session
from game.session.showing.compose import picture_of
from game.session.showing.picture import Focus
from game.session.tours import predictions
from game.session.tours.script import filled, read_script, tour_file
from game.window.grid.robot import STEP_SECONDS
from game.window.panels.supervisor import veto_sentence
from learners.commands import Supervise, Tune
from learners.training.grid.beliefs import cautions, greedy_route
from learners.training.run import Run

SHEET = (Path(__file__).parents[2] / "docs" / "lab-sheet.md").read_text("utf-8")
CHAPTERS = {chapter.title: chapter for chapter in read_script(tour_file("grid")).chapters}
UP, RIGHT, DOWN, LEFT = range(4)
EDGE = [(0, 3), *((column, 2) for column in range(12)), (11, 3)]
seeds = pytest.mark.parametrize("seed", range(3))
fewer_seeds = pytest.mark.parametrize("seed", range(2))
"""For the slower learners."""


class Toured:
    """A chapter after its commands and fast-forwards, with its picture at the end of each beat."""

    def __init__(self, title, seed):
        chapter = CHAPTERS[title]
        self.run = run = Run.start(chapter.world, *chapter.agents, scenario=chapter.scenario, seed=seed)
        session, self.pictures, self.answer = Session(run, keeping=False), [], None
        run.train(chapter.skip)
        for number, beat in enumerate(chapter.beats):
            if beat.switch:
                interventions.switch(session)
            run.train(max((beat.until or 0) - run.state.episode, 0))
            self.pictures.append(picture_of(session.tab, "tour", Focus(), False))
            assert "–" not in filled(beat.text, self.pictures[-1])
            if chapter.reveals(number):
                question = chapter.question(number)
                then = self.pictures[chapter.beats.index(question)]
                self.answer = question.choices[predictions.answer_to(question, then, self.pictures[-1]).right]

    def figure(self, name, beat=-1):
        return float(filled(f"{{{name}}}", self.pictures[beat]).replace(",", "").replace("−", "-"))


def loop(run, index=0):
    return run.state.entrants[index].loop


def exercise(number, agent, seed=0):
    """One agent of one of the exercise's commands, not yet trained."""
    text = re.search(rf"(?ms)^{number}\. .*?(?=^\d+\. |\Z)", SHEET)[0]
    words = next(
        one.split() for one in re.findall("`giveway (?:run|play) grid (.*?)`", text) if agent in one.split()
    )
    scenario = words[words.index("--scenario") + 1] if "--scenario" in words else None
    return Run.start("grid", agent, scenario=scenario, seed=seed)


def trained(run, episodes=None):
    run.train(episodes or run.state.scenario.episodes)
    return run


def lately(run, column, index=0, last=100):
    return fmean(getattr(episode, column) for episode in run.episodes(index)[-last:])


@seeds
def test_a_random_robot_earns_thousands_less_than_the_best(seed):
    tour = Toured("Reward", seed)
    assert tour.answer == "Below −1,000" and tour.figure("best") == 13
    assert tour.figure("stalls") > 5 and loop(tour.run).world.board.step_limit == 1000


def test_the_start_is_worth_about_a_half_from_sixteen_steps_away():
    tour = Toured("Value", 0)
    assert tour.answer == "About a half" and tour.figure("route") == 16
    assert tour.figure("start_value") == round(0.95**15, 2)


@seeds
def test_the_best_plan_goes_the_long_way_and_still_falls_now_and_then(seed):
    tour = Toured("Chance", seed)
    assert tour.answer == "A few" and tour.figure("falls") > 1
    assert [loop(tour.run).actor.belief((column, 2)).policy for column in (1, 2, 3)] == [(LEFT,)] * 3


@seeds
def test_one_episode_values_one_cell_and_later_ones_carry_it_back(seed):
    tour = Toured("Learning without the rules", seed)
    assert tour.answer == "One" and tour.figure("valued") >= tour.figure("route") >= tour.figure("best")


@pytest.mark.parametrize("title", ["Learning without the rules", "Learning more from each step"])
def test_the_opening_beat_is_over_before_the_flag_is_found(title):
    chapter = CHAPTERS[title]
    opening, run = takewhile(lambda beat: beat.speed, chapter.beats), Toured(title, chapter.seed).run
    assert run.episodes()[0].steps > 1.2 * sum(beat.seconds * beat.speed for beat in opening) / STEP_SECONDS


@seeds
def test_traces_and_replays_value_many_cells_where_plain_q_learning_values_two(seed):
    title = "Learning more from each step"
    tour = Toured(title, seed)
    assert tour.answer == "More than five" and tour.figure("a.valued") > 5
    plain = trained(Run.start("grid", "q", scenario=CHAPTERS[title].scenario, seed=seed), 2)
    assert sum(any(values) for values in loop(plain).actor.q.values()) <= 2


def test_a_trace_fades_by_what_the_caption_says():
    chapter = CHAPTERS["Learning more from each step"]
    run = Run.start("grid", chapter.agents[0], scenario=chapter.scenario, seed=chapter.seed)
    for _ in range(6):
        run.step()
    newest, before, *_ = sorted(loop(run).actor.traces.values(), reverse=True)
    assert f"fades to {before / newest:.2g} of itself" in chapter.beats[0].say


@seeds
def test_q_learning_walks_the_edge_and_falls_and_sarsa_keeps_away_and_earns_more(seed):
    tour = Toured("The cliff", seed)
    assert tour.answer == "Q-learning" and greedy_route(loop(tour.run)) == EDGE
    safe = greedy_route(loop(tour.run, 1))
    assert safe[-1] == EDGE[-1] and not set(safe) & set(EDGE[3:-4])
    assert lately(tour.run, "total_reward", 0, 400) < lately(tour.run, "total_reward", 1, 400)


@seeds
def test_after_the_goal_moves_the_route_is_stale_and_then_recovers(seed):
    tour = Toured("The goal moves", seed)
    assert tour.pictures[0].overview.sheets[0].route[: len(EDGE)] == tuple(EDGE)
    assert tour.answer == "Yes" and tour.figure("steps") < 2 * tour.figure("best")


@fewer_seeds
def test_only_the_curious_dyna_finds_the_shortcut(seed):
    tour = Toured("A shortcut opens", seed)
    assert all((0, 3) in sheet.route for sheet in tour.pictures[0].overview.sheets)
    assert tour.answer == "Yes" and (tour.figure("a.route"), tour.figure("b.route")) == (16, 10)


@fewer_seeds
def test_the_supervised_explorer_walks_the_edge_with_five_falls_at_most(seed):
    tour = Toured("A supervised explorer", seed)
    assert tour.answer == "5 times at most" and 130 < tour.figure("a.falls") < 230
    assert greedy_route(loop(tour.run, 1)) == EDGE


@fewer_seeds
def test_there_is_a_veto_to_read_and_fewer_falls_than_fences(seed):
    run = Toured("Reading a veto", seed).run
    fences = sum(DOWN in caution.vetoed for caution in cautions(loop(run)).values())
    assert run.state.entrants[0].tally.vetoes and run.state.entrants[0].tally.failures < fences


def test_the_veto_that_is_read_is_of_a_step_never_tried_there():
    chapter = CHAPTERS["Reading a veto"]
    run, reasons = Run.start("grid", *chapter.agents, seed=chapter.seed), []
    while run.state.episode < chapter.skip:
        if (record := run.step()[0]).vetoed:
            reasons.append(veto_sentence(record))
    assert "Down is untried here" in reasons[-1]


@seeds
def test_the_first_update_is_minus_a_half(seed):
    assert exercise(11, "q", seed).step()[0].lesson.update.after == -0.5


@seeds
def test_the_updates_to_work_out_have_different_answers(seed):
    run = trained(exercise(11, "q", seed), 5)
    assert len({run.step()[0].lesson.update.after for _ in range(5)}) >= 3


def test_the_start_is_reached_in_sweep_sixteen_and_a_lower_discount_keeps_the_route():
    run, sweeps = exercise(12, "value-iteration"), 0
    while not loop(run).actor.value((3, 5)):
        sweeps = run.step()[0].sweep.number
    assert sweeps == 16
    run.issue(Tune("robot", "gamma", 0.5))
    assert loop(trained(run, 1)).actor.value((3, 5)) == 0.5**15 and len(greedy_route(loop(run))) == 17


@pytest.mark.parametrize(("pay", "arrow"), [(-0.04, UP), (-0.01, LEFT), (-2, RIGHT)])
def test_the_cost_of_a_step_turns_the_arrow_beside_the_water(pay, arrow):
    session = Session(exercise(13, "value-iteration"), keeping=False)
    calls.set_rule(session, "step", pay)
    assert loop(trained(session.run, 1)).actor.belief((2, 1)).policy == (arrow,)


def test_q_learning_has_the_worst_return_and_less_exploring_closes_the_gap():
    def earned(agent):
        return fmean(lately(trained(exercise(14, agent, seed)), "total_reward") for seed in range(2))

    q, sarsa = earned("q"), earned("sarsa")
    assert q < min(sarsa, earned("expected-sarsa")) - 10
    assert abs(earned("q:epsilon=0.01") - earned("sarsa:epsilon=0.01")) < 5


def test_with_no_exploring_q_learning_alone_has_the_shortest_route():
    routes = [greedy_route(loop(trained(exercise(14, agent)))) for agent in ("q", "sarsa", "expected-sarsa")]
    assert len(routes[0]) == 14 < min(map(len, routes[1:])) and "--test" in SHEET


@fewer_seeds
def test_too_much_curiosity_is_worse_than_none(seed):
    steps = [
        lately(trained(exercise(15, agent, seed), episodes), "steps", last=5)
        for agent, episodes in (("dyna:kappa=0", 20), ("dyna:kappa=0.05", 8))
    ]
    assert 2 * steps[0] < steps[1]


@fewer_seeds
def test_without_its_supervisor_the_robot_falls_again(seed):
    run = trained(exercise(16, "q+guard", seed), 300)
    guarded = run.state.entrants[0].tally.failures
    run.issue(Supervise(False))
    assert guarded <= 5 and trained(run, 300).state.entrants[0].tally.failures > 40
