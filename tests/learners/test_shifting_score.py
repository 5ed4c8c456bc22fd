from functools import cache
from statistics import mean

import pytest

from learners.agents import maze_agent
from learners.shifting_score import TUNED, score
from sim.maze.shifting import ROOMS, benchmark

SEEDS = {5: 40, 20: 8}


@cache
def scores(agent, junctions):
    return [score(TUNED[junctions].get(agent, agent), junctions, seed) for seed in range(SEEDS[junctions])]


def failed(agent, junctions):
    return mean(result.failed_tries for result in scores(agent, junctions))


@pytest.mark.parametrize("junctions", SEEDS)
def test_scout_searches_at_the_limit_and_far_better_than_the_paper_and_q(junctions):
    incurious = failed("scout:curiosity=0", junctions)
    limit = mean(result.search_limit for result in scores("scout:curiosity=0", junctions))
    assert incurious == pytest.approx(limit, rel=0.25)
    assert incurious < 0.65 * failed("q", junctions)
    assert incurious < failed("adaptive", junctions) / 8
    assert failed("scout", junctions) < failed("adaptive", junctions) / 4


def test_tuned_dyna_is_a_strong_baseline():
    results = [score(TUNED[5]["dyna"], 5, seed) for seed in range(10)]
    assert sum(result.failed_tries for result in results) < 1.5 * sum(r.search_limit for r in results)


def test_curiosity_finds_the_nearer_exit():
    def adoption(agent):
        return mean(result.adopted for result in scores(agent, 5) if result.adopted is not None)

    assert adoption("scout") > 0.35
    assert adoption("scout:curiosity=0") == 0


def test_adoption_is_judged_only_where_there_was_a_nearer_exit():
    had_one = [benchmark(5, seed).nearer_exit is not None for seed in range(SEEDS[5])]
    assert [result.adopted is not None for result in scores("scout", 5)] == had_one
    assert not all(had_one)


def test_every_size_has_its_tuned_baselines():
    for junctions in ROOMS:
        assert [maze_agent(text).name() for text in TUNED[junctions].values()] == ["q", "dyna", "adaptive"]
