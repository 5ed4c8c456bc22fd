"""A race's scoreboard, and the result of a player's match."""

from functools import partial

from pygame import FRect

from game.session import opening
from game.session.picture import EntrantPicture, Picture
from game.window.app import MATCH, App
from game.window.widgets import Ui
from game.window.words import EPISODE, LETTERS, OUTCOMES
from sim.crossing.world import REWARDS
from sim.scenarios import World

SCORING: dict[World, str] = {
    "crossing": "Score is the paper's reward: +100 for arriving, −100 for a crash, −2 for each step before.",
    "maze": "Score is 100 for each exit found, less 1 for every 5 cells walked.",
}


def score(world: World, entrant: EntrantPicture) -> int:
    episodes, steps = entrant.tally.episodes, sum(entrant.tally.steps.values())
    if world == "maze":
        return 100 * episodes.get("exit", 0) - steps // 5
    endings = sum(episodes.get(outcome, 0) * reward for outcome, reward in REWARDS.items() if outcome)
    return endings + REWARDS[None] * (steps - sum(episodes.values()))


def scoreboard(ui: Ui, app: App, rect: FRect) -> None:
    picture = app.playback.known
    episode = f"{EPISODE[picture.world][0]} {picture.moment[0] + 1:,}"
    match = app.player is not None and not app.view.result_shown
    room = ui.card(rect, "Scoreboard", f"{episode} of {MATCH[picture.world]}" if match else episode)
    _table(ui, picture, room, 12.5)


def _table(ui: Ui, picture: Picture, room: FRect, size: float) -> None:
    theme, world = ui.theme, picture.world
    columns: dict[str, list[str]] = {}
    for outcome, (_, many) in OUTCOMES[world].items():
        counts = [entrant.tally.episodes.get(outcome, 0) for entrant in picture.entrants]
        needed = any(counts) if outcome == "lost" else room.w > 460 if outcome in ("goal", "exit") else True
        if needed:
            columns[many] = [f"{count:,}" for count in counts]
    recent = [entrant.recent for entrant in picture.entrants]
    columns["recent steps" if room.w > 340 else "steps"] = [
        f"{rates.steps:.1f}" if rates and rates.steps is not None else "–" for rates in recent
    ]
    scores = [score(world, entrant) for entrant in picture.entrants]
    columns["score"] = [f"{one:,}".replace("-", "−") for one in scores]
    pitch, right = min((room.h - 18) / len(scores), size * 2.5), room.right
    for heading, cells in reversed(columns.items()):
        ui.text(heading, (right, room.y + 6), size - 1.5, theme.muted, "midright")
        for row, cell in enumerate(cells):
            leads = heading == "score" and scores[row] == max(scores) != min(scores)
            ui.text(
                cell,
                (right, room.y + 18 + pitch * (row + 0.5)),
                size,
                theme.warn if leads else None,
                "midright",
                leads,
            )
        right -= max(ui.width(heading, size - 1.5), *(ui.width(cell, size, True) for cell in cells)) + 11
    for row, entrant in enumerate(picture.entrants):
        y = room.y + 18 + pitch * (row + 0.5)
        ui.rule((room.x, y - pitch / 2), (room.right, y - pitch / 2), theme.line)
        ui.text(
            f"{LETTERS[row]}  {entrant.title}",
            (room.x, y),
            size,
            theme.entrants[row],
            bold=True,
            room=right - room.x + 8,
        )


def call_result(app: App) -> None:
    """Stop a player's match at its end, once."""
    if app.match_is_over and app.playback.finished:
        app.view.result_shown, app.overlay = True, partial(_result, app.picture)
        app.pause()


def _result(picture: Picture, ui: Ui, app: App) -> None:
    def play_on() -> None:
        app.overlay = None
        app.play()

    def again() -> None:
        app.ask(opening.restart, None, picture.seed + 1)
        play_on()

    scores = [score(picture.world, entrant) for entrant in picture.entrants]
    best = scores.index(max(scores))
    title = (
        "A draw"
        if scores.count(max(scores)) > 1
        else "You win"
        if best == app.player
        else f"{picture.entrants[best].title} wins"
    )
    room = ui.dialog(title, (600, 216 + 36 * len(scores)), play_on)
    _table(ui, picture, FRect(room.topleft, (room.w, 22 + 36 * len(scores))), 15)
    note = f"After {MATCH[picture.world]} {EPISODE[picture.world][1]}. {SCORING[picture.world]}"
    ui.paragraph(note, FRect(room.x, room.bottom - 96, room.w, 50), 13, ui.theme.muted)
    ui.button(FRect(room.x, room.bottom - 32, 130, 32), "New match", again, lit=ui.theme.accent)
    ui.button(FRect(room.x + 138, room.bottom - 32, 130, 32), "Keep playing", play_on)
