"""Trackpads, input methods, and films as other programs show them."""

import numpy as np
import pygame
import pytest
from PIL import Image

from game.window import offscreen
from game.window.capture.films import film
from learners.training.run import Run


def test_a_trackpad_scrolls_as_far_as_its_fractions_add_up_to(window, monkeypatch):
    player, turned = window(), []
    monkeypatch.setattr(player.app.pointer, "turn_wheel", turned.append)
    player.post(pygame.MOUSEWHEEL, y=1, precise_y=0.1)  # the tenth of ten, and the only one that arrives
    player.wait()
    assert turned == [1]


def test_text_input_is_off(window, monkeypatch):
    stopped = []
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: stopped.append(True))
    window()
    assert stopped


@pytest.mark.parametrize("light", [False, True])
def test_a_gif_keeps_the_colour_of_every_pixel(tmp_path, light):
    def recorded(name, seconds):
        shot = offscreen.Shot((960, 540), seconds=seconds, light=light)
        offscreen.record(Run.start("crossing", "qrl"), tmp_path / name, shot)
        with Image.open(tmp_path / name) as picture:
            return np.asarray(picture.convert("RGB"))

    frames = [recorded("still.png", seconds) for seconds in (0, 1.5, 1.5)]
    with film(tmp_path / "film.gif", (960, 540))[0] as add:
        for frame in frames:
            add(pygame.image.frombytes(frame.tobytes(), (960, 540), "RGB"), 1)
    with Image.open(tmp_path / "film.gif") as gif:
        for number, frame in enumerate(frames):
            gif.seek(number)
            error = abs(np.asarray(gif.convert("RGB"), int) - frame).max(axis=2)
            assert error.max() <= 24 and (error == 0).mean() > 0.9


def test_an_mp4_is_bt_709_and_says_so(tmp_path):
    av = pytest.importorskip("av")
    red = pygame.Surface((64, 64))
    red.fill((255, 0, 0))
    with film(tmp_path / "red.mp4", red.size)[0] as add:
        add(red, 2)
    with av.open(str(tmp_path / "red.mp4")) as container:
        codec = container.streams.video[0].codec_context
        assert (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range) == (1, 1, 1, 1)
        luma = next(container.decode(video=0)).to_ndarray()[0, 0]
    assert luma == pytest.approx(16 + 219 * 0.2126, abs=2)  # BT.601 would give 81
