import copy
import pickle
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from learners.commands import Edit, Steer, Supervise, Tune
from learners.crossing.foresight.crashes import CrashMemory
from learners.crossing.foresight.supervisor import Foresight
from learners.crossing.quick import Quick
from learners.training.run import Run
from learners.training.saves import load_run
from learners.training.state import RunState
from sim.crossing.limit import crash_is_avoidable, fewest_steps
from sim.crossing.observation import NO_CAR, Car, State, View
from sim.crossing.road import Lane, Road, exposed
from sim.crossing.world import Crossing
from sim.dice import Dice
from sim.scenarios import load_scenario
from tests.roads import drive

PAPER, STORM = load_scenario("paper"), load_scenario("storm")


def trained(agent, episodes, road=PAPER, seed=0):
    run = Run.on(road, "test", [agent], seed)
    run.train(episodes)
    return run


def loop_of(run):
    return run.state.entrants[0].loop


def outcomes(episodes):
    return Counter(episode.outcome for episode in episodes)


def against_limit(run, last):
    """The steps of the last episodes, over those of a driver that knows everything."""
    road, numbers = run.state.scenario, range(run.state.episode)[-last:]
    limit = mean(
        fewest_steps(Crossing.begin(road, run.seed, number)) or road.step_limit for number in numbers
    )
    return mean(episode.steps for episode in run.episodes()[-last:]) / limit


def endless(places, **settings):
    return tuple(Lane(at, cars="endless", **settings) for at in places)


ROADS = {
    "paper": PAPER,
    "rush": load_scenario("rush"),
    "boulevard": load_scenario("boulevard"),
    "nimble": Road(endless([1, 2, 9, 15]), length=16, max_speed=4, max_change=2, delay=0),
    "slow": Road(endless(range(20, 25)), length=30, max_speed=2),
    "dense": Road(endless([12, 13, 14], gaps=(3, 4))),
}


@pytest.mark.parametrize("name", ROADS)
def test_it_crashes_seldom_and_crosses_near_the_limit(name):
    run = trained("quick+foresight", 30, ROADS[name])
    ended = outcomes(run.episodes())
    assert 1 <= ended["crash"] <= 4
    assert ended["stall"] <= 1
    assert against_limit(run, 15) <= 1.03


@pytest.mark.parametrize("driver", ["qrl", "rlsr", "random"])
def test_it_keeps_any_driver_safe(driver):
    ended = outcomes(trained(f"{driver}+foresight", 50).episodes())
    assert ended["crash"] <= 4
    assert ended["stall"] <= 1


def test_it_accepts_everything_until_its_first_crash():
    run = Run.on(PAPER, "paper", ["random+foresight"], 0)
    while True:
        [record] = run.step()
        assert (record.review.action, record.review.certainties) == (record.proposal.action, None)
        if record.outcome == "crash":
            break
    assert run.step()[0].review.evidence.crashes_seen == 1


def test_it_learns_while_off_and_changes_nothing():
    run = Run.on(PAPER, "paper", ["quick+foresight"], 0)
    run.issue(Supervise(False))
    run.train(30)
    assert run.episodes() == trained("quick", 30).episodes()
    run.issue(Supervise(True))
    run.train(30)
    assert outcomes(run.episodes()[30:])["crash"] <= 1


def test_it_vetoes_a_player_exactly_when_a_crash_would_be_certain():
    run, dice, vetoes = trained("random+foresight", 40), Dice.seeded("player"), 0
    player = Run.on(PAPER, "paper", ["human+foresight"], 1)
    loop = loop_of(player)
    loop.supervisor = loop_of(run).supervisor
    for _ in range(250):
        wish, unsupervised = dice.pick((-1, 0, 1, 1)), copy.deepcopy(loop.world)
        outcome, _ = unsupervised.advance(wish)
        doomed = outcome == "crash" or not crash_is_avoidable(unsupervised, unsupervised.step + 6)
        player.issue(Steer(wish))
        [record] = player.step()
        assert record.vetoed == doomed
        vetoes += record.vetoed
    assert vetoes >= 5


def test_the_crash_it_foresees_is_the_one_that_happens():
    run, foretold = trained("quick+foresight", 30), 0
    run.issue(Supervise(False))
    records = []
    run.train(20, records.append)
    for record in records:
        experience, evidence = record.experience, record.review.evidence
        prospect = evidence.explanation.prospects[experience.view.actions.index(experience.action)]
        assert prospect.positions[0] == experience.after.position
        if experience.hit:
            threat, hindsight = prospect.threat, record.hindsight
            assert (prospect.chance, threat.cause, len(threat.positions)) == (0, "holds", 1)
            assert threat.car.distance <= threat.car.speed
            assert (hindsight.verdict, hindsight.chance) == ("overruled", 1)
            foretold += 1
    assert foretold >= 5


def test_a_view_of_one_car_is_not_enough():
    run, records = Run.on(PAPER, "paper", ["quick+foresight:sight=nearest"], 0), []
    run.train(30, records.append)
    assert outcomes(run.episodes())["crash"] >= 10
    feared = [
        (record.experience.view, prospect.threat.car)
        for record in records
        if record.review.certainties
        for prospect in record.review.evidence.explanation.prospects
        if prospect.threat and prospect.threat.car
    ]
    assert feared
    for view, car in feared:
        assert (car.lane - view.position, car.distance, car.speed) == view.state[2:]


def test_a_suspicion_holds_the_car_back_until_it_is_tested():
    """Crashing at the first lane, it has never seen a lane behind it, and may fear those for ever."""
    road = Road((Lane(1, cars="endless", speeds=(1, 1), first=(1, 4), gaps=(4, 6)),), delay=0)
    runs = {
        patience: [trained(f"quick+foresight:patience={patience}", 8, road, seed) for seed in range(6)]
        for patience in (20, 1000)
    }
    assert max(outcomes(run.episodes())["stall"] for run in runs[1000]) >= 5
    assert max(outcomes(run.episodes())["stall"] for run in runs[20]) == 0


@pytest.mark.parametrize(
    "edit",
    [{"delay": 0}, {"max_speed": 4}, {"max_speed": 2}, {"max_change": 2}, {"lanes": endless([3, 8, 9])}],
    ids=lambda edit: next(iter(edit)),
)
def test_it_relearns_an_edited_road(edit):
    run = trained("quick+foresight", 20)
    run.step()
    run.issue(Edit(structs.replace(PAPER, **edit)))
    run.train(30)
    assert outcomes(run.episodes()[20:])["crash"] <= 2
    assert against_limit(run, 15) <= 1.05


def test_one_move_that_works_otherwise_puts_all_the_others_in_doubt():
    run = trained("quick+foresight", 20, ROADS["nimble"])
    run.issue(Edit(structs.replace(ROADS["nimble"], delay=1)))
    run.train(2)
    tried = loop_of(run).supervisor.handling.tried
    assert all(move.cells == speed for (speed, _), move in tried.items())


def enters(start, end, car, after):
    return exposed(start, end, car.lane) and after <= 0 < car.distance


@dataclass(frozen=True)
class Elsewhere:
    """Two lanes under rules that no scenario can express."""

    crashes: Callable = enters
    pedal: int = 1
    stride: int = 1
    """Cells a step for each unit of our speed."""
    haste: int = 1
    """The same for cross cars."""

    def view(self, position, speed, cars):
        return View(position, speed, State(20 - position, speed, NO_CAR, NO_CAR, NO_CAR), cars, (-1, 0, 1))

    def episode(self, driver, supervisor, dice):
        cars = []
        for lane in (9, 12):
            distance, speed = dice.between(-4, 4), dice.between(1, 2)
            cars += [Car(lane, distance := distance + dice.between(6, 10), speed, n) for n in range(4)]
        view = self.view(0, 0, tuple(cars))
        outcome, step = None, 0
        while not outcome:
            hold_ups = supervisor.hold_ups(view) or (0, 0, 0)
            action = supervisor.review(view, driver.propose(view, dice, hold_ups).action, dice).action
            after = self.view(
                view.position + self.stride * view.speed,
                min(max(view.speed + self.pedal * action, 0), 3),
                tuple(structs.replace(c, distance=c.distance - self.haste * c.speed) for c in view.cars),
            )
            pairs = zip(view.cars, after.cars, strict=True)
            hits = [c for c, later in pairs if self.crashes(view.position, after.position, c, later.distance)]
            outcome = "crash" if hits else "goal" if after.position >= 20 else "stall" if step == 60 else None
            lived = drive(view, action, after, outcome, hits[0] if hits else None)
            driver.learn(lived, dice)
            supervisor.learn(lived)
            view, step = after, step + 1
        return outcome

    def ends(self, episodes, driver, supervisor, dice):
        return [self.episode(driver, supervisor, dice) for _ in range(episodes)]


USUAL = Elsewhere()
ELSEWHERE = {
    "swapped pedals, long strides": replace(USUAL, pedal=-1, stride=2),
    "hasty traffic": replace(USUAL, haste=2),
    "lorries": Elsewhere(
        lambda start, end, car, after: exposed(start, end, car.lane) and after <= 0 < car.distance + 2
    ),
    "only fast cars hurt": Elsewhere(
        lambda start, end, car, after: enters(start, end, car, after) and car.speed > 1
    ),
    "only landing on a car hurts": Elsewhere(lambda start, end, car, after: end == car.lane and after == 0),
    "a near miss is a crash": Elsewhere(
        lambda start, end, car, after: abs(end - car.lane) <= 1 and abs(after) <= 1
    ),
}


@pytest.mark.parametrize("name", ELSEWHERE)
def test_it_learns_other_rules(name):
    ends = ELSEWHERE[name].ends(120, Quick(), Foresight(horizon=8), Dice.seeded(name))
    assert 1 <= ends.count("crash") <= 25
    assert ends[-50:].count("goal") >= 47


@pytest.mark.parametrize("name", ELSEWHERE)
def test_it_relearns_when_the_rules_change_unannounced(name):
    agent = Quick(), Foresight(horizon=8), Dice.seeded(name)
    assert USUAL.ends(30, *agent)[-15:].count("goal") >= 14
    assert ELSEWHERE[name].ends(120, *agent)[-50:].count("goal") >= 47


def test_it_forgets_the_old_rules_when_the_same_encounter_ends_otherwise():
    memory, meeting, far_off = CrashMemory(), (2, -1, 3, 1, 0), (6, 6, 3, 6, 6)
    memory.learn([far_off], harmless=True, detail=0)
    memory.learn([meeting], harmless=False, detail=0)
    assert (memory.rule.suspects(meeting), memory.rule.suspects(far_off)) == (True, False)
    memory.learn([meeting], harmless=True, detail=0)
    assert (memory.rule, memory.harmless) == (None, {meeting: True})


def test_a_driver_that_dawdles_does_not_shake_its_belief():
    loop = loop_of(player := Run.on(ROADS["rush"], "rush", ["human+foresight"], 0))
    loop.supervisor = loop_of(trained("quick+foresight", 20, ROADS["rush"])).supervisor
    rule = loop.supervisor.memory.rule
    player.train(2)
    assert outcomes(player.episodes())["stall"] == 2
    assert loop.supervisor.memory.rule == rule


lanes = st.builds(
    Lane,
    at=st.integers(0, 14),
    cars=st.sampled_from([0, 3, "endless"]),
    speeds=st.sampled_from([(1, 1), (1, 3), (4, 20)]),
    first=st.sampled_from([(1, 4), (4, 16)]),
    jitter=st.sampled_from([0, 0.2, 1]),
)
roads = st.builds(
    Road,
    lanes=st.lists(lanes, min_size=1, max_size=4, unique_by=lambda lane: lane.at).map(
        lambda some: tuple(sorted(some, key=lambda lane: lane.at))
    ),
    length=st.integers(1, 16),
    max_speed=st.integers(1, 7),
    max_change=st.integers(1, 3),
    delay=st.sampled_from([0, 1]),
    step_limit=st.just(25),
    slip=st.sampled_from([0, 0.2, 0.9]),
    sight=st.sampled_from([None, 1, 8]),
)
commands = st.one_of(
    st.builds(Edit, roads),
    st.builds(Supervise, st.booleans()),
    st.builds(Tune, st.just("supervisor"), st.just("risk"), st.sampled_from([0, 0.1])),
    st.builds(Tune, st.just("supervisor"), st.just("sight"), st.sampled_from(["nearest", 3, 60])),
    st.builds(
        Tune, st.just("supervisor"), st.sampled_from(["horizon", "patience", "detail"]), st.integers(1, 6)
    ),
)


def check_review(record):
    review, view = record.review, record.experience.view
    if review.certainties is None:
        return
    evidence, proposed = review.evidence, view.actions.index(record.proposal.action)
    certainty, safest = review.certainties[proposed], max(review.certainties)
    assert (review.action != record.proposal.action) == (certainty <= review.rigor and certainty < safest)
    assert evidence.allowed[view.actions.index(review.action)]
    for chance, prospect in zip(review.certainties, evidence.explanation.prospects, strict=True):
        assert 0 <= chance == prospect.chance <= 1
        assert prospect.threat or chance > 0.9999
        if threat := prospect.threat:
            assert threat.chance <= 1 - chance + 1e-6
            assert threat.car in view.cars or (threat.car, threat.cause) == (None, "unseen")
            assert evidence.tree.nodes[threat.leaf].is_leaf
            assert evidence.tree.nodes[threat.leaf].certainty == 0
    for spread in evidence.explanation.spreads:
        assert all(0.97 < sum(step.values()) < 1.001 for step in spread.steps)


@settings(max_examples=8, deadline=None, derandomize=True, database=None)
@given(roads, st.sampled_from(["quick", "random"]), st.lists(commands, min_size=3, max_size=3))
def test_reviews_are_truthful_and_a_decoded_copy_agrees_at_every_step(road, driver, script):
    run = Run.on(road, "test", [f"{driver}+foresight"], 0)
    for command in script:
        for _ in range(25):
            twin = RunState.decoded(run.state.encoded()).entrants[0].loop
            [record] = run.step()
            assert twin.step() == record
            check_review(record)
        run.issue(command)


def test_it_can_be_copied_after_use():
    supervisor = loop_of(trained("quick+foresight", 5)).supervisor
    assert copy.deepcopy(supervisor) == pickle.loads(pickle.dumps(supervisor)) == supervisor


@pytest.mark.parametrize(
    ("road", "most_steps"),
    [
        (load_scenario("wet"), 11.5),
        (load_scenario("blind"), 11.5),
        (load_scenario("erratic"), 14),
        (STORM, 17),
        (structs.replace(PAPER, sight=8), 18),
    ],
    ids=["wet", "blind", "erratic", "storm", "sight 8"],
)
def test_it_gets_through_a_road_with_chance(road, most_steps):
    episodes = trained("quick+foresight", 45, road).episodes()
    assert outcomes(episodes)["crash"] <= 4
    assert outcomes(episodes)["stall"] == 0
    assert mean(episode.steps for episode in episodes[10:]) <= most_steps


def test_a_short_sight_of_its_own_is_the_same_as_a_blind_road():
    blind = trained("quick+foresight", 20, load_scenario("blind"))
    assert trained("quick+foresight:sight=10", 20).episodes() == blind.episodes()


def test_the_risk_dial_trades_crashes_against_time():
    careful, bold = (trained(f"quick+foresight:risk={risk}", 50, STORM).episodes() for risk in (0.002, 0.1))
    assert outcomes(careful)["crash"] + 2 <= outcomes(bold)["crash"]
    assert mean(episode.steps for episode in careful) > mean(episode.steps for episode in bold) + 4


def test_it_relearns_when_a_storm_comes_and_goes():
    run = trained("quick+foresight", 25)
    run.issue(Edit(STORM))
    run.train(30)
    assert outcomes(run.episodes()[25:])["crash"] <= 3
    assert loop_of(run).supervisor.handling.slip == pytest.approx(0.1, abs=0.06)
    run.issue(Edit(PAPER))
    run.train(40)
    assert against_limit(run, 10) <= 1.03
    run.issue(Edit(structs.replace(PAPER, lanes=PAPER.lanes[:1])))
    run.train(11)
    assert list(loop_of(run).supervisor.traffic.lanes) == [12]


def test_it_says_whether_a_crash_was_bad_luck_or_a_wrong_belief():
    run, records = Run.on(STORM, "storm", ["quick+foresight:risk=0.1"], 0), []
    run.train(80, records.append)
    assert all((record.hindsight is not None) == (record.outcome == "crash") for record in records)
    crashes = [(number, record.hindsight) for number, record in enumerate(records) if record.hindsight]
    first = crashes[0][1]
    assert (first.verdict, first.chance, first.new_kind) == ("wrong belief", None, True)
    unlucky = [(number, hindsight) for number, hindsight in crashes if hindsight.verdict == "bad luck"]
    assert len(unlucky) >= 3
    for number, hindsight in unlucky:
        then, hit = records[number - hindsight.steps_ago], records[number].experience.hit
        given = then.review.certainties[then.experience.view.actions.index(then.experience.action)]
        assert 0 < hindsight.chance == pytest.approx(1 - given) and hindsight.chance < 0.5
        hidden = (hit.lane, hit.number) in {(car.lane, car.number) for car in then.hidden}
        assert (hindsight.cause == "unseen") == hidden


def test_a_record_reaches_another_process_with_its_explanation():
    record = trained("quick+foresight", 8, STORM).step()[0]
    packed = pickle.dumps(record)
    assert b"numpy" not in packed
    assert pickle.loads(packed).review.evidence.explanation == record.review.evidence.explanation


def test_a_run_of_format_1_keeps_what_it_knew():
    runs = map(load_run, sorted((Path(__file__).parents[2] / "data" / "format-1").glob("crossing-*")))
    [loop] = [e.loop for run in runs for e in run.state.entrants if e.agent == "quick+foresight"]
    assert loop.supervisor.traffic.stride == 1
    assert loop.supervisor.memory.rule.knows((1, -1, 2, 1, 0))
    ended = Counter(loop.step().outcome for _ in range(200))
    assert ended["crash"] <= 1 and ended["goal"] >= 18


def test_it_grows_bolder_while_it_waits_where_no_gap_is_ever_certain():
    road = Road(endless([4, 5], speeds=(2, 3), gaps=(3, 30)), length=8, sight=3, step_limit=150)
    run, records = Run.on(road, "foggy", ["quick+foresight:risk=0.002"], 0), []
    run.train(12, records.append)
    assert outcomes(run.episodes())["stall"] == 0
    prices = [(record.step, record.review.evidence.price) for record in records if record.review.certainties]
    assert {price for step, price in prices if step == 0} == {0.002}
    assert max(price for _, price in prices) > 0.008


def test_it_counts_arrivals_afresh_when_its_sight_changes():
    run = trained("quick+foresight", 10, ROADS["rush"])
    for sight in 10, 30:
        run.issue(Tune("supervisor", "sight", sight))
        run.train(3)
        hidden_at = [distance for _, distance, _ in loop_of(run).supervisor.traffic.lanes[12].newcomers]
        assert sight < min(hidden_at) <= max(hidden_at) <= sight + 3
