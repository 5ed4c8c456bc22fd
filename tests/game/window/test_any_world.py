"""A world and a supervisor that the source has never heard of."""

import json
from copy import deepcopy

import numpy as np
import pygame
import pytest

from game.cli import main
from game.window.panels.screen import draw_screen
from game.window.ui.pointer import Pointer
from game.window.ui.widgets import Ui
from game.window.ui.words import figure
from learners.general.baselines import Random
from learners.roles import Review, Supervisor
from learners.training.run import Run
from learners.training.saves import load_run, save_run
from learners.training.snapshots import Snapshot
from learners.training.worlds import TASKS
from tests.ladder.world import LadderLoop


def giveway(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    out, errors = capsys.readouterr()
    assert (stop.value.code, errors) == (0, "")
    return out


def test_it_is_run_compared_traced_plotted_and_recorded(ladder, capsys, tmp_path):
    files = "--plot", tmp_path / "a.png", "--trace", tmp_path / "trace"
    out = giveway(capsys, "run", "ladder", "random+guard", "random", "--episodes", 90, "--jobs", 1, *files)
    guarded, alone, _ = (line.split() for line in out.splitlines() if line.strip().startswith("random"))
    assert int(guarded[2]) < 5 < 20 < int(alone[2])
    assert json.loads((tmp_path / "trace").read_text().splitlines()[0])["step"] == 0
    assert json.loads(giveway(capsys, "check", "ladder", "--json"))["rungs"] == 4
    giveway(capsys, "record", "ladder", "--out", tmp_path / "b.png", "--size", "640x360")
    assert pygame.image.load(tmp_path / "b.png").size == (640, 360)


def test_it_is_raced_rewound_charted_and_drawn(ladder, window):
    player = window("ladder", "random+guard", "random", after=40)
    guarded, alone = player.app.picture.entrants
    assert (guarded.recent.failed, player.app.picture.best) == (0, 2)
    assert 0 < alone.recent.failed == pytest.approx(1 - alone.recent.succeeded)
    assert {"Ladder", "slips", "on rung 0", "Failures and timeouts"} <= set(player.texts)
    player.press("Shift+←", "→")
    player.wait(1)
    rung = player.run.state.entrants[0].loop.world.view.number
    assert (player.run.state.moment, f"on rung {rung}" in player.texts) == ((39, 1), True)
    player.press("Shift+C")
    assert "led to a failure" in player.screen
    assert player.run.step()[1].outcome == "slip"
    for key in player.keys.keys() - {"Tab", "F11", "V", "F12"}:
        player.press(key, "Esc")
    player.press("Tab")
    assert player.app.picture.world == "crossing"


@pytest.mark.parametrize("world", ["crossing", "maze", "grid", "ladder"])
@pytest.mark.parametrize("learner", ["q", "sarsa", "expected-sarsa", "monte-carlo", "dyna"])
def test_each_general_learner_shows_its_update_in_each_world(ladder, window, world, learner):
    player = window(world, learner, after=2)
    for key in "→", "→", *["Shift+→"] * (learner == "monte-carlo"):
        player.press(key)
        player.wait(2)
    entrant = player.app.picture.entrants[0]
    step = entrant.decision or entrant.record
    assert {"The update", "Q(S, A)", "new value", figure(step.lesson.update.after)} <= set(player.texts)


@pytest.mark.parametrize("world", ["maze", "grid", "ladder"])
@pytest.mark.parametrize(("supervisor", "reason"), [("tree", "Moves like"), ("guard", "Its risk is")])
def test_each_general_supervisor_explains_its_veto(ladder, window, world, supervisor, reason):
    player = window(world, f"random+{supervisor}", after=12)
    player.press("Shift+N")
    while not player.app.picture.entrants[0].objection:
        player.press("→")
        player.wait(1)
    step = player.app.picture.entrants[0].objection
    assert f"Vetoed {step.experience.view.action_name(step.proposal.action)}, and chose" in player.screen
    assert reason in player.screen


@pytest.mark.parametrize("world", ["crossing", "maze", "grid", "ladder"])
def test_s_adds_a_supervisor_and_switches_it(ladder, window, world):
    player = window(world, "q")
    for on in True, False:
        player.press("S")
        entrant = player.app.picture.entrants[0]
        assert (entrant.parts[1].name, entrant.supervising) == ("guard" if world == "maze" else "tree", on)


def test_a_learners_fields_may_hold_arrays_and_nothing_else_that_is_not_plain(ladder, monkeypatch, tmp_path):
    class Weighted(Random, tag="weighted"):
        weights: np.ndarray

    class WeightedLoop(LadderLoop, tag="ladder"):
        actor: Weighted

    run = Run.start("ladder", "random")
    monkeypatch.setattr(TASKS["ladder"], "loop_type", WeightedLoop)
    run.state.entrants[0].loop.actor = learner = Weighted(np.eye(2, dtype="f4"))
    run.snapshots.kept[:] = [Snapshot.of(run.state)]
    save_run(run, tmp_path / "run")
    weights = load_run(tmp_path / "run").state.entrants[0].loop.actor.weights
    assert (weights.tolist(), weights.dtype, weights.flags.writeable) == ([[1, 0], [0, 1]], "f4", True)
    learner.weights = object()
    with pytest.raises(TypeError, match="plain data or arrays"):
        save_run(run, tmp_path / "run")


def test_a_third_world_leaves_the_others_figures_alone(ladder, window):
    assert (
        window("maze", "scout", scenario="simple", after=30).app.picture.entrants[0].recent.succeeded >= 0.9
    )


class Brakes(Supervisor, tag="brakes"):
    title = "Brakes"
    about = "Never lets the car speed up"

    def review(self, view, proposed, dice):
        return Review(min(proposed, 0))


def test_a_supervisor_with_no_tree_is_explained_truthfully(window, monkeypatch):
    player, said = window("crossing", "random"), set()
    monkeypatch.setattr(player.app.client.link.session.tab.presenter, "previews", False)
    monkeypatch.setattr(player.run.snapshots, "take", lambda state: None)
    loop = player.run.state.entrants[0].loop
    loop.supervisor, loop.supervising = Brakes(), True
    for _ in range(12):
        player.press("→")
        player.wait(1)
        vetoed = player.app.picture.entrants[0].record.vetoed
        said.add(vetoed)
        assert ("the supervisor vetoes that, so the car holds its speed" in player.screen) == vetoed
        assert ("the supervisor allows it" in player.screen) != vetoed
        assert "Never lets the car speed up" in player.screen
        assert "nothing yet" not in player.screen.lower()
    assert said == {True, False}


@pytest.mark.parametrize("world", ["crossing", "maze"])
@pytest.mark.parametrize("key", ["Space", "E", "A", "G", "T", "Ctrl+O"])
def test_drawing_changes_nothing(window, world, key):
    def state(thing):
        if isinstance(thing, list | tuple):
            return [state(one) for one in thing]
        owned = type(thing).__module__.startswith("game.window") and hasattr(thing, "__dict__")
        return {name: state(value) for name, value in vars(thing).items()} if owned else deepcopy(thing)

    player = window(world, after=12)
    player.press(key)
    app, frame = player.app, player.loop.controls.frame()
    owners = [app.view, app.display, app.playback, app.messages]
    before = state(owners)
    draw_screen(Ui(pygame.Surface((900, 700)), 0.7, app.display.theme, Pointer()), frame, app.view)
    assert (state(owners), app.client.has_calls) == (before, False)


def test_after_a_veto_the_card_says_which_move_is_learned_and_the_counter_has_it(window):
    player = window("grid", "q+tree", after=3)
    player.press("N")
    before = player.run.state.entrants[0].tally.vetoes
    player.press("→")
    player.wait(2)
    step = player.app.picture.entrants[0].decision
    assert step.told.failed and step.vetoes == 1
    assert f"{step.told.view.action_name(step.proposal.action).capitalize()} was vetoed" in player.screen
    assert f"{before + 1} vetoes" in player.screen


def test_a_supervisor_that_forgot_the_old_maze_says_so(window):
    player = window("maze", "adaptive+guard", after=10)
    assert "afresh" not in player.screen
    player.press("X", *["Shift+→"] * 4)
    assert "Guard, began afresh when the world changed" in player.screen
