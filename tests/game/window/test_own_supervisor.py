import pytest

SHIELD = """
class Silent:
    def review(self, view, proposed):
        return 1

class Talking:
    def review(self, view, proposed):
        return 1, "Never slow down.", [0.11, 0.22, 0.93]

class Braking:
    def act(self, view):
        return -1

    def show_values(self, view):
        return [7.5, 2, 1]
"""


@pytest.mark.parametrize(("kind", "reason"), [("Silent", "."), ("Talking", ": “Never slow down”.")])
def test_the_window_shows_what_a_users_classes_say(window, tmp_path, kind, reason):
    (file := tmp_path / "mine.py").write_text(SHIELD)
    player = window("crossing", f"{file}:Braking+{file}:{kind}", after=1)
    player.wait(3)
    assert f"but the supervisor vetoes that, so the car speeds up instead{reason}" in player.screen
    assert any("7.5" in text for text in player.texts)
    assert ({"11%", "22%", "93%"} <= set(player.texts)) == (kind == "Talking")


def test_the_race_dialog_and_the_menus_take_a_users_supervisor(window, tmp_path):
    (file := tmp_path / "mine.py").write_text(SHIELD)
    player = window("crossing", f"rlsr+{file}:Silent", "rls")
    player.click("Race")
    assert "Set up a race" in player.texts
    player = window("crossing", f"{file}:Braking+{file}:Silent")
    player.click("Driver: Braking")
    player.click("Random")
    assert player.app.picture.entrants[0].agent == f"random+{file}:Silent"
