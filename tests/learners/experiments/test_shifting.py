from functools import cache
from statistics import mean

import pytest

from learners.experiments import compare, measured
from learners.maze.agents import AGENTS
from learners.training.maze.shifting import TUNED
from learners.training.run import Run
from sim.maze.shifting import ROOMS, benchmark

SEEDS = {5: 40, 20: 8}


@cache
def scores(agent, junctions):
    agent, seeds = TUNED[junctions].get(agent, agent), range(SEEDS[junctions])
    return compare("maze", agent, scenario=f"shifting-{junctions}", seeds=seeds, jobs=1).runs


def failed(agent, junctions):
    return mean(measured(scores(agent, junctions))["failed_tries"])


@pytest.mark.parametrize("junctions", SEEDS)
def test_scout_searches_at_the_limit_and_far_better_than_the_paper_and_q(junctions):
    incurious = failed("scout:curiosity=0", junctions)
    limit = mean(result.scores["search_limit"] for result in scores("scout:curiosity=0", junctions))
    assert incurious == pytest.approx(limit, rel=0.25)
    assert incurious < 0.65 * failed("q", junctions)
    assert incurious < failed("adaptive", junctions) / 8
    assert failed("scout", junctions) < failed("adaptive", junctions) / 4


def test_tuned_dyna_is_a_strong_baseline():
    values = measured(compare("maze", TUNED[5]["dyna"], scenario="shifting-5", seeds=range(10), jobs=1).runs)
    assert sum(values["failed_tries"]) < 1.5 * sum(values["search_limit"])


def test_curiosity_finds_the_nearer_exit():
    def adoption(agent):
        return mean(
            result.scores["adopted"] for result in scores(agent, 5) if result.scores["adopted"] is not None
        )

    assert adoption("scout") > 0.35
    assert adoption("scout:curiosity=0") == 0


def test_adoption_is_judged_only_where_there_was_a_nearer_exit():
    had_one = [benchmark(5, seed).nearer_exit is not None for seed in range(SEEDS[5])]
    assert [result.scores["adopted"] is not None for result in scores("scout", 5)] == had_one
    assert not all(had_one)


def test_adoption_is_five_of_the_last_ten_tries_of_phase_five():
    judged = [result for result in scores("scout", 5)[:10] if result.scores["adopted"] is not None]
    for result in judged:
        run, records = Run.start("maze", "scout", scenario="shifting-5", seed=result.seed), []
        run.train(190)
        run.train(10, records.append)
        exits = [record.cells[-1] for record in records if record.outcome == "exit"]
        assert result.scores["adopted"] == (exits.count(benchmark(5, result.seed).nearer_exit) >= 5)
    assert {result.scores["adopted"] for result in judged} == {True, False}


def test_a_run_that_is_cut_short_has_no_score():
    (result,) = compare("maze", scenario="shifting-5", episodes=50).runs
    assert (result.scores["search_limit"], result.scores["adopted"]) == (None, None)


def test_every_size_has_its_tuned_baselines():
    for junctions in ROOMS:
        assert [AGENTS.made(text, 0)[0].name() for text in TUNED[junctions].values()] == [
            "q",
            "dyna",
            "adaptive",
        ]
