"""The built-in levels can be won, and only by skill."""

import random
from itertools import cycle

import pytest
from msgspec.structs import replace

from game.challenges.attempt import Attempt, played
from game.challenges.figures import hint_for
from game.challenges.files import built_in, check
from game.challenges.moves import read_move
from learners.commands import Steer, Veto
from sim.worlds import WORLDS
from tests.game.challenges.record_solutions import perfect_move, played_live

LEVELS = {one.name: one for one in built_in()}
LIVE = [name for name, one in LEVELS.items() if any(stage.control for stage in one.level.stages)]


def solution(name):
    return [read_move(move) for move in LEVELS[name].level.solution]


def test_there_are_a_dozen_over_our_own_worlds_with_briefs_of_two_sentences():
    assert len(LEVELS) >= 12
    assert {one.level.world for one in LEVELS.values()} == set(WORLDS) - {"gym"}
    for one in LEVELS.values():
        check(one)
        assert one.level.brief.count(". ") == 1, one.name
        assert one.level.idea and one.level.lesson and one.level.why and one.level.hint


@pytest.mark.parametrize("name", LEVELS)
def test_the_solution_earns_three_stars_and_doing_nothing_none(name):
    """After a change to a learner or a world, see record_solutions.py."""
    assert (played(LEVELS[name], solution(name)).stars, played(LEVELS[name], []).stars) == (3, 0)


@pytest.mark.parametrize("name", LIVE)
def test_mashing_keys_does_not_win(name):
    challenge = LEVELS[name]
    if len(challenge.level.agents) > 1:  # a rival is slow, and only its lead is lost with it
        challenge = replace(challenge, level=replace(challenge.level, agents=challenge.level.agents[:1]))
    drives = any(stage.control == "drive" for stage in challenge.level.stages)
    keys = [Steer(1), Steer(-1)] if drives else [Veto()]
    for key in keys:
        for pattern in ([key], [key, None], [key, None, None]):
            presses = cycle(pattern)
            assert played_live(challenge, lambda _, presses=presses: next(presses)).stars == 0, pattern
    dice, goes = random.Random(0), 6
    stars = [
        played_live(challenge, lambda _: dice.choice([*keys, keys[0], None, None])).stars for _ in range(goes)
    ]
    assert max(stars) < 3
    assert sum(stars) <= goes / 3


def test_the_apprentice_forgives_a_slip_or_two():
    dice = random.Random(0)
    stars = [
        played_live(
            LEVELS["apprentice"], lambda one: perfect_move(one) if dice.random() < 0.9 else None
        ).stars
        for _ in range(5)
    ]
    assert sorted(stars)[2] == 3


def test_perfect_teaching_fails_until_the_apprentice_is_shown_each_lane():
    taught = [timed for timed in solution("blind-spot") if isinstance(timed[1], Veto)]
    assert played(LEVELS["blind-spot"], taught).stars == 0


def test_the_blind_spots_hint_says_whether_the_teaching_or_the_view_was_at_fault():
    def hint(moves):
        standing = played(LEVELS["blind-spot"], moves).standing()
        return hint_for(LEVELS["blind-spot"].level, standing.figures, standing.moves)

    *taught, view = solution("blind-spot")
    assert "let 0 of 14 crossings crash, so look to the view" in hint(taught)
    assert "the fault is in the teaching" in hint([view])
    assert "Both" in hint([])


def test_the_endless_shift_ends_with_its_third_life():
    attempt = played(LEVELS["endless"], [])
    assert (attempt.standing().lives, attempt.figures()["crashes"]) == (0, 3)
    assert Attempt(LEVELS["endless"]).standing().lives == 3
