"""A tour's own fonts, and what it should be told about text or panels that will not show."""

from pathlib import Path

from pygame import Surface
from pygame.font import match_font

from game.session.tours.script import CURVES, FONT_SUFFIXES, Script
from game.window.panels.captions import CAPTION_SIZE, LEAST_CAPTION_ROOM
from game.window.panels.catalogue import check_panel
from game.window.ui.canvas import Canvas
from game.window.worlds import VIEWS
from sim.errors import InputError, within
from sim.files import read_bytes
from sim.words import counted
from sprites.theme import DARK
from sprites.typesetting import STAND_IN, Face, missing

MOST_FONT_BYTES = 200_000_000


def load_face(font: str) -> Face:
    """From a file, or by the name of an installed font."""
    path = font if font.lower().endswith(FONT_SUFFIXES) else match_font(font)
    if not path:
        raise InputError(
            f"No font called {font!r} is installed. Put a .ttf or .otf file beside the tour, and name that."
        )
    read_bytes(Path(path), MOST_FONT_BYTES)  # for its errors, which name the cause
    try:
        return Face(Path(path))
    except ValueError as error:
        raise InputError(f"{path} is {error}. Name a .ttf, .otf or .ttc file of outlines.") from None


def check_panels(script: Script) -> None:
    for chapter in script.chapters:
        # Any chapter may ask for the tree, and gets the curves where there is none.
        names = [chapter.panel] * (chapter.panel != "tree") + [beat.panel for beat in chapter.beats]
        with within(f"In the chapter {chapter.title!r}"):
            for name in names:
                if name not in (None, CURVES):
                    check_panel(str(name), chapter.world, VIEWS[chapter.world]())
            layers = VIEWS[chapter.world].layers
            if unknown := {layer for beat in chapter.beats for layer in beat.show} - {*layers}:
                choices = f"Choose from {', '.join(layers)}." if layers else "It has no layers."
                raise InputError(f"The {chapter.world} cannot show {min(unknown)!r}. {choices}")


def text_problems(script: Script, faces: tuple[Face, ...]) -> list[str]:
    """Each with its mend."""
    canvas, problems = Canvas(Surface((1, 1)), 1, DARK), []
    lacking = [
        (number, letter)
        for number, chapter in enumerate(script.chapters, start=1)
        for letter in missing(
            " ".join(
                [chapter.title, *(text for beat in chapter.beats for text in (beat.text, *beat.choices))]
            ),
            faces,
        )
    ]
    if lacking:
        (number, first), count = lacking[0], len({letter for _, letter in lacking})
        problems.append(
            f"No font has {counted(count, 'character')} of this tour, so {STAND_IN} stands in. The first is "
            f"{' '.join(f'U+{ord(one):04X}' for one in first[:4])}, in chapter {number}. Put a font that has "
            'them beside the tour\'s file, and name it on the first line: font = "NotoSansJP.ttf", or '
            'font = ["one.ttf", "another.otf"].'
        )
    with canvas.lettered(faces):
        too_long = [
            f"beat {beat_number} of chapter {number}"
            for number, chapter in enumerate(script.chapters, start=1)
            for beat_number, beat in enumerate(chapter.beats, start=1)
            if not canvas.fits(beat.text, LEAST_CAPTION_ROOM, CAPTION_SIZE)
        ]
    if too_long:
        problems.append(
            f"{counted(len(too_long), 'caption')} may be too long to show whole. The first is {too_long[0]}. "
            "Split it into two beats."
        )
    return problems
