"""What the shared keys and buttons do."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.session.calls import interventions, opening, rewind
from game.session.session import Session
from game.session.showing.picture import CHALLENGES, TOUR, Question, TabName
from game.session.tours.script import Script, built_in_tours, read_script
from game.window.control.app import App
from game.window.control.tour import Tour
from game.window.dialogs.tour_warning import TourWarning
from game.window.panels.catalogue import panels_of
from game.window.state import preferences
from game.window.state.playback import SPEEDS
from game.window.worlds import VIEWS
from learners.commands import TakeOver
from sim.errors import InputError
from sim.file_kinds import kind_of

if TYPE_CHECKING:
    from game.challenges.level import Challenge
    from game.window.control.challenges import Challenges


LONG_CHART = 1000
"""Episodes. On a longer chart, the effect of a change would be too small to see."""


def toggle_pause(app: App) -> None:
    if app.client.hurrying:
        app.pause()
    else:
        app.playback.toggle_pause()
    if app.playback.paused:
        app.client.interrupt()


def step(app: App) -> None:
    caught_mid_move = app.playback.frozen and app.playback.moving
    ending = any(one.moved and one.record and one.record.outcome for one in app.picture.entrants)
    # However fast the key is pressed, an ending is seen.
    unseen_ending = ending and app.playback.ending < 0.3 and not app.playback.finished
    app.pause()
    if not (caught_mid_move or unseen_ending):
        app.client.ask(Session.advance)


def go_to_episode(app: App, episode: int) -> None:
    app.pause()
    app.client.interrupt()
    app.client.ask(rewind.seek, (episode, 0))


def jump(app: App, forward: bool, vetoes: bool) -> None:
    app.pause()
    app.client.ask(rewind.jump, forward, vetoes)


def fast_forward(app: App, target: int | None = None) -> None:
    if app.picture.player is not None:
        app.messages.tell("Fast-forward is for learners. Press H to hand back first.")
        return
    if app.picture.veto_holder is not None:
        app.messages.tell("You hold the veto, so let your apprentice take over first.")
        return
    app.playback.play()
    app.client.hurry(target is not None or not app.client.hurrying, target)


def change_speed(app: App, notches: int) -> None:
    app.playback.set_speed(SPEEDS[min(max(app.playback.notch + notches, 0), len(SPEEDS) - 1)])


def restart(app: App) -> None:
    if app.client.stuck:
        app.restart_worker()
    else:
        app.client.interrupt()
        app.client.ask(opening.restart)


def open_file(app: App, path: Path) -> None:
    app.display.close()
    kind = kind_of(path)
    try:
        if kind == "tour":
            begin_tour(app, read_script(path))
        elif kind == "level":
            _open_level(app, path)
    except InputError as error:
        app.messages.tell(str(error), error=True)
    if kind in ("saved run", "scenario"):
        if app.in_challenges:
            show(app, app.picture.world)
        app.client.interrupt()
        if kind == "saved run":
            app.client.ask(opening.resume, path)
        else:
            app.client.ask(opening.answer, Question(path), None)


def _open_level(app: App, path: Path) -> None:
    from game.challenges.files import built_in, read_challenge
    from game.window.control.challenges import check_panels

    check_panels([level := read_challenge(path)])
    ours = built_in()
    open_challenges(app, [*ours, level]).open_level(len(ours))


def resume_last(app: App) -> None:
    if app.last_run:
        open_file(app, app.last_run)
    else:
        app.messages.tell("No run was kept before this window opened. Ctrl+O lists those kept since.")


def show(app: App, tab: TabName) -> None:
    app.display.close()
    if tab == CHALLENGES:
        open_challenges(app)
        return
    paced, app.in_challenges = app.touring or app.in_challenges, False
    if tab == TOUR:
        _show_tour(app)
        return
    if paced:
        app.playback.play(speed=1)
    app.client.ask(opening.show, tab)


def _show_tour(app: App) -> None:
    """That of the world in view. One under way goes on, if it is about that world or is the user's."""
    scripts = [read_script(path) for path in built_in_tours().values()]
    fitting = [one for one in scripts if any(chapter.world == app.picture.world for chapter in one.chapters)]
    if app.tour and (app.tour.script in fitting or app.tour.script not in scripts):
        app.tour.open_chapter(app.tour.chapter)
    else:
        begin_tour(app, (fitting or scripts)[0])


def open_challenges(app: App, levels: "Sequence[Challenge] | None" = None) -> "Challenges":
    """Their list or, if there is only one, its brief."""
    # Late, so that the first frame does not wait for them.
    from game.challenges.files import built_in
    from game.window.control.challenges import Challenges

    if levels or app.challenges is None:
        app.challenges = Challenges(app, levels or built_in(), partial(show, app))
    app.in_challenges = True
    app.display.set_editing(False)
    app.challenges.show_list()
    if levels and len(levels) == 1:
        app.challenges.open_level(0)
    return app.challenges


def toggle_theme(app: App) -> None:
    app.display.toggle_theme()
    preferences.remember(light=app.display.light)


def toggle_sound(app: App) -> None:
    app.sounds.toggle_mute()
    preferences.remember(muted=app.sounds.muted)
    app.messages.tell("Sound is off. M turns it on." if app.sounds.muted else "Sound is on.")


def next_world(app: App) -> None:
    worlds = list(VIEWS)
    show(app, worlds[(worlds.index(app.picture.world) + 1) % len(worlds)])


def begin_tour(app: App, script: Script, looping: bool = False) -> None:
    app.tour = tour = Tour(app, script, looping)
    app.in_challenges = False
    tour.open_chapter(0)
    if tour.problems:
        print(*tour.problems, sep="\n", file=sys.stderr)
        app.display.open(TourWarning(tour.problems))


def guess(app: App, choice: int) -> None:
    if app.touring:
        app.touring.guess(choice)


def start_race(app: App, agents: Sequence[str], scenario: str | None) -> None:
    app.display.close()
    app.display.set_editing(False)
    if scenario:
        app.ask(opening.open_built_in, scenario, agents)
    else:
        app.ask(opening.restart, agents)
    app.playback.play(speed=1)


def show_latest(app: App) -> None:
    if app.picture.moment[0] > LONG_CHART:
        app.display.set_recent(True)


def take_over(app: App) -> None:
    player = app.picture.player
    if player is not None and app.picture.entrants[player].parts[0].human:
        app.messages.tell("No learner is here to hand back to. Pick one from the menu.")
        return
    app.client.hurry(False)
    app.playback.play(speed=1)
    app.view.take_over()
    app.ask(interventions.issue, TakeOver(player is None, player or 0))


def veto(app: App) -> None:
    if app.picture.veto_holder is None:
        app.messages.tell("To hold the veto, choose You as the supervisor, where the menu offers it.")
    app.veto_key.tap(app.playback, app.ask)


def edit(app: App) -> None:
    app.display.set_editing(not app.display.editing)
    app.view.dismiss()
    if app.display.editing:
        app.view.begin_editing(app.picture)


def enlarge_next(app: App) -> None:
    names = ["", *panels_of(app.view), ""]
    app.display.enlarge(names[names.index(app.enlarged) + 1])


def dismiss(app: App) -> None:
    """Close the frontmost thing that is open."""
    if app.display.dialog:
        app.display.close()
    elif app.view.dismiss() or app.messages.shown:
        app.messages.clear()
    elif app.display.editing:
        app.display.set_editing(False)
    elif app.display.enlarged:
        app.display.enlarge("")
    else:
        app.display.set_full_screen(False)
