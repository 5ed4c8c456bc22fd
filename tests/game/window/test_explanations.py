"""What the window says is what the learner did."""

import re

import pytest

from game.window.crossing.words import action_name, why
from game.window.maze.words import update_rows, way_names
from game.window.ui.words import percent
from learners.training.run import Run
from sim.maze.observation import Junction


def records(world, agent, episodes, scenario=None):
    found = []
    Run.start(world, agent, scenario=scenario).train(episodes, found.append)
    return found


@pytest.mark.parametrize("agent", ["rls", "random+foresight"])
def test_the_coming_step_on_screen_is_the_step_that_is_then_taken(window, agent):
    player, vetoes = window("crossing", agent, after=20), 0
    for _ in range(70):
        player.wait(3)
        shown, screen = player.texts, player.screen
        player.press("→")
        record = player.app.picture.entrants[0].scene.record
        if record.step:
            assert why(record) in screen
            assert {percent(certainty) for certainty in record.review.certainties} <= set(shown)
            assert ("exploring (ε)" in shown) == record.proposal.explored
            assert ("feels danger" in shown) == bool(record.proposal.danger)
            change = f"Veto: {action_name(record.proposal.action)} → {action_name(record.experience.action)}"
            assert (change in shown) == record.vetoed
            vetoes += record.vetoed
    assert vetoes


def test_the_sentence_counts_the_examples_that_really_fall_in_its_leaf():
    run = Run.start("crossing", "rls")
    run.train(30)
    examples = dict(run.state.entrants[0].loop.supervisor.classifier.examples)
    while not (record := run.step()[0]).outcome:
        evidence, view = record.review.evidence, record.experience.view
        leaf = evidence.leaves[view.actions.index(record.proposal.action)]
        bounds = evidence.tree.ranges(leaf)

        def inside(row, bounds=bounds):
            return all(low <= row[feature] <= high for feature, (low, high) in bounds.items())

        similar = {row: count for row, count in examples.items() if inside(row)}
        crashes = sum(count for row, count in similar.items() if not row[-1])
        assert inside((*view.state, record.proposal.action))
        assert f" {crashes:,.0f} of {sum(similar.values()):,.0f} similar case" in why(record)
        assert ("instead" in why(record)) == record.vetoed


def arithmetic(text):
    return eval(text.replace("−", "-").replace("·", "*"))


@pytest.mark.parametrize("agent", ["adaptive", "adaptive:expected=last,epsilon=0.9"])
def test_the_formula_with_its_numbers_adds_up_to_what_was_learned(agent):
    checked = 0
    for record in records("maze", agent, 60, "shifting-5"):
        line = update_rows(record, record.decision)[-1][1] if record.decision else ""
        if found := re.fullmatch(r"(.+) = ([^,]+)(?:, held at (.+))?", line):
            learned = record.decision.after[record.decision.way]
            assert arithmetic(found[1]) == pytest.approx(arithmetic(found[2]), abs=0.02)
            assert arithmetic(found[3] or found[2]) == pytest.approx(learned, abs=0.006)
            checked += 1
    assert checked > 5


def test_each_way_shows_its_chance(window):
    player = window("maze", after=12)
    robot = player.run.state.entrants[0].loop.actor
    signs = player.app.picture.entrants[0].scene.signs
    assert len(signs) == 4
    stage = player.spot("maze")
    labels = sorted(
        text for text, place in player.loop.ui.texts if stage.contains(place) and re.fullmatch(r"\d+%", text)
    )
    assert labels == sorted(percent(chance) for sign in signs for chance in robot.chances(sign.junction))


def test_ways_are_named_as_the_robot_faces():
    assert way_names(Junction((0, 0), "down", ("right", "down", "left"))) == ["left", "forward", "right"]
    assert way_names(Junction((0, 0), None, ("up", "down"))) == ["forward", "back"]


def test_the_whole_tree_unfolds_and_folds(window):
    player = window(after=40)
    nodes = len(player.app.picture.entrants[0].scene.upcoming.review.evidence.tree.nodes)

    def shown():
        spots = player.app.pointer.hotspots
        board = next(index for index, spot in enumerate(spots) if spot.name == "tree")
        return sum(spot.name.startswith("node") for spot in spots[board:])

    player.press("T")
    assert 1 < shown() < nodes
    player.click("Unfold all", "Fit")
    assert shown() == nodes
    player.click("node 0")
    assert shown() == 1
