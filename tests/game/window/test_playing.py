"""Playing by hand, editing, and the tour."""

import pygame
import pytest

from game.session.tours.script import read_script
from game.window.control.actions import begin_tour
from sim.errors import InputError
from sim.scenarios import load_scenario


def test_a_player_drives_and_feels_the_supervisors_veto(window):
    player = window("crossing", "quick+foresight", after=15)
    player.press("H")
    player.wait(3, 6)
    assert player.run.state.moment == (15, 0)
    assert "Your turn" in player.screen
    while player.run.state.episode < 19:
        player.press("→")
        player.wait(1)
    played = player.run.episodes()[15:]
    assert {one.outcome for one in played} == {"goal"}
    assert sum(one.vetoes for one in played) > 0
    player.press("H")
    assert not player.run.state.entrants[0].loop.by_hand


def test_in_the_maze_a_player_sees_only_where_they_have_been(window):
    player = window("maze", "human")

    def lit(cell):
        return player.loop.window.get_surface().get_at(player.pixel(player.cell(cell)))[:3] != (
            0x1C,
            0x24,
            0x33,
        )

    player.press("Space")
    player.wait(3, 6)
    assert (lit((4, 7)), lit((4, 1)), lit((7, 3))) == (True, False, False)
    player.press("→")  # a wall
    assert player.run.state.entrants[0].loop.world.cell == (4, 6)
    for key in "↑↑":
        player.press(key)
        player.wait(3, 6)
    assert player.run.episodes() == [("exit", 7, 0, 1, 0)]
    assert (lit((4, 1)), lit((7, 3))) == (True, False)


def test_a_match_against_a_learner_ends_in_a_result(window):
    player = window("maze", "human", "random", scenario="simple")
    while not player.app.display.dialog:
        player.press("↑")
        player.wait(1)
    assert player.run.state.episode == 10
    assert {"You win", "988"} <= set(player.texts)  # ten exits, less 60 cells
    player.press("↑")
    player.wait(3)
    assert player.run.state.moment == (10, 0)


def test_playing_on_through_an_edit_after_a_rewind(window):
    player = window("crossing", "random")
    player.press("→", "→", "E")
    player.click("Remove")
    player.press("Shift+←", "→", "→")
    assert {car.lane for car in player.app.picture.entrants[0].scene.view.cars} == {13, 14}
    assert player.app.picture.entrants[0].scene.record is None


def test_undo_after_a_rewind_does_not_put_a_later_maze_under_this_one(window):
    player = window("maze", scenario="simple", after=2)
    player.press("E")
    player.click("Generate", "exit", player.cell((1, 1)))
    player.press("Shift+←", "Ctrl+Z")
    assert player.run.state.scenario == load_scenario("simple")


def test_a_redrawn_junctions_chart_starts_at_the_edit_and_a_saved_maze_has_its_switches(window, folders):
    player = window("maze", scenario="simple", after=9)
    player.press("X", "E")
    player.click("corridor", player.cell((5, 4)))
    player.press("Shift+→")
    assert [tries for tries, _ in player.app.picture.overview.watch.points] == [9, 10]
    player.click("Save as a scenario file")
    (saved,) = (folders / "saved").iterdir()
    assert load_scenario(str(saved)).maze.exits == [(1, 4)]


def test_a_drawn_wall_changes_the_rules_survives_a_restart_and_saves(window, folders):
    player = window("maze", scenario="simple")
    player.press("E")
    player.drag(player.cell((3, 4)), player.cell((1, 4)))
    player.press("R", *["Shift+→"] * 5)
    assert {one.outcome for one in player.run.episodes()} == {"exit"}
    player.click("Save as a scenario file")
    (saved,) = (folders / "saved").iterdir()
    assert load_scenario(str(saved)).maze == player.run.state.scenario.maze
    player.press("Ctrl+Z")
    assert player.run.state.scenario == load_scenario("simple")
    player.press("Ctrl+Y")
    assert not player.run.state.entrants[0].loop.world.maze.grid.is_floor((2, 4))


def test_undo_brings_back_a_moved_start_and_a_thin_wall(window, tmp_path):
    (tmp_path / "mouse.txt").write_text("o---o---o\n| S | G |\no   o   o\n|       |\no---o---o\n")
    player = window("maze", scenario=str(tmp_path / "mouse.txt"))
    before = player.run.state.entrants[0].loop.world.maze
    player.press("E")
    player.click("start", player.cell((0, 1)), "wall", player.cell((0, 0)), "Undo", "Undo")
    assert player.run.state.entrants[0].loop.world.maze == before


def test_a_change_can_be_scheduled_and_a_maze_generated(window):
    player = window("maze", scenario="simple")
    player.press("E")
    player.click("exit", "after try", player.cell((4, 4)))
    player.press(*["Shift+→"] * 11)
    assert [one.steps for one in player.run.episodes()[9:]] == [6, 3]
    player.click("Generate")
    assert player.run.state.entrants[0].loop.world.maze.grid.width == 21


def test_the_road_is_edited_while_the_driver_keeps_what_it_knows(window):
    player = window("crossing", "qrl", after=5)
    player.press("E")
    player.click("Add a lane", "top", "endless", "Delay before a change acts: less")
    loop = player.run.state.entrants[0].loop
    lane = loop.world.road.lanes[-1]
    assert (lane.at, lane.side, lane.cars, loop.world.road.delay) == (15, "top", "endless", 0)
    assert loop.actor.q
    assert 15 in {car.lane for car in player.app.picture.entrants[0].scene.view.cars}


def test_clicks_that_come_faster_than_pictures_all_count(window):
    player = window()
    player.press("E")
    point = player.pixel(player.spot("Length of the road: more").center)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 5:
        player.post(kind, pos=point, button=1)
    player.wait()
    assert player.run.state.scenario.length == 25
    player.click("Undo")
    assert "24" in player.texts


def test_racers_that_differ_only_in_a_setting_can_be_told_apart(window):
    assert {"A  Scout", "B  Scout, curiosity 0"} <= set(window("maze", "scout", "scout:curiosity=0").texts)


def test_the_clicker_walks_the_whole_tour_and_captions_give_the_runs_figures(window):
    player = window()
    player.click("Tour")
    tour, captions, answers = player.app.tour, {}, []
    for _ in range(sum(len(chapter.beats) for chapter in tour.script.chapters)):
        captions[tour.chapter] = tour.page().caption
        assert captions[tour.chapter] in player.screen
        assert not set("{}–") & set(captions[tour.chapter])
        if tour.beat.reveal:
            player.wait(tour.beat.seconds)
            player.wait()
        if (guessed := tour.page().prediction) and guessed.answer:
            answers.append(guessed.answer.right)
        if (tour.chapter, tour.number) == (0, 3):
            crashes = sum(one.outcome == "crash" for one in player.run.episodes())
            assert f"After {crashes} crashes" in captions[0]
        player.press("Page Down")
    assert answers == [2, 1, 0, 2, 0, 0, 1, 2]
    assert (len(captions), tour.chapter, tour.number) == (8, 7, 2)
    player.press("Page Up", "Page Up", "Page Up")
    assert (tour.chapter, tour.number, player.run.state.moment) == (6, 0, (9, 0))
    assert all(any(beat.choices for beat in chapter.beats) for chapter in tour.script.chapters)


SCRIPT = """
[[chapter]]
title = "Mine"
world = "maze"
scenario = "simple"
[[chapter.beat]]
ask = "Ready?"
seconds = 1
[[chapter.beat]]
say = "{exits} exits"
until = 30
seconds = 1
tune = { robot = { epsilon = 0.2 } }
"""


def test_a_lecturers_own_tour_waits_loops_and_can_be_taken_over(window, tmp_path):
    (tmp_path / "tour.toml").write_text(SCRIPT)
    player = window()
    begin_tour(player.app, read_script(tmp_path / "tour.toml"))
    player.wait()
    tour = player.app.tour
    player.wait(10, 10)
    assert tour.number == 0
    player.press("L")
    player.wait(2, 10)
    assert (tour.number, player.run.state.episode) == (1, 30)
    assert player.run.state.entrants[0].loop.actor.epsilon == 0.2
    player.wait(2, 10)
    assert (tour.number, player.run.state.episode) == (0, 0)
    player.press("X")
    player.wait(10, 10)
    assert tour.number == 0
    assert "taken over" in player.screen


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{exits}", "{exit}", "no figure"),
        ("until", "untill", "until"),
        ("0.2", "2", "epsilon"),
        ("until = 30", 'switch = "maybe"', "true or false"),
        (SCRIPT, "chapter = []", r"\[\[chapter\]\]"),
        ("{exits}", "{b.exits}", "more agents"),
    ],
)
def test_a_slip_in_a_tour_shows_before_it_starts(tmp_path, old, new, message):
    (tmp_path / "tour.toml").write_text(SCRIPT.replace(old, new))
    with pytest.raises(InputError, match=message):
        read_script(tmp_path / "tour.toml")


def test_a_tour_copied_from_a_web_page_reads_as_a_clean_one(tmp_path):
    (tmp_path / "clean.toml").write_text(SCRIPT)
    copied = f"\ufeff```toml{SCRIPT}```".replace("\n", "\r\n").replace("= ", "=\N{NO-BREAK SPACE}")
    (tmp_path / "copied.toml").write_bytes(copied.encode())
    assert read_script(tmp_path / "copied.toml") == read_script(tmp_path / "clean.toml")
