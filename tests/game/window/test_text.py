"""Any text is drawn or stood in for, and none breaks the window."""

from pathlib import Path

import matplotlib
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.session.tours.script import read_script
from game.window.control.actions import begin_tour
from game.window.ui.canvas import Canvas
from sim.errors import InputError
from sprites.theme import DARK
from sprites.typesetting import STAND_IN, _spans, missing

ODD = [
    "",
    "\u200b",
    "\u200d",
    "\0",
    "\ud800",
    "\u0301",
    "\ufe0f",
    "\U0010ffff",
    "😀",
    "\n",
    "\u202e",
    "\u00ad",
]
GEORGIAN = "რობოტი"
FONT_WITH_GEORGIAN = Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "DejaVuSans.ttf"


def ink(text, size=20):
    """Its pixels, without the blank around them."""
    canvas = Canvas(pygame.Surface((500, 60), pygame.SRCALPHA), 1, DARK)
    canvas.text(text, (20, 30), size)
    drawn = canvas.surface.subsurface(canvas.surface.get_bounding_rect())
    return drawn.size, pygame.image.tobytes(drawn, "RGBA")


def start(window, tmp_path, text, top="", looping=False):
    beats = f'[[chapter.beat]]\nsay = "{text}"\nseconds = 1\n[[chapter.beat]]\nask = "Next?"'
    path = tmp_path / "tour.toml"
    path.write_text(f'{top}\n[[chapter]]\ntitle = "{text[:20]}"\nworld = "maze"\n{beats}', "utf-8")
    player = window()
    begin_tour(player.app, read_script(path), looping)
    player.wait()
    return player


def test_the_usual_maths_and_alphabets_each_have_a_glyph():
    text = "′″ₜₖᵢ₊₁ⁿᵀ∑∏∂∇∈∀∝∼≐≡⋅∗⟨⟩⇒↦ℝ𝔼𝟙𝒮𝒜𝜋πθșếґәאج"
    assert missing(text + " q̂ v̄") == []
    drawn = {ink(letter) for letter in text} - {ink(STAND_IN), ink(" ")}
    assert len(drawn) == len(text)


@pytest.mark.parametrize("character", ["迷", "\0", "\ud800", "😀", "\U00020000"], ids=ascii)
def test_a_missing_glyph_has_a_stand_in(character):
    assert ink(f"a{character}b") == ink(f"a{STAND_IN}b") != ink("ab")
    assert missing(f"a{character}b{character}") == [character]


def test_text_as_macos_and_web_pages_write_it_looks_the_same():
    assert ink("e\u0301\u200b⚠\ufe0f") == ink("é⚠")


def test_arabic_letters_join():
    assert ink("بب")[0][0] < 0.8 * ink("ب\u200cب")[0][0]


def test_hebrew_is_drawn_from_the_right():
    # The tall lamed comes first, and so stands to the right of the short yods.
    (width, _), pixels = ink("לייייי")
    top_row = pixels[3 : 4 * width : 4]
    assert not any(top_row[: width // 2]) and any(top_row)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("ab אב גד cd", "ab דג בא cd"),
        ("אב 12.5% גד?", "?דג 12.5% בא"),
        ("אב Q(s, a) גד", "דג Q(s, a) בא"),
        ("a אב 12", "a 12 בא"),
        ("אב (גד) \ud800", "□ (דג) בא"),
    ],
)
def test_mixed_directions_are_put_in_order(written, shown):
    spans = _spans(written, False, ())
    assert "".join(span.text[:: -1 if span.right_to_left else 1] for span in spans) == shown


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*ODD, *"a א1(ب)∈"]) | st.integers(0, 0x1FFFF).map(chr), max_size=8).map(
        "".join
    ),
    st.sampled_from([0, 9, 14]),
    st.booleans(),
)
def test_no_text_breaks_the_canvas(text, size, bold):
    canvas = Canvas(pygame.Surface((200, 60)), 1, DARK)
    assert canvas.text(text, (0, 0), size, bold=bold).w == pytest.approx(
        canvas.width(text, size, bold), abs=2
    )
    canvas.text(text, (0, 0), size, bold=bold, room=12)
    canvas.paragraph(text, pygame.FRect(0, 0, 20, 40), size)


def test_text_that_is_cut_short_ends_in_an_ellipsis():
    canvas = Canvas(pygame.Surface((200, 60)), 1, DARK)
    canvas.text("i" * 500, (0, 0))
    assert canvas.text("one two three four", (0, 0), room=60).w <= 61
    assert [text[-1] for text, _ in canvas.texts] == ["…", "…"]
    assert canvas.wrapped("word " * 400, 300)[-1].endswith("…")


def test_the_picker_lists_files_of_any_name(window, tmp_path, monkeypatch):
    names = ["\u200b", "\u0301", "迷路.toml", "😀", "מבוך.toml"]
    for name in names:
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    player = window()
    player.press("Ctrl+O")
    player.click("Working folder")
    assert set(names) <= set(player.texts)


@pytest.mark.parametrize("text", ["", r"\u200b", r"\u0301", "Gₜ and s′", "هل يجد المخرج"], ids=ascii)
def test_a_tour_whose_text_can_be_drawn_starts_at_once(window, tmp_path, text):
    player = start(window, tmp_path, text)
    player.wait(2, 4)
    assert player.app.tour.number == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [(GEORGIAN, "U+10E0, in chapter 1"), (r"\u0000", "font ="), ("word " * 150, "two beats")],
)
def test_a_tour_whose_text_will_not_show_says_so_and_waits(window, tmp_path, text, words):
    player = start(window, tmp_path, text)
    player.wait(2, 4)
    assert words in player.screen
    player.press("Page Down")
    assert words not in player.screen and player.app.tour.number == 0
    player.wait(2, 4)
    assert player.app.tour.number == 1


def test_an_unattended_tour_is_not_held_up_by_the_warning(window, tmp_path):
    player = start(window, tmp_path, GEORGIAN, looping=True)
    player.wait(4, 8)
    assert (player.app.tour.number, player.app.display.dialog) == (1, None)


@pytest.mark.parametrize("top", ['font = "mine.TTF"', 'font = ["mine.TTF"]'])
def test_a_tours_own_font_draws_its_captions(window, tmp_path, top):
    (tmp_path / "mine.TTF").write_bytes(FONT_WITH_GEORGIAN.read_bytes())
    player = start(window, tmp_path, GEORGIAN, top)
    ui = player.loop.ui
    assert player.app.display.dialog is None
    assert dict(ui.texts)[GEORGIAN].w < 0.8 * ui.width(STAND_IN * len(GEORGIAN), 19)


@pytest.mark.parametrize(
    ("font", "words"), [("gone.ttf", "gone.ttf"), ("text.otf", "not a font"), ("empty.ttf", "not a font")]
)
def test_a_font_that_cannot_be_read_is_refused(window, tmp_path, font, words):
    (tmp_path / "text.otf").write_text("no font")
    (tmp_path / "empty.ttf").touch()
    with pytest.raises(InputError, match=words):
        start(window, tmp_path, "Hello", f'font = "{font}"')
