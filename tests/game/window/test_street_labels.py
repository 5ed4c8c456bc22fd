"""What is written on the street is true of the cars as they are drawn, all through a step."""

import re

import pytest

from game.window.crossing import stage


@pytest.fixture
def drawn(monkeypatch):
    """Where the cars were put in each frame."""
    frames, draw_cars = [], stage.draw_cars

    def noting(ui, street, poses, *rest):
        frames.append(poses)
        draw_cars(ui, street, poses, *rest)

    monkeypatch.setattr(stage, "draw_cars", noting)
    return frames


def test_the_watched_car_and_the_collision_point_are_where_their_labels_say(window, drawn):
    player, seen = window("crossing", "quick", scenario="rush"), set()
    player.press("Space")
    for _ in range(260):
        player.wait(0.1, 1)
        if not (watched := re.search(r"watched: (?:(\d+) away|(\w+))", player.screen)):
            continue
        view, poses = stage.shown_step(player.app, 0)[0].experience.view, drawn[-1]
        lane = view.position + view.state.to_collision
        [distance] = [
            at for car, at in poses.cars if (car.lane, car.distance) == (lane, view.state.other_distance)
        ]
        point = re.search(r"collision point: (\d+) away|(on|past) the collision point", player.screen)
        for gap, label in ((distance, watched), (lane - poses.position, point)):
            seen.add(label[2])
            if label[2] in ("passed", "past"):
                assert gap <= -0.5
            else:
                assert gap == pytest.approx(int(label[1] or 0), abs=0.5)
    assert seen == {None, "crossing", "passed", "on", "past"}


def test_the_finish_counts_down_as_the_car_moves(window, drawn, tmp_path):
    (tmp_path / "long.toml").write_text('world = "crossing"\nlength = 200')
    player = window("crossing", "quick", scenario=str(tmp_path / "long.toml"))
    player.press("Space")
    for _ in range(30):
        player.wait(0.1, 1)
        left = int(re.search(r"finish in (\d+)", player.screen)[1])
        assert left == pytest.approx(200 - drawn[-1].position, abs=0.5)


def test_a_players_speed_is_that_of_the_move_on_screen(window, tmp_path):
    (tmp_path / "prompt.toml").write_text('world = "crossing"\ndelay = 0')
    player = window("crossing", "human", scenario=str(tmp_path / "prompt.toml"))
    player.app.playback.play()
    player.press("→")
    player.wait(1.5)
    assert stage.shown_step(player.app, 0)[0].experience.view.speed == 0
    assert "Speed now 1 " in player.screen
