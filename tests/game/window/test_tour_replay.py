from game.session.tours.script import read_script
from game.window.control.actions import begin_tour

SCRIPT = """
[[chapter]]
title = "A crash"
world = "crossing"
agents = ["qrl"]
skip = 10
[[chapter.beat]]
say = "Here is a crash."
replay = "crash"
speed = 4
seconds = 60
[[chapter.beat]]
say = "And on."
speed = 4
"""


def test_a_replayed_crash_stays_on_screen_for_as_long_as_its_caption(window, tmp_path):
    (tmp_path / "tour.toml").write_text(SCRIPT)
    player = window()
    begin_tour(player.app, read_script(tmp_path / "tour.toml"))
    player.wait()
    episode = player.run.state.episode
    player.wait(10, 60)
    assert {"Crash", "Here is a crash."} <= set(player.texts)
    assert player.run.state.moment == (episode + 1, 0)
    player.press("Page Down")
    player.wait(1, 10)
    assert player.run.state.moment > (episode + 1, 0)
