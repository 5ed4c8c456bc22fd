"""The welcome and the challenges, by real events."""

import pygame
import pytest

from game.challenges.files import built_in, find
from game.challenges.moves import read_move
from game.challenges.progress import StarsWon
from game.session.storage import folders as places
from game.window.control import challenges
from game.window.grid.stage import draw_grid
from learners.commands import Veto


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(challenges, "FAST_SECONDS", 0.2)


def standing(player):
    return player.app.challenges.standing


def until(player, phase, stage=None):
    while not (now := standing(player)) or now.phase != phase or stage not in (None, now.stage):
        player.wait(1, frames=1)
    player.wait(2)


def test_a_key_leaves_the_welcome_and_does_what_it_does(window):
    player = window(welcome=True)
    assert {"Play", "Take a tour", "Explore"} <= set(player.texts)
    player.press("S")
    assert "Explore" not in player.texts
    assert not player.app.picture.entrants[0].supervising


def test_the_welcome_offers_the_last_run_and_does_not_displace_it(window, monkeypatch):
    monkeypatch.setattr("game.session.storage.keeping.KEEP_SECONDS", 0)
    earlier = window("maze", after=30)
    earlier.press("→")
    earlier.app.client.link.session.keep_now()
    kept = places.kept_runs()
    player = window(welcome=True)
    assert "Your last run was kept" in player.screen
    player.app.playback.play()
    player.wait(3, frames=6)
    player.press("Enter")
    assert "0 of" in player.screen
    player.app.client.link.session.keep_now()
    assert places.kept_runs() == kept


def test_a_plan_is_clicked_judged_saved_and_taken_to_the_sandbox(window):
    player = window(levels=find("architect"))
    sandbox = player.app.client.link.session.tabs["crossing"]
    player.press("Enter", "F")
    until(player, "waiting")
    player.press("X", "E", "→", "H")
    assert not player.run.commands
    player.click("cell (3, 4)", "cell (7, 6)", "cell (11, 6)")
    assert "only 2 changes" in player.screen
    player.click("Go (Enter)")
    player.press("F")
    until(player, "over")
    assert "Perfect" in player.texts
    assert "What a rule cannot learn" in player.screen
    assert StarsWon().of("architect").stars == 3
    assert not places.kept_runs()
    assert player.app.client.link.session.tabs["crossing"] is sandbox
    player.press("O")
    assert (player.app.picture.tab, player.app.picture.moment[0]) == ("maze", 80)
    assert "Adjust" in player.texts


def test_a_grids_spots_lie_on_the_cells_that_are_drawn(window):
    player = window(levels=find("thorns"))
    player.press("Enter", "F")
    until(player, "waiting")
    frame, stage = player.loop.controls.frame(), pygame.FRect(10, 122, 900, 496)
    drawn = draw_grid(player.loop.ui, frame, player.app.view.look.camera, set(), stage, 0)
    assert player.spot("cell (8, 2)") == drawn.square((8, 2), drawn.cell)


def test_the_veto_key_stops_one_move_when_tapped_and_all_while_held(window):
    player = window(levels=find("veto"))
    player.press("Enter")
    until(player, "waiting")
    player.press("Space")
    player.press("Space")
    assert "Vetoing the next move" in player.texts
    player.wait(2.4, frames=12)
    assert [type(one.command) for one in player.run.commands].count(Veto) == 1
    player.post(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0)
    player.wait(8, frames=40)
    assert player.run.state.entrants[0].loop.vetoes >= 4


def test_a_held_key_starts_each_crossing_and_a_result_with_no_star_still_teaches(window):
    (level,) = find("one-lane")
    player = window(levels=[level], size=(800, 500))
    player.press("Enter")
    until(player, "running")
    for _ in range(200):
        if standing(player).phase != "over":
            player.post(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0)
            player.wait(1, frames=1)
    assert (standing(player).phase, standing(player).stars) == ("over", 0)
    assert level.level.lesson in player.screen


def test_the_sandbox_has_the_veto_too(window):
    player = window("crossing", "quick+human")
    player.press("B", "→")
    assert player.app.picture.entrants[0].record.experience.action == -1
    player.click("Let it take over")
    assert "Take it back" in player.texts


def test_every_level_opens_from_the_list_with_its_words_whole(window):
    player = window()
    for one in built_in():
        if one.name not in ("examiner", "storm"):  # their practice takes seconds
            player.click("Challenges", one.level.title)
            assert one.level.brief in player.screen
            player.press("Enter")
            assert not [text for text in player.texts if text.endswith("…")], one.name
            assert all(star.say in player.texts for star in one.level.stars)


def test_the_apprentices_solution_wins_by_keys_as_it_does_headless(window):
    (level,) = find("apprentice")
    due = {read_move(move)[0] for move in level.level.solution}
    player = window(levels=[level], size=(800, 500))
    player.press("Enter")
    until(player, "waiting")
    player.press("Space")
    while standing(player).stage == 1:
        if (moment := player.app.picture.moment) in due:
            due.remove(moment)
            player.press("Space")
        player.wait(0.6, frames=1)
    player.press("F")
    until(player, "over")
    assert (standing(player).stars, due) == (3, set())
    assert "vetoes became a few questions" in player.screen


@pytest.mark.parametrize(("key", "vetoes"), [("Space", 1), ("B", 1), ("P", 0), ("Enter", 0)])
def test_the_veto_key_vetoes_while_paused_too(window, key, vetoes):
    player = window(levels=find("veto"))
    player.press("Enter")
    until(player, "waiting")
    player.press("Space")
    player.wait(1, frames=5)
    player.press("P", key)
    assert not player.app.challenges.paused
    assert [type(one.command) for one in player.run.commands].count(Veto) == vetoes


def test_a_figure_in_the_idea_is_filled_in(window, tmp_path):
    stars = '[[star]]\nsay = "Arrive"\nneeds = "goals >= 1"\n' * 3
    head = (
        'title = "T"\nbrief = "B"\nworld = "grid"\nidea = "All {goals} arrived"\nagents = ["value-iteration"]'
    )
    (file := tmp_path / "level.toml").write_text(f"{head}\n[[stage]]\nepisodes = 2\nwatch = 0\n{stars}")
    player = window(levels=find(str(file)))
    player.press("Enter")
    until(player, "over")
    assert "The idea: All 2 arrived" in player.texts
    player.press("Esc")
    assert "{goals}" not in player.screen
