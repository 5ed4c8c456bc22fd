"""Tables from pictures: a pixel or an even block of them is a cell, and its colour's name is its symbol."""

import warnings
from io import BytesIO
from typing import Any

import numpy as np
from msgspec import structs
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from sim.errors import InputError
from sim.maps.table import MAX_SIDE, SymbolTable

KINDS = ("PNG", "GIF", "BMP", "JPEG", "PPM", "TIFF", "WEBP")
MOST_PIXELS = 25_000_000
COLOURS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white", "grey")
"""The first eight by their bits: 1 for red, 2 for green and 4 for blue."""
BLACK, WHITE, GREY = 0, 7, 8
Pixels = NDArray[Any]


def read_picture(data: bytes) -> SymbolTable | None:
    image = _opened(data)
    if image is None:
        return None
    colours, middling = _colours(np.asarray(image))
    inside = _without_margin(colours)
    colours, middling = colours[inside], middling[inside]
    centres = _centres(_edges(colours), _edges(colours.T))
    if len(centres[0]) == len(colours):
        centres = _centres_under_marks(colours) or centres
    if max(map(len, centres)) > MAX_SIDE:
        raise InputError(
            f"The picture comes to {len(centres[1])}×{len(centres[0])} cells, "
            f"and the limit is {MAX_SIDE} a side. Draw each cell as one pixel, or as an even block of them."
        )
    cells = np.where(middling, GREY, colours)[np.ix_(*centres)]
    for colour in {*np.flatnonzero(np.bincount(colours.ravel())).tolist()} - {BLACK, WHITE, *cells.flat}:
        # A dot that misses its cell's middle is still there.
        spot = (np.median(pixels) for pixels in np.nonzero(colours == colour))
        cells[tuple(np.abs(along - at).argmin() for along, at in zip(centres, spot, strict=True))] = colour
    table = SymbolTable.of("picture", np.array(COLOURS, object)[cells].tolist())
    changes = (cells[1:] != cells[:-1]).mean() if len(cells) > 1 else 1
    if cells.shape == colours.shape and min(cells.shape) > 64 and changes < 0.1:
        return structs.replace(table, doubt="It is not drawn on an even grid, so each pixel would be a cell.")
    return table


def _opened(data: bytes) -> Image.Image | None:
    """In RGB, the right way up, and on white where it is transparent."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=KINDS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = _in_bytes(ImageOps.exif_transpose(image)).convert("RGBA")
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        raise InputError(f"The picture is over the limit of {MOST_PIXELS:,} pixels. Scale it down.") from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError) as error:  # Pillow raises all of these
        raise InputError(f"The picture is damaged: {error}. Save it again, as PNG.") from None
    page = Image.new("RGB", upright.size, "white")
    page.paste(upright, mask=upright)
    return page


def _in_bytes(image: Image.Image) -> Image.Image:
    """Pillow would clip a grey of over eight bits to white."""
    if not image.mode.startswith(("I", "F")):
        return image
    greys = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
    return Image.fromarray((greys / (greys.max() or 1) * 255).astype(np.uint8))


def _colours(rgb: Pixels) -> tuple[Pixels, Pixels]:
    """Each pixel's colour, and whether it is a grey that is neither the picture's darkest nor its palest."""
    red, green, blue = np.moveaxis(rgb, 2, 0)
    low, high = np.minimum(np.minimum(red, green), blue), np.maximum(np.maximum(red, green), blue)
    middle, vivid = low + (high - low) // 2, high - low > 96
    darkest, palest = int(middle.min()), int(middle.max())
    third = (palest - darkest) // 3
    hue = sum((channel > middle).view(np.uint8) << bit for bit, channel in enumerate((red, green, blue)))
    pale = middle > ((darkest + palest) // 2 if third else 127)
    middling = ~vivid & (middle > darkest + third) & (middle < palest - third)
    return np.where(vivid, hue, pale.view(np.uint8) * WHITE), middling


def _without_margin(colours: Pixels) -> tuple[slice, slice]:
    """White around an outer wall with few openings is the page. Around anything else, it may be floor."""
    rows, columns = (np.flatnonzero((colours != WHITE).any(axis)) for axis in (1, 0))
    if rows.size:
        inside = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
        part = colours[inside] == WHITE
        rim = np.concatenate([part[0], part[:, -1], part[-1, ::-1], part[::-1, 0]])
        if (
            (rim & ~np.roll(rim, 1)).sum() <= 2
            and rim.mean() < 0.25
            and min(len(_edges(part)), len(_edges(part.T))) > 3
        ):
            return inside
    return slice(None), slice(None)


def _edges(colours: Pixels) -> Pixels:
    """The rows of pixels that differ from the one above, with the picture's own two edges."""
    return np.flatnonzero(np.concatenate([[True], (colours[1:] != colours[:-1]).any(1), [True]]))


def _centres(*edges: Pixels) -> list[Pixels]:
    return _thin_wall_centres(*edges) or _block_centres(*edges)


def _centres_under_marks(colours: Pixels) -> list[Pixels] | None:
    """Dots and lines drawn on a maze keep to no grid, so go by where its two main colours meet."""
    main = np.isin(colours, np.argsort(np.bincount(colours.ravel()))[-2:])
    edges = []
    for pixels, counts in (colours, main), (colours.T, main.T):
        differ = ((pixels[1:] != pixels[:-1]) & counts[1:] & counts[:-1]).any(1)
        edges.append(np.flatnonzero(np.concatenate([[True], differ, [True]])))
    centres = _centres(*edges)
    return centres if 3 * len(centres[0]) <= len(colours) else None


def _thin_wall_centres(*edges: Pixels) -> list[Pixels] | None:
    """Where narrow and wide bands take turns, as generators draw walls and corridors, each is a cell."""
    for bands in map(np.diff, edges):
        walls, corridors = bands[::2], bands[1::2]
        if (
            len(bands) < 5
            or len(bands) % 2 == 0
            or np.ptp(corridors) > 1
            or 2 * walls.max() >= corridors.min()
        ):
            return None
    return [(ends[:-1] + ends[1:]) // 2 for ends in edges]


def _block_centres(*edges: Pixels) -> list[Pixels]:
    """The middle pixels of the largest blocks that fit. The outermost bands may include a margin."""
    bands = np.concatenate([np.diff(ends)[1:-1] for ends in edges])
    if bands.size < 6:  # too few to go by alone
        bands = np.concatenate([np.diff(ends) for ends in edges])
    block = float(np.gcd.reduce(bands))
    if block == 1 and bands.min() > 3:  # perhaps scaled by a fraction
        guess = bands[bands <= bands.min() + 1].mean()
        cells = np.round(bands / guess)
        guess = bands.sum() / cells.sum()
        block = guess if np.abs(bands - cells * guess).max() <= 1 else 1
    middles = []
    for ends in edges:
        cells = np.maximum(np.round(np.diff(ends) / block), 1).astype(int)
        band = np.repeat(np.arange(len(cells)), cells)
        place = np.arange(len(band)) - (np.cumsum(cells) - cells)[band] + 0.5
        middles.append((ends[band] + place * np.diff(ends)[band] / cells[band]).astype(int))
    return middles
