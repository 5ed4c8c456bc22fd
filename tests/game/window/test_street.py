"""What the street shows of chance, of vetoes and of a player's keys is true of the run."""

import re
from copy import deepcopy
from itertools import product

import pygame
import pytest

from game.cli.window import WELCOME_AGENT
from game.session.crossing.escapes import HORIZON, escape
from game.window.crossing import stage
from game.window.crossing.street import paint_name
from game.window.crossing.update import horizon
from game.window.crossing.words import account, chance, why
from learners.training.run import Run
from sim.crossing.limit import crash_is_avoidable
from sim.crossing.road import Road


def steps(agent, scenario, episodes):
    """Each record, with the world before it."""
    run = Run.start("crossing", agent, scenario=scenario)
    while run.state.episode < episodes:
        world = deepcopy(run.state.entrants[0].loop.world)
        yield world, run.step()[0]


def doomed(world, action):
    world = deepcopy(world)
    last, (outcome, _) = world.step + HORIZON - 1, world.advance(action)
    return outcome == "crash" or (outcome is None and not crash_is_avoidable(world, last))


def test_a_veto_prevented_a_crash_only_if_nothing_else_could_have():
    found = 0
    for world, _ in steps("random", "storm", 6):
        dooms = {action: doomed(world, action) for action in world.actions}
        for vetoed, instead in product(world.actions, repeat=2):
            saved = escape(world, vetoed, instead)
            assert bool(saved) == (dooms[vetoed] and not dooms[instead])
            found += bool(saved)
    assert found > 3


def test_the_first_minute_has_a_crash_and_then_a_veto_that_prevented_one(window):
    player, heard = window("crossing", WELCOME_AGENT), []
    player.app.sounds.speaker = heard.append
    player.press("Space")
    while "without the veto" not in player.texts:
        player.wait(0.4, 1)
    assert player.app.clock < 60
    assert [sound for sound in heard if sound != "arrival"] == ["crash", "veto"]
    [saved] = player.app.picture.entrants[0].scene.escapes
    assert f"a crash with the {paint_name(saved.car)} car" in player.screen


def test_a_veto_that_did_not_matter_is_quiet_and_n_passes_over_it(window):
    player, heard = window("crossing", "rls", after=3), []
    player.app.sounds.speaker = heard.append
    while not any(text.startswith("Veto") for text in player.texts):
        player.press("→")
        player.wait(2, 1)
    player.press("→")
    assert player.app.picture.entrants[0].record.vetoed
    assert "veto" not in heard
    assert "without the veto" not in player.texts
    for _ in range(4):
        player.press("N")
        world, record = player.run.state.entrants[0].loop.world, player.run.fork().step()[0]
        assert doomed(world, record.proposal.action) or doomed(world, record.experience.action)


def test_shift_c_lands_on_the_last_chance_in_a_storm(window):
    player = window("crossing", "qrl", scenario="storm", after=8)
    player.press("Shift+C")
    world, record = player.run.state.entrants[0].loop.world, player.run.fork().step()[0]
    assert doomed(world, record.experience.action)
    assert not all(doomed(world, action) for action in world.actions)


def test_foresight_names_the_car_and_the_chance_and_accounts_for_each_crash():
    said = set()
    for _, record in steps("quick+foresight:risk=0.05", "storm", 60):
        if record.hindsight:
            assert record.hindsight.verdict in account(record, done=True)
            said.add(record.hindsight.verdict)
        elif record.vetoed:
            threat = record.review.evidence.explanation.prospects[record.proposed_index].threat
            risk = 1 - record.review.certainties[record.proposed_index]
            if risk < record.review.evidence.price:
                assert "saves too little time" in why(record)
            elif threat.cause == "speeds up" and not threat.suspected:
                assert threat.chance > risk / 2 or f"risks {chance(risk)} in all" in why(record)
                claim = f"{chance(threat.chance)} chance that the {paint_name(threat.car)} car speeds up"
                assert claim in why(record)
                said.add(threat.cause)
    assert said == {"bad luck", "wrong belief", "speeds up"}


def test_only_a_certainty_reads_as_one():
    shares = 0, 0.0004, 0.007, 0.12, 0.994, 0.9996, 1
    assert list(map(chance, shares)) == ["0%", "<0.1%", "0.7%", "12%", "99.4%", ">99.9%", "100%"]


def test_a_guards_veto_gives_its_count():
    vetoes = [record for _, record in steps("qrl+guard", "paper", 25) if record.vetoed]
    assert vetoes
    for record in vetoes:
        tries = record.review.evidence.reason.tries
        assert (f" {tries} tr" if tries else "is untried here") in why(record)


@pytest.mark.parametrize(("agent", "sees_into_fog"), [("qrl", True), ("human", False)])
def test_the_fog_hides_cars_from_a_player_but_not_from_the_audience(
    window, monkeypatch, agent, sees_into_fog
):
    drawn = []
    monkeypatch.setattr(stage, "draw_cars", lambda ui, street, poses, *_: drawn.extend(poses.cars))
    window("crossing", agent, scenario="blind")
    assert (max(distance for _, distance in drawn) > 10) == sees_into_fog


def test_the_editor_makes_a_storm(window):
    player = window("crossing", "qrl")
    player.press("E")
    player.click("Rain: the pedal slips: more", "Rain: the pedal slips: more", "no fog", "Sight: less")
    player.click("Jitter: a car changes speed: more")
    road = player.run.state.scenario
    assert (road.slip, road.sight, [lane.jitter for lane in road.lanes]) == (0.1, 9, [0.05, 0, 0])


def test_the_risk_slider_reaches_fine_values_and_the_card_follows(window):
    player = window("crossing", "quick+foresight", after=3)
    player.press("A")
    player.click("Supervisor: Foresight")
    track = player.spot("Risk")
    player.click((track.x + 7 + (track.w - 14) * 0.15, track.centery))
    assert player.run.state.entrants[0].loop.supervisor.risk == 0.015
    assert "risks 1.5% to save a step" in player.texts


def test_a_key_shows_in_the_very_next_frame_and_acts_after_the_count(window):
    player = window("crossing", "human")
    player.press("→")
    assert "3" in player.texts
    player.post(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0)
    player.wait(0, 1)
    assert "Speed now 0 Next step 1 You ask for 2" in player.screen
    player.wait(1)
    assert player.run.state.moment == (0, 1)
    player.wait(1)
    assert "Speed now 1 Next step 2 You ask for 3" in player.screen


def test_a_players_veto_says_why_on_the_stage_itself(window):
    player = window("crossing", "quick+foresight", after=5)
    player.press("H")
    player.app.display.enlarge("stage")
    while not ((record := player.app.picture.entrants[0].record) and record.vetoed):
        player.wait(0.7, 1)
        player.press("→")
    assert f"{why(record)} S switches the supervisor off." in player.screen


@pytest.mark.parametrize("agent", ["qrl", "sarsa"])
def test_the_formula_adds_up_to_the_value_in_the_table(window, agent):
    player = window("crossing", agent, after=40)
    player.press("→")
    player.wait(1)
    lived, screen = player.app.picture.entrants[0].record.experience, player.screen.replace("−", "-")
    reward, gamma, future = re.search(
        r"R (\S+) reward \+ γ (\S+) .*′\S* (?:a\) )?(\S+) \w+ next", screen
    ).groups()
    new, old, alpha = map(
        float, re.search(r"(\S+) new value .*? (\S+) old value \+ α (\S+)", screen).groups()
    )
    assert new == pytest.approx(old + alpha * (float(reward) + float(gamma) * float(future) - old), abs=0.02)
    table = player.run.state.entrants[0].loop.actor.q
    assert new == pytest.approx(table[lived.view.state][lived.action + 1], abs=0.005)


def test_the_driver_is_called_blind_only_where_its_gamma_makes_it_so():
    assert re.search(r"9 steps .* just 0.8 .* = −4.4", horizon(Road(), 0.55))
    assert "blind" not in horizon(Road(), 0.9) + horizon(Road(), 1) + horizon(Road(length=5), 0.55)


@pytest.mark.parametrize(("world", "agent", "paid"), [("crossing", "quick", "−100"), ("maze", "scout", "+1")])
def test_a_reward_shows_as_it_is_paid(window, world, agent, paid):
    player = window(world, agent)
    player.press("Space")
    while paid not in player.texts:
        player.wait(0.3, 1)
    assert player.app.picture.entrants[0].record.outcome in ("crash", "exit")


def test_a_picture_holds_only_the_cars_near_the_road_and_counts_the_rest(window, tmp_path):
    (tmp_path / "queue.toml").write_text(
        'world = "crossing"\n[[lane]]\nat = 12\ncars = 1000\nfirst = [99, 99]'
    )
    player = window("crossing", "qrl", scenario=str(tmp_path / "queue.toml"))
    assert len(player.app.picture.entrants[0].scene.upcoming.experience.after.cars) == 1
    assert "+1,000 cars" in player.texts
