"""GIF and MP4 writers. Each frame goes to the file as it comes, so memory does not grow with the length."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from sim.errors import InputError
from sim.files import replacing

if TYPE_CHECKING:
    from PIL.Image import Image

AddFrame = Callable[[pygame.Surface, int], None]
"""Takes a picture, and for how many ticks of the film's rate it shows."""
GIF_RATE = 25
"""A GIF counts time in hundredths of a second, so its rate has to divide 100."""
MP4_RATE = 30
UNCHANGED = 255
"""The palette entry through which the frame before shows."""


def film(path: Path, size: tuple[int, int]) -> tuple[AbstractContextManager[AddFrame], int]:
    """A writer for this file's kind, and its frames a second."""
    return (_mp4(path, size), MP4_RATE) if path.suffix.lower() == ".mp4" else (_gif(path), GIF_RATE)


def write_png(surface: pygame.Surface, path: Path) -> None:
    with replacing(path) as draft:
        _image(surface).save(draft, "PNG", compress_level=3)


def _image(surface: pygame.Surface) -> "Image":
    from PIL import Image

    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


@contextmanager
def _gif(path: Path) -> Iterator[AddFrame]:
    from PIL import GifImagePlugin, Image, ImageChops

    with replacing(path) as draft, draft.open("wb") as file:
        before: Image.Image | None = None

        def add(surface: pygame.Surface, ticks: int) -> None:
            nonlocal before
            frame = _image(surface)
            # Only what changed is stored, with a palette of its own.
            change = ImageChops.difference(frame, before) if before else None
            box = (change.getbbox() or (0, 0, 1, 1)) if change else (0, 0, *frame.size)
            part = frame.crop(box)
            method = Image.Quantize.FASTOCTREE if change else Image.Quantize.MEDIANCUT
            indexed = part.quantize(UNCHANGED, method, dither=Image.Dither.NONE)
            indexed.putpalette(bytes(indexed.getpalette() or ()).ljust(768, b"\0"))
            if change:
                same = change.crop(box).point(lambda level: 255 * bool(level)).convert("L")
                indexed.paste(UNCHANGED, mask=same.point(lambda level: 255 * (not level)))
            else:
                file.writelines(
                    GifImagePlugin.getheader(indexed.copy(), info={"loop": 0, "optimize": False})[0]
                )
            duration = min(ticks * 1000 // GIF_RATE, 655_000)
            options = {
                "duration": duration,
                "transparency": UNCHANGED,
                "disposal": 1,
                "include_color_table": True,
            }
            file.writelines(GifImagePlugin.getdata(indexed, box[:2], **options))
            before = frame

        yield add
        file.write(b";")


@contextmanager
def _mp4(path: Path, size: tuple[int, int]) -> Iterator[AddFrame]:
    try:
        import av
    except ImportError:
        raise InputError(
            'MP4 needs PyAV. In your clone, run: pip install ".[mp4]". Or record a .gif.'
        ) from None
    if size[0] % 2 or size[1] % 2:
        raise InputError(f"An MP4 needs an even width and height, not {size[0]}x{size[1]}.")
    with replacing(path) as draft, av.open(str(draft), "w", format="mp4") as container:
        options = {"crf": "20", "preset": "veryfast"}
        stream = container.add_stream(
            "h264", MP4_RATE, options, width=size[0], height=size[1], pix_fmt="yuv420p"
        )

        def add(surface: pygame.Surface, ticks: int) -> None:
            for _ in range(ticks):
                container.mux(stream.encode(av.VideoFrame.from_image(_image(surface))))  # type: ignore[no-untyped-call]

        yield add
        container.mux(stream.encode(None))
