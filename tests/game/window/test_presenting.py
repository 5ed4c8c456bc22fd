"""Predictions, the choice of a tour, fast-forward to a target, and names that explain themselves."""

import pytest

from game.session.tours import script
from game.session.tours.script import read_script, tour_file
from game.window import launch
from game.window.control.actions import begin_tour
from sim.errors import InputError

# With seed 0 the first try meets a dead end, and the second an exit.
SCRIPT = """
[[chapter]]
title = "A guess"
world = "maze"
scenario = "simple"
skip = 1
[[chapter.beat]]
ask = "How does the next try end?"
choices = ["At an exit", "At a dead end"]
decided_by = "dead_ends - then.dead_ends"
bounds = [1]
[[chapter.beat]]
say = "Wait for it."
[[chapter.beat]]
say = "There."
until = 2
seconds = 1
"""


def touring(window, tmp_path, text=SCRIPT):
    (tmp_path / "tour.toml").write_text(text)
    player = window("maze")
    begin_tour(player.app, read_script(tmp_path / "tour.toml"))
    player.wait()
    return player


@pytest.mark.parametrize(
    ("skip", "key", "words"),
    [(1, "1", "You were right"), (1, "2", "Not this time"), (0, "2", "You were right")],
)
def test_the_run_decides_who_was_right(window, tmp_path, skip, key, words):
    player = touring(window, tmp_path, SCRIPT.replace("skip = 1", f"skip = {skip}"))
    assert "Tries that find an exit" not in player.texts
    player.press(key, "9", "Page Down", "1", "2")
    assert "You said: At a" in player.screen
    player.press("Page Down")
    assert words not in player.texts
    player.wait(2, 8)
    assert words in player.texts


def test_a_guess_is_clicked_and_outlives_going_back_a_beat(window, tmp_path):
    player = touring(window, tmp_path)
    player.click("At a dead end", "Next", "Next", "Back")
    assert "You said: At a dead end" in player.texts


def test_a_question_hides_the_veto_that_is_coming(window, tmp_path):
    text = SCRIPT.replace('"maze"\nscenario = "simple"\nskip = 1', '"crossing"\nskip = 4\npanel = "tree"')
    player = touring(window, tmp_path, text.replace("bounds", 'replay = "veto"\nbounds'))
    assert player.app.picture.entrants[0].scene.upcoming is None
    assert "supervisor has learned" not in player.screen
    player.press("Page Down")
    player.wait()
    assert player.app.picture.entrants[0].scene.upcoming


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[1]", "[1, 2]", "1 rising number"),
        ("[1]", "[nan]", "1 rising number"),
        ("then.dead_ends", "then.luck", "no figure {luck}"),
        ("then.dead_ends", "b.exits", "more agents"),
        (" - ", " * ", "needs ask"),
        ("bounds", "reveal = true\nbounds", "a later beat"),
        ("seconds = 1", "reveal = true\n[[chapter.beat]]\nreveal = true", "no prediction"),
    ],
)
def test_a_slip_in_a_prediction_shows_before_the_tour(tmp_path, old, new, message):
    (tmp_path / "tour.toml").write_text(SCRIPT.replace(old, new))
    with pytest.raises(InputError, match=message):
        read_script(tmp_path / "tour.toml")


def test_another_built_in_tour_is_chosen_by_name_or_from_the_tab(window, tmp_path, monkeypatch):
    player = touring(window, tmp_path)
    (tmp_path / "second.toml").write_text('title = "Second"' + SCRIPT.replace("How does", "Where does"))
    monkeypatch.setattr(script, "TOURS", tmp_path)
    assert tour_file("Second") == tmp_path / "second.toml"
    with pytest.raises(InputError, match="choose from papers, second"):
        tour_file("third")
    player.click("Tour", "Second")
    player.wait()
    assert "Where does the next try end?" in player.texts


def test_a_bad_font_is_refused_before_any_window(window, tmp_path, monkeypatch):
    (tmp_path / "tour.toml").write_text('font = "gone.ttf"' + SCRIPT)
    link = window("maze").app.client.link
    link.wait_for_first = lambda: None
    monkeypatch.setattr(launch, "open_window", lambda: pytest.fail("a window opened"))
    monkeypatch.setattr("pygame.display.quit", lambda: None)
    with pytest.raises(InputError, match=r"gone\.ttf"):
        launch.launch(link, False, False, launch.Opening(read_script(tmp_path / "tour.toml")))


def test_fast_forward_gathers_speed(window):
    player = window("maze", scenario="simple")
    player.press("F")
    player.wait(1, 20)
    assert 10 < player.run.state.episode < 25
    player.wait(2, 20)
    assert player.run.state.episode > 80 and player.app.client.hurrying


@pytest.mark.parametrize("typed", [True, False])
def test_fast_forward_stops_at_its_target(window, typed):
    player = window("maze", scenario="simple", after=5)
    player.press("Shift+F", "4", "Return")  # already past
    player.press("7", "Backspace", "2", "Return") if typed else player.click("30")
    assert "fast-forward to" in player.screen
    player.wait(8, 24)
    assert (player.run.state.moment, player.app.playback.paused) == ((42 if typed else 30, 0), True)


def test_names_and_dials_explain_themselves(window):
    player = window("crossing", "rls")
    player.point_at(player.spot("Driver: RLSR").center)
    assert "Wary driver (RLSR). The paper" in player.screen
    player.press("A")
    player.click("Supervisor: Tree")
    assert {"Strictness", "rigor r", "0.5"} <= set(player.texts)
    player.point_at(player.spot("About Rigor").center)
    assert "tree:rigor=paper" in player.screen
