"""Any text as a line of glyphs: each character in the first face that has it, or else as a stand-in."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unicodedata import bidirectional, category, normalize

import pygame
import pygame.freetype

from sprites.theme import Colour

STAND_IN = "□"
FALLBACKS = ("NotoSansMath.ttf", "DejaVuSans.ttf")
JOINERS = "\u200c\u200d"
"""They show nothing, but change the shapes of the letters beside them."""


class Face:
    """A font file. It raises ValueError for one that cannot be drawn at every size."""

    def __init__(self, path: Path) -> None:
        pygame.font.init()
        pygame.freetype.init()
        try:
            # SDL_ttf, which draws, does not say which characters a font lacks.
            self._glyphs = pygame.freetype.Font(path, 12)
        except (OSError, ValueError, pygame.error) as error:
            raise ValueError("not a font") from error
        if not self._glyphs.scalable:
            raise ValueError("a font of bitmaps")
        self.data = path.read_bytes()

    def has(self, characters: str) -> bool:
        return None not in self._glyphs.get_metrics(characters)


class Style(NamedTuple):
    size: int
    """In pixels."""
    bold: bool = False
    faces: tuple[Face, ...] = ()
    """Tried before our own."""


class Span(NamedTuple):
    """Text that is shaped in one piece."""

    text: str
    face: Face
    script: str = "Zzzz"
    """Its ISO 15924 code, which tells the shaper how letters join and reorder."""
    right_to_left: bool = False

    def font(self, size: int) -> pygame.font.Font:
        return _font(self.face, size, self.script, self.right_to_left)


def rendered(text: str, style: Style, colour: Colour) -> pygame.Surface:
    """A line of Inter is in its middle, whatever the faces, so that all text shares a baseline."""
    line, spans = Span("", _inter(style.bold)).font(style.size), _spans(text, style.bold, style.faces)
    # SDL_ttf refuses to draw what has no width.
    fonts = [(span.text, span.font(style.size)) for span in spans]
    images = [(font, font.render(part, True, colour)) for part, font in fonts if font.size(part)[0]]
    if len(images) == 1 and images[0][0] is line:
        return images[0][1]
    height, inks = line.size("x")[1], []
    for font, image in images:
        inks.append(image.get_bounding_rect().move(0, line.get_ascent() - font.get_ascent()))
    margin = max([0, *(max(-ink.top, ink.bottom - height) for ink in inks)])
    surface = pygame.Surface((sum(image.width for _, image in images), height + 2 * margin), pygame.SRCALPHA)
    left = 0
    for font, image in images:
        surface.blit(image, (left, margin + line.get_ascent() - font.get_ascent()))
        left += image.width
    return surface


def width(text: str, style: Style) -> int:
    spans = _spans(text, style.bold, style.faces)
    return sum([span.font(style.size).size(span.text)[0] for span in spans])


def missing(text: str, faces: tuple[Face, ...] = ()) -> list[str]:
    """The characters that would be drawn as stand-ins, each once."""
    return list(dict.fromkeys(letter for letter in _letters(text) if not _face_for(letter, False, faces)))


def right_to_left(text: str) -> bool:
    """Whether its first letter runs that way."""
    return next((kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL")), "L") != "L"


@lru_cache(maxsize=1024)
def _spans(text: str, bold: bool, faces: tuple[Face, ...]) -> list[Span]:
    """From left to right."""
    inter = _inter(bold)
    if text.isascii() and text.isprintable() and not faces:
        return [Span(text, inter)]
    pieces = []
    for letter in _letters(_reordered("".join(_letters(text)))):
        face = _face_for(letter, bold, faces)
        script = "Zzzz" if face in (inter, None) else _script(letter[0])
        shown = _visible(letter, JOINERS) if face else STAND_IN
        pieces.append(((face or inter, script, right_to_left(shown)), shown))
    # The shaper joins letters in the order of reading, so each word from the right is turned back.
    return [
        Span(_reordered("".join(letter for _, letter in alike)), *shaping)
        for shaping, alike in groupby(pieces, key=lambda piece: piece[0])
    ]


def _reordered(text: str) -> str:
    """As it is shown from left to right, which SDL_ttf leaves to us."""
    if not any(map(right_to_left, text)):
        return text
    from bidi import get_display  # type: ignore[import-untyped]

    return str(get_display(re.sub("[\ud800-\udfff]", STAND_IN, text)))  # it refuses half a surrogate pair


def _letters(text: str) -> list[str]:
    """Each character with the accents and joiners that follow it, which must share its face."""
    letters: list[str] = []
    for character in normalize("NFC", text):
        if letters and (category(character)[0] == "M" or character in JOINERS):
            letters[-1] += character
        else:
            letters.append(" " if character.isspace() and not character.isprintable() else character)
    return letters


def _visible(letter: str, kept: str = "") -> str:
    """Without what is meant to show nothing: zero-width spaces, direction marks and variation selectors."""
    return "".join(
        one
        for one in letter
        if one in kept
        or not (category(one) == "Cf" or "\ufe00" <= one <= "\ufe0f" or "\U000e0100" <= one <= "\U000e01ef")
    )


@lru_cache(maxsize=4096)
def _face_for(letter: str, bold: bool, faces: tuple[Face, ...]) -> Face | None:
    if category(letter[0]) in ("Cc", "Cs"):
        return None  # no character at all; a NUL or half a surrogate pair would be an error in pygame
    shown = _visible(letter)
    return next((face for face in _in_order(bold, faces) if face.has(shown)), None)


def _in_order(bold: bool, faces: tuple[Face, ...]) -> Iterator[Face]:
    """A fallback is read only when it is needed."""
    yield from faces
    yield _inter(bold)
    yield from map(_bundled, FALLBACKS)


def _script(character: str) -> str:
    from fontTools.unicodedata import script  # type: ignore[import-untyped]

    return str(script(character))


@lru_cache(maxsize=128)
def _font(face: Face, size: int, script: str, right_to_left: bool) -> pygame.font.Font:
    font = pygame.font.Font(BytesIO(face.data), max(size, 1))
    font.set_script(script)
    font.set_direction(pygame.DIRECTION_RTL if right_to_left else pygame.DIRECTION_LTR)
    return font


def _inter(bold: bool) -> Face:
    return _bundled("Inter-Bold.otf" if bold else "Inter-Medium.otf")


@cache
def _bundled(name: str) -> Face:
    """Our own, so that ε, λ and → show on a machine with no fonts."""
    return Face(Path(__file__).with_name("fonts") / name)
