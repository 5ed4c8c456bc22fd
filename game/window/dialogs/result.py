"""The result of a player's match."""

from pygame import FRect

from game.session.calls import opening
from game.session.showing.picture import Picture
from game.window.frame import Frame
from game.window.panels.scoreboard import score_table, scores_of, scoring
from game.window.ui.widgets import Ui


def result_dialog(picture: Picture, ui: Ui, frame: Frame) -> None:
    def play_on() -> None:
        frame.do.close()
        frame.do.play()

    def again() -> None:
        frame.do.ask(opening.restart, None, picture.seed + 1)
        play_on()

    scores = scores_of(picture, frame.terms)
    best = scores.index(max(scores))
    title = (
        "A draw"
        if scores.count(max(scores)) > 1
        else "You win"
        if best == frame.player
        else f"{picture.entrants[best].title} wins"
    )
    room = ui.dialog(title, (600, 216 + 36 * len(scores)), play_on)
    score_table(ui, picture, frame.terms, FRect(room.topleft, (room.w, 22 + 36 * len(scores))), 15)
    note = f"After {frame.terms.match} {picture.episode_noun.many}. {scoring(picture, frame.terms)}"
    ui.paragraph(note, FRect(room.x, room.bottom - 96, room.w, 50), 13, ui.theme.muted)
    ui.button(FRect(room.x, room.bottom - 32, 130, 32), "New match", again, lit=ui.theme.accent)
    ui.button(FRect(room.x + 138, room.bottom - 32, 130, 32), "Keep playing", play_on)
