"""What the keys, buttons and menus do."""

from game.session import meddling, opening, shelf, travel
from game.session.picture import TabName
from game.session.session import Session
from game.window.app import STUCK_SECONDS, App, Editor
from game.window.playback import SPEEDS
from game.window.recorder import Recorder
from game.window.tour import Tour
from learners.commands import Steer, TakeOver
from sim.errors import InputError
from sim.maze.observation import Direction
from sprites.theme import DARK, LIGHT


def toggle_pause(app: App) -> None:
    if app.hurrying:
        app.pause()
    else:
        app.playback.toggle_pause()
    if app.playback.paused:
        app.interrupt()


def step(app: App) -> None:
    caught_mid_move = app.playback.frozen and app.playback.moving
    ending = any(one.moved and one.scene.record and one.scene.record.outcome for one in app.picture.entrants)
    # However fast the key is pressed, a crash is seen.
    unseen_ending = ending and app.playback.ending < 0.3 and not app.playback.finished
    app.pause()
    if not (caught_mid_move or unseen_ending):
        app.ask(Session.advance)


def step_episode(app: App) -> None:
    app.pause()
    app.ask(Session.finish_episode)


def step_back(app: App) -> None:
    app.pause()
    app.ask(travel.back_a_step)


def episode_back(app: App) -> None:
    app.pause()
    app.ask(travel.back_an_episode)


def go_to_episode(app: App, episode: int) -> None:
    app.pause()
    app.interrupt()
    app.ask(travel.seek, (episode, 0))


def jump(app: App, forward: bool, vetoes: bool) -> None:
    app.pause()
    app.ask(travel.jump, forward, vetoes)


def fast_forward(app: App) -> None:
    if app.player is not None:
        app.tell("Fast-forward is for learners. Press H to hand back first.")
        return
    app.play()
    app.hurry(not app.hurrying)


def change_speed(app: App, notches: int) -> None:
    app.playback.speed = SPEEDS[min(max(app.playback.notch + notches, 0), len(SPEEDS) - 1)]


def restart(app: App) -> None:
    if app.link.waiting > STUCK_SECONDS:
        app.restart_worker(forget=True)
    else:
        app.interrupt()
        app.ask(opening.restart)


def resume_last(app: App) -> None:
    if app.last_run:
        app.ask(opening.open_file, app.last_run)
    else:
        app.tell("No run was kept before this window opened. Ctrl+O lists those kept since.")


def show(app: App, tab: TabName) -> None:
    app.overlay = None
    if tab != "tour":
        if app.touring:
            app.play()
            app.playback.speed = 1
        app.ask(opening.show, tab)
    else:
        app.tour = app.tour or Tour.built_in()
        app.tour.open_chapter(app, app.tour.chapter)


def other_world(app: App) -> None:
    show(app, "maze" if app.picture.world == "crossing" else "crossing")


def supervise(app: App) -> None:
    app.ask(meddling.supervise)


def switch(app: App) -> None:
    app.ask(meddling.switch, app.view.picked)
    app.view.picked = []
    show_latest(app)


def show_latest(app: App) -> None:
    """In a long run, the effect of a change would be too small to see on the whole chart."""
    app.view.recent |= app.picture.moment[0] > 1000


def take_over(app: App) -> None:
    player = app.player
    if player is not None and app.picture.entrants[player].parts[0].name == "human":
        app.tell("No learner is here to hand back to. Pick one from the menu.")
        return
    app.hurry(False)
    app.play()
    app.playback.speed, app.flagged_off = 1, -1
    app.ask(meddling.issue, TakeOver(player is None, player or 0))


def steer(app: App, direction: Direction) -> None:
    if app.player is None or app.overlay:
        return
    app.play()
    if app.picture.world == "maze":
        app.ask(meddling.walk, direction)
        return
    app.held_action = 1 if direction in ("up", "right") else -1
    app.flagged_off = app.picture.moment[0]
    app.ask(meddling.steer, Steer(app.held_action, app.player))


def edit(app: App) -> None:
    app.editor = None if app.editor else Editor(after=app.picture.moment[0] + 10)
    app.view.picked, app.projector = [], False


def toggle_theme(app: App) -> None:
    app.theme = LIGHT if app.theme is DARK else DARK


def toggle_projector(app: App) -> None:
    app.projector, app.editor = not app.projector, None


def toggle_full_screen(app: App) -> None:
    app.full_screen = not app.full_screen


def screenshot(app: App) -> None:
    app.wants_screenshot = True


def toggle_recording(app: App) -> None:
    recorder, app.recorder = app.recorder, None
    try:
        if recorder:
            recorder.finish(app.clock)
            app.tell(f"Saved the recording as {shelf.shown(recorder.path)}")
        else:
            app.recorder = Recorder(
                shelf.fresh_path(shelf.saved_folder(), app.picture.world, ".gif"), app.clock
            )
    except InputError as error:
        app.tell(str(error), error=True)


def dismiss(app: App) -> None:
    """Close the frontmost thing that is open."""
    if app.overlay:
        app.overlay = None
    elif app.view.picked or app.messages:
        app.view.picked, app.messages = [], []
    elif app.editor:
        app.editor = None
    else:
        app.full_screen = False
