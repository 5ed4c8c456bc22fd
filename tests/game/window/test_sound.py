"""What is heard, and when."""

import os
import subprocess
import sys
from time import time
from typing import get_args

import numpy as np
import pytest

from game.window.sound import tones
from game.window.sound.cues import Sound


def listening(player):
    heard = []
    player.app.sounds.speaker = heard.append
    return heard


def test_an_ending_sounds_once_as_the_move_ends(window):
    player = window("maze", scenario="simple")
    heard, ends = listening(player), 0
    while ends < 2:
        player.press("→")
        assert len(heard) == ends
        player.wait(4)
        ends = player.run.state.episode
    assert heard == ["crash", "arrival"]


def test_a_veto_sounds_as_its_step_begins_even_after_a_rewind(window):
    player = window("crossing", "quick+foresight", after=8)
    heard = listening(player)
    while not ((step := player.app.picture.entrants[0].scene.upcoming) and step.vetoed):
        player.press("Shift+N")
    assert heard == []
    player.press("→")
    assert heard == ["veto"]


@pytest.mark.parametrize(("key", "audible"), [("Space", True), ("F", False), ("M", False)])
def test_it_is_quiet_in_fast_forward_and_when_muted(window, key, audible):
    player = window("maze", scenario="simple")
    heard = listening(player)
    player.press(key)
    player.app.playback.play()
    player.wait(6, 12)
    assert player.run.state.episode and bool(heard) == audible
    player.app.sounds.play("star")
    assert ("star" in heard) == (key != "M")


def test_each_sound_is_short_soft_and_free_of_clicks():
    waves = tones.waves()
    assert set(waves) == set(get_args(Sound))
    for wave in waves.values():
        assert len(wave) < tones.RATE and 0.1 < np.abs(wave).max() < 0.5
        assert wave[0] == wave[-1] == 0


def test_the_player_takes_every_sound_and_ends_with_its_input():
    lines = "".join(f"{name} {time() + 60}\n" for name in get_args(Sound))
    environment = os.environ | {"SDL_AUDIODRIVER": "dummy"}
    done = subprocess.run(
        [sys.executable, tones.__file__], input=lines, text=True, env=environment, check=False
    )
    assert done.returncode == 0
