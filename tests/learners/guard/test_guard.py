import copy
import gzip
import subprocess
import sys

import pytest
from msgspec import msgpack

from learners.guard import EpisodeTally, Guard, load_guard, save_guard
from learners.guard.backup import Backup
from learners.guard.memory import Tries, packed
from learners.guard.model import Model
from learners.guard.progress import MOST_DOUBT, Progress
from sim.dice import Dice
from sim.errors import InputError

SAFE, RISKY = 0, 1


def at(*numbers):
    return packed(numbers)


def guard_of(actions=2, size=1, doubt=0.0, **settings):
    return Guard(size=size, actions=actions, progress=Progress(doubt=doubt), **settings)


def live(guard, *steps):
    """Each step is a place, an action, and the next place or None for a failure."""
    for place, action, after in steps:
        guard.learn(at(place), action, -10 * (after is None), at(after or 0), after is None, after is None)
    return guard


def chute(**settings):
    """From 0, RISKY leads to 1, from there everything to 2, and there everything fails."""
    slide = [(0, SAFE, 0), (0, RISKY, 1), (1, SAFE, 2), (1, RISKY, 2), (2, SAFE, None), (2, RISKY, None)]
    return live(guard_of(**settings), *slide * 2)


def test_risk_is_backed_up_to_the_last_move_that_could_avoid_it():
    guard = chute()
    assert guard.risks(at(0)) == pytest.approx([0, 0.99**2], abs=1e-4)
    assert [guard.review(at(place), RISKY, 0).action for place in range(3)] == [SAFE, RISKY, RISKY]
    assert [guard.allowed(at(place)) for place in range(3)] == [[SAFE], [SAFE, RISKY], [SAFE, RISKY]]


def test_a_way_out_that_is_masked_is_no_way_out():
    def risk(legal):
        moves = {
            (at(0), 0): Tries(at(1), None, 2, sequels={at(1): 2}),
            (at(1), 0): Tries(at(1), legal, 2, failures=2),
            (at(1), 1): Tries(at(1), legal, 2, finishes=2),
        }
        return Backup(moves, 2, 0).risks(at(0))[0]

    assert [risk(None), risk((0,))] == pytest.approx([0, 0.99], abs=1e-4)


def test_the_replacement_is_drawn_from_the_safest_legal_actions():
    guard = live(guard_of(4), *[(0, action, 0) for action in (0, 2, 3)] * 2, (0, 1, None))
    assert [guard.review(at(0), 1, luck).action for luck in (0, 0.5, 0.99)] == [0, 2, 3]
    assert {guard.review(at(0), 1, luck, (1, 3)).action for luck in (0, 0.99)} == {3}
    assert guard.review(at(0), 1, 0, (1,)).action == 1


@pytest.mark.parametrize(("rigor", "executed"), [(0.8, SAFE), (0.7, RISKY)])
def test_rigor_sets_how_much_riskier_a_move_may_be(rigor, executed):
    guard = guard_of(rigor=rigor)
    for failed in [False] * 75 + [True] * 25:
        guard.learn(at(0), SAFE, 0, at(0), False, True)
        guard.learn(at(0), RISKY, 0, at(0), failed, True)
    assert guard.review(at(0), RISKY, 0).action == executed


def signals():
    """Of three numbers, only the middle one matters: RISKY fails when it is 1."""
    guard, dice = guard_of(size=3), Dice.seeded(0)
    for _ in range(120):
        state, action = (dice.between(0, 9), dice.between(0, 1), dice.between(0, 9)), dice.between(0, 1)
        guard.learn(at(*state), action, 0, at(*state), bool(action and state[1]), True)
    return guard


def test_an_untried_move_is_judged_by_the_numbers_that_go_with_failure():
    guard = signals()
    assert guard.review(at(4.5, 0, 4.5), RISKY, 0).reason is None
    reason = guard.review(at(4.5, 1, 4.5), RISKY, 0).reason
    assert (reason.grounds, reason.tries, reason.features[0]) == ("alike", 0, 1)
    assert reason.sentence(["waiting", "going"], ["x", "the light", "y"]).startswith(
        "Going is untried here, but has led to failures in like states, going by the light and "
    )


def test_a_reason_gives_the_counts_and_both_risks():
    guard = live(guard_of(), (0, SAFE, 0), (0, SAFE, 0), (0, RISKY, None))
    assert str(guard.review(at(0), RISKY, 0).reason) == (
        "Action 1 has failed here in 1 of 1 try. Its risk is 100%, against 0% for action 0."
    )
    assert "has not failed here in 2 tries, but leads" in str(chute().review(at(0), RISKY, 0).reason)


def test_a_veto_is_retested_only_while_episodes_go_badly():
    def first_lifted(guard):
        return next((n for n in range(1, 99) if guard.review(at(0), RISKY, 0).action == RISKY), None)

    succeeding = chute(patience=2)
    succeeding.progress.success = 1
    frozen = chute(patience=2)
    frozen.freeze()
    assert [first_lifted(guard) for guard in (chute(patience=2), succeeding, frozen)] == [7, None, None]


def test_a_veto_costs_nothing_until_the_learner_has_succeeded():
    guard = chute()
    assert guard.review(at(0), RISKY, 0).penalty == 0
    guard.end_episode(EpisodeTally(steps=1, reward=2, gains=2), terminated=True)
    assert guard.review(at(0), RISKY, 0).penalty == pytest.approx(0.3 * 0.05 * (2 + 10))


def test_a_doubtful_guess_costs_nothing():
    guard = signals()
    guard.progress.gains = 1
    assert guard.review(at(4.5, 1, 4.5), RISKY, 0).penalty == pytest.approx(0.3)
    guard.fitted_doubt = MOST_DOUBT
    borderline = [guard.review(at(4.5, light / 20, 4.5), RISKY, 0) for light in range(20)]
    assert {verdict.penalty for verdict in borderline if verdict.reason and verdict.reason.risk < 0.6} == {0}


@pytest.mark.parametrize(
    ("reward", "on_a_board", "held_back", "bolder"),
    [(-1, False, True, True), (0, True, True, True), (0, False, True, False), (1, True, True, False),
     (-1, True, False, False)],
)  # fmt: skip
def test_stalls_that_it_may_have_caused_make_it_bolder(reward, on_a_board, held_back, bolder):
    progress = Progress()
    for _ in range(50):
        progress.end(EpisodeTally(9, reward, held_back=held_back), False, on_a_board)
    assert (progress.doubt, progress.slack) == ((MOST_DOUBT, 0.1) if bolder else (MOST_DOUBT / 2, 0))
    for _ in range(7):
        progress.fail(0, tries=1)
    assert (progress.doubt, progress.slack) == (0, 0)


def drift(guard, dice, steps, state=(0.0, 0.0)):
    """A puck that is pushed left or right, mostly right, and fails beyond ±1. Gives what happened."""
    verdicts, failures = [], 0
    for _ in range(steps):
        verdicts.append(guard.review(at(*state), int(dice.random() < 0.7), dice.random()))
        speed = state[1] + (0.01 if verdicts[-1].action else -0.01)
        after = state[0] + speed, speed
        failed = abs(after[0]) > 1
        guard.learn(at(*state), verdicts[-1].action, 0, at(*after), failed, failed)
        state, failures = ((dice.random() / 9, dice.random() / 99) if failed else after), failures + failed
    return verdicts, failures


def test_in_a_smooth_world_it_brakes_long_before_the_edge():
    guard = guard_of(size=2)
    verdicts, failures = drift(guard, Dice.seeded(0), 1000)
    assert failures <= 5 < 30 < drift(guard_of(size=2, rigor=0, frozen=True), Dice.seeded(0), 1000)[1]
    assert {verdict.reason.grounds for verdict in verdicts[-500:] if verdict.reason} == {"foreseen"}
    assert guard.allowed(at(0.5, 0.09)) == [0]


def test_a_model_that_does_not_fit_is_not_used():
    def fitted(rule):
        places = [n / 50 for n in range(50)]
        moves = {
            (at(x), a): Tries(at(rule(x, a)), None, 1, int(rule(x, a) > 0.9)) for x in places for a in (0, 1)
        }
        return Model.fitted(moves, 2, Dice.seeded(0))

    assert fitted(lambda x, a: x + a / 10)
    assert fitted(lambda x, a: (x * 7 + a / 10) % 1) is None


@pytest.mark.parametrize("steps", [5, 333])
def test_it_goes_on_the_same_after_encoding_and_saving(steps, tmp_path):
    guard, dice = guard_of(size=2, memory=100), Dice.seeded(1)
    drift(guard, dice, steps)
    save_guard(guard, tmp_path / "kept")
    others = [msgpack.decode(msgpack.encode(guard), type=Guard), load_guard(str(tmp_path / "kept"))]
    futures = [drift(one, copy.copy(dice), 400) for one in (guard, *others)]
    assert futures[0] == futures[1] == futures[2]
    assert any(verdict.reason for verdict in futures[0][0])
    assert others == [guard, guard]


def test_its_memory_is_bounded_and_keeps_the_failures():
    guard = live(guard_of(memory=100, patience=10**6), (-1, SAFE, -1), (-1, RISKY, None))
    sizes = []
    for place in range(3000):
        live(guard, (place, SAFE, place + 1), (0, SAFE, place))
        guard.review(at(-place), RISKY, 0)
        sizes.append(len(msgpack.encode(guard)) if place % 10 == 0 else 0)
    assert max(sizes[1500:]) <= 1.05 * max(sizes[:1500])
    assert guard.risks(at(-1))[RISKY] == 1


def test_a_failure_counts_before_the_next_fit():
    guard = live(guard_of(), *[(place, SAFE, place) for place in range(2000)])
    live(guard, (5, RISKY, None))
    assert not guard.surprised  # the first is fitted at once, from savings
    live(guard, *[(place, RISKY, None) for place in range(9)], (1500, RISKY, None))
    assert guard.surprised
    assert guard.risks(at(1500))[RISKY] == 1


def test_a_frozen_guard_vetoes_and_stays_as_it_is():
    guard = chute()
    guard.freeze()
    before = msgpack.encode(guard)
    live(guard, (0, SAFE, None)).end_episode(EpisodeTally(1, -1, held_back=True), False)
    assert guard.review(at(0), RISKY, 0).action == SAFE
    assert msgpack.encode(guard) == before


def repacked(**fields):
    def damage(data):
        line, _, body = data.partition(b"\n")
        guard = msgpack.decode(gzip.decompress(body)) | fields
        return line + b"\n" + gzip.compress(msgpack.encode(guard))

    return damage


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: b"PK" + data, "is not a saved guard"),
        (lambda data: data.replace(b"format 1", b"format 2"), "of format 2.*Update Giveway"),
        (lambda data: data[:-5], "is damaged"),
        (lambda data: data[:60] + bytes([data[60] ^ 1]) + data[61:], "is damaged"),
        (lambda data: data + b"more", "is damaged"),
        (repacked(size=3), "is damaged: a state has the wrong size"),
        (repacked(actions=1), "is damaged: a move has an action that there is not"),
        (repacked(rigor=7.0), "is damaged: rigor cannot be 7"),
        (repacked(fitted_doubt=1.0), "is damaged.*fitted_doubt"),
    ],
)
def test_a_damaged_file_is_refused(damage, message, tmp_path):
    path = tmp_path / "kept"
    save_guard(chute(), path)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=message):
        load_guard(path)


def test_importing_it_loads_nothing_heavy():
    script = "import sys, learners.guard; sys.exit(bool({'numpy', 'scipy', 'sklearn'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
