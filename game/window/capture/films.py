"""GIF and MP4 writers. Each frame goes to the file as it comes, so memory does not grow with the length."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from sim.errors import InputError
from sim.files import replacing
from sim.spares import copy_of, scratch_folder, write_or_spare

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

    Pixels = NDArray[np.uint32]

AddFrame = Callable[[pygame.Surface, int], None]
"""Takes a picture, and for how many ticks of the film's rate it shows."""
GIF_RATE = 25
"""A GIF counts time in hundredths of a second, so its rate has to divide 100."""
MP4_RATE = 30
UNCHANGED = 255
"""The palette entry through which the frame before shows."""
EXACT_COLOURS = 64
BT_709 = 1
"""FFmpeg's number for it, as a matrix, as primaries and as a transfer curve."""


def film(path: Path, size: tuple[int, int]) -> tuple[AbstractContextManager[AddFrame], int]:
    """A writer for this file's kind, and its frames a second."""
    if path.suffix.lower() == ".mp4":
        return _delivered(path, partial(_mp4, size=size)), MP4_RATE
    return _delivered(path, _gif), GIF_RATE


def write_png(surface: pygame.Surface, path: Path) -> None:
    def write(path: Path) -> None:
        with replacing(path) as draft:
            _image(surface).save(draft, "PNG", compress_level=3)

    write_or_spare(path, write)


@contextmanager
def _delivered(path: Path, writer: Callable[[Path], AbstractContextManager[AddFrame]]) -> Iterator[AddFrame]:
    """A film cannot be made twice, so it is finished elsewhere before it is put in its place."""
    try:
        with scratch_folder() as scratch:
            with writer(scratch / "film") as add:
                yield add
            write_or_spare(path, copy_of(scratch / "film"))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"Cannot record {path}: {error.strerror or error}. Free some space for temporary files."
        ) from error


def _image(surface: pygame.Surface) -> "Image":
    from PIL import Image

    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


@contextmanager
def _gif(path: Path) -> Iterator[AddFrame]:
    import numpy as np
    from PIL import GifImagePlugin, Image

    with path.open("wb") as file:
        before: Pixels | None = None

        def add(surface: pygame.Surface, ticks: int) -> None:
            nonlocal before
            frame = np.frombuffer(pygame.image.tobytes(surface, "RGBX"), np.uint32).reshape(
                surface.height, -1
            )
            # Only what changed is stored, with a palette of its own.
            changed = np.full(frame.shape, True) if before is None else frame != before
            changed[0, 0] |= not changed.any()
            rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
            box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            entries = np.full(changed[box].shape, UNCHANGED, np.uint8)
            entries[changed[box]], palette = _indexed(frame[changed])
            indexed = Image.fromarray(entries)
            indexed.putpalette(palette.ljust(768, b"\0"))
            if before is None:
                info = {"loop": 0, "optimize": False}
                file.writelines(GifImagePlugin.getheader(indexed.copy(), info=info)[0])
            options = {
                "duration": min(ticks * 1000 // GIF_RATE, 655_000),
                "transparency": UNCHANGED,
                "disposal": 1,
                "include_color_table": True,
            }
            file.writelines(GifImagePlugin.getdata(indexed, (int(columns[0]), int(rows[0])), **options))
            before = frame

        yield add
        file.write(b";")


def _indexed(pixels: "Pixels") -> "tuple[NDArray[np.uint8], bytes]":
    """Each pixel's palette entry, and the palette.

    The commonest colours stay exact. The other entries are spread over the rest however few pixels have
    them, since a palette that goes by area gives a small car the colour of something else.
    """
    import numpy as np
    from PIL import Image

    colours, counts = np.unique(pixels, return_counts=True)
    rgb = colours.view(np.uint8).reshape(-1, 4)[:, :3]
    exact, rest = np.split(np.argsort(-counts, kind="stable"), [EXACT_COLOURS])
    entries, palette = np.empty(len(colours), np.uint8), rgb[exact].tobytes()
    entries[exact] = np.arange(len(exact))
    if len(rest):
        near = Image.fromarray(rgb[None, rest]).quantize(
            UNCHANGED - EXACT_COLOURS, Image.Quantize.MAXCOVERAGE
        )
        entries[rest] = EXACT_COLOURS + np.asarray(near)[0]
        palette += bytes(near.getpalette() or ())
    return entries[np.searchsorted(colours, pixels)], palette[: 3 * UNCHANGED]


@contextmanager
def _mp4(path: Path, size: tuple[int, int]) -> Iterator[AddFrame]:
    try:
        import av
    except ImportError:
        raise InputError(
            'MP4 needs PyAV. In your clone, use `uv run --extra mp4 main.py` or `pip install ".[mp4]"`. '
            "Or record a .gif."
        ) from None
    if size[0] % 2 or size[1] % 2:
        raise InputError(f"An MP4 needs an even width and height, not {size[0]}x{size[1]}.")
    with av.open(str(path), "w", format="mp4") as container:
        options = {"crf": "20", "preset": "veryfast"}
        stream = container.add_stream(
            "h264", MP4_RATE, options, width=size[0], height=size[1], pix_fmt="yuv420p"
        )
        # Players guess the colours of a film that does not say, and each guesses differently.
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = BT_709
        codec.color_range = av.video.reformatter.ColorRange.MPEG

        def add(surface: pygame.Surface, ticks: int) -> None:
            for _ in range(ticks):
                frame = av.VideoFrame.from_image(_image(surface))  # type: ignore[no-untyped-call, unused-ignore]
                frame = frame.reformat(format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG")
                container.mux(stream.encode(frame))

        yield add
        container.mux(stream.encode(None))
