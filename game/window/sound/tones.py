"""The sounds themselves. As a program, it plays each that is named on its input, until that closes."""

import sys
from time import time

import numpy as np
from numpy.typing import NDArray

RATE = 44100
LATEST = 0.2
"""Seconds after which a sound would no longer fit the picture."""
Wave = NDArray[np.float64]


def _note(hertz: float, seconds: float, after: float = 0, glide: float = 1) -> Wave:
    """Struck softly and dying away, like a marimba's bar. Its pitch ends at `glide` times its start."""
    share = np.linspace(0, 1, round(seconds * RATE))
    phase = 2 * np.pi * np.cumsum(hertz * glide**share) / RATE
    timbre = np.sin(phase) + 0.25 * np.sin(2 * phase) + 0.1 * np.sin(4 * phase) * np.exp(-12 * share)
    return np.pad(timbre * _envelope(seconds), (round(after * RATE), 0))


def _envelope(seconds: float) -> Wave:
    """From silence to silence, so that neither end clicks."""
    share = np.linspace(0, 1, round(seconds * RATE))
    return np.asarray(np.minimum(share * seconds / 0.005, 1) * np.exp(-4 * share) * (1 - share))


def _rumble(seconds: float) -> Wave:
    noise = np.random.default_rng(0).normal(size=round(seconds * RATE))
    return np.asarray(np.convolve(noise, np.hanning(40) / 7, "same") * _envelope(seconds))


def _mixed(peak: float, *waves: Wave) -> Wave:
    total = np.zeros(max(map(len, waves)))
    for wave in waves:
        total[: len(wave)] += wave
    return np.asarray(total * peak / np.abs(total).max())


def waves() -> dict[str, Wave]:
    """The notes are of one major chord, so that sounds which meet agree. The commonest are the softest."""
    return {
        "crash": _mixed(0.4, _note(196, 0.35, glide=0.3), _rumble(0.3)),
        "veto": _mixed(0.13, _note(392, 0.09), _note(330, 0.13, 0.06)),
        "arrival": _mixed(0.22, _note(523, 0.25), _note(784, 0.4, 0.09)),
        "reward": _mixed(0.12, _note(1047, 0.14)),
        "star": _mixed(
            0.3, *(_note(hertz, 0.5, 0.07 * n) for n, hertz in enumerate((784, 1047, 1319, 1568)))
        ),
    }


def main() -> None:
    from pygame import mixer

    mixer.init(RATE, -16, 1, allowedchanges=0)
    sounds = {
        name: mixer.Sound(buffer=(wave * 32767).astype(np.int16).data) for name, wave in waves().items()
    }
    for line in sys.stdin:
        name, asked_at = line.split()
        if time() - float(asked_at) < LATEST:
            sounds[name].play()


if __name__ == "__main__":
    main()
