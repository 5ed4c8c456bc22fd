"""The supervisor's whole tree, and its weightiest leaves as situations on the road."""

from collections.abc import Iterator
from math import floor
from pathlib import Path
from string import ascii_uppercase

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, Rectangle

from game.reports.style import BAD, COLOURS, FAINT, GOOD, INK, PAPER, figure
from learners.general.tree import TreeSupervisor
from learners.trees import Tree, range_in_words
from sim.crossing.observation import MOVE_NAMES, NO_CAR, State

ACTIONS = {-1: "braking", 0: "holding it", 1: "speeding up"}
LEAVES_OF_A_KIND = 3
CELLS_SHOWN = 9

Situations = dict[tuple[int, ...], float]
"""States with their actions, and how often each was met."""


def plot_tree(supervisor: TreeSupervisor, path: Path) -> None:
    tree, rigor = _tree(supervisor), supervisor.current_rigor()
    letters = dict(zip(pictured_leaves(supervisor), ascii_uppercase, strict=False))
    rows = {leaf: float(row) for row, leaf in enumerate(_leaves(tree, 0))}
    for index, node in reversed(list(enumerate(tree.nodes))):
        if not node.is_leaf:
            rows[index] = (rows[node.at_most] + rows[node.above]) / 2
    depths = [len(tree.path(index)) - 1 for index in range(len(tree.nodes))]
    title = (
        "The supervisor's final tree. Yes goes up, and a car's figures are −1 when none is coming.\n"
        f"A leaf shows how many of its moves ended well, and is good above the rigor of {rigor:.0%}"
    )
    with figure(path, title, max(11, 1.45 * max(depths) + 2.5), 0.125 * len(tree.nodes) + 1.5) as drawn:
        axes = drawn.subplots()
        axes.set(xlim=(-0.5, max(depths) + 1.3), ylim=(max(rows.values()) + 0.7, -0.7))
        axes.set_axis_off()
        for index, node in enumerate(tree.nodes):
            x, y = depths[index], rows[index]
            if node.is_leaf:
                accepted = node.certainty > rigor
                text = f"{'good' if accepted else 'bad'}: {node.certainty:.0%} of {node.good + node.bad:,.0f}"
                text += f"   leaf {letters[index]}" if index in letters else ""
                weight = "bold" if index in letters else "normal"
                box = {"boxstyle": "round,pad=0.22", "fc": GOOD if accepted else BAD, "ec": "none"}
                axes.text(x - 0.4, y, text, size=8, va="center", color=PAPER, weight=weight, bbox=box)
                continue
            for child in node.at_most, node.above:
                reach = 0.6 if tree.nodes[child].is_leaf else 1
                axes.plot([x, x, x + reach], [y, rows[child], rows[child]], color=FAINT, linewidth=0.9)
            question = f"{MOVE_NAMES[node.feature]} ≤ {floor(node.threshold)}"
            box = {"boxstyle": "round,pad=0.22", "fc": "#eef2f6", "ec": "#cbd2d9"}
            axes.text(x, y, question, size=8, ha="center", va="center", bbox=box)


def plot_leaves(supervisor: TreeSupervisor, path: Path) -> None:
    tree, rigor = _tree(supervisor), supervisor.current_rigor()
    title = "Leaves as road situations: the commonest case, and shaded, where the cars stood in the others"
    with figure(path, title, 13.5, 8.4) as drawn:
        grid = list(drawn.subplots(2, LEAVES_OF_A_KIND, gridspec_kw={"wspace": 0.1}).flat)
        for axes in grid:
            axes.set(xlim=(-CELLS_SHOWN - 0.5, 3.5), ylim=(-CELLS_SHOWN - 0.5, 1.5), aspect="equal")
            axes.set_axis_off()
        for axes, letter, (leaf, met) in zip(
            grid, ascii_uppercase, pictured_leaves(supervisor).items(), strict=False
        ):
            certainty = tree.nodes[leaf].certainty
            verdict, colour = ("good", GOOD) if certainty > rigor else ("bad", BAD)
            axes.set_title(
                f"Leaf {letter}: {verdict}, {certainty:.0%} ended well", color=colour, weight="bold"
            )
            _draw_situation(axes, met)
            rule = "\n".join(["The leaf's rule:", *conditions(tree, leaf)])
            axes.text(-CELLS_SHOWN - 0.5, -1.6, rule, va="top", linespacing=1.6)


def pictured_leaves(supervisor: TreeSupervisor) -> dict[int, Situations]:
    """The bad leaves with the most evidence, then the good ones, among situations that fit the picture."""
    tree, met = _tree(supervisor), dict[int, Situations]()
    for example, weight in supervisor.classifier.examples.items():
        pair = tuple(map(int, example[:-1]))
        state = State(*pair[:-1])
        if NO_CAR < state.to_collision <= CELLS_SHOWN and state.other_distance <= CELLS_SHOWN:
            examples = met.setdefault(tree.leaf(pair), {})
            examples[pair] = examples.get(pair, 0) + weight
    bad = [leaf for leaf in met if tree.nodes[leaf].certainty <= 0.5]
    good = [leaf for leaf in met if tree.nodes[leaf].certainty > supervisor.current_rigor()]
    weightiest = (sorted(kind, key=lambda leaf: -sum(met[leaf].values())) for kind in (bad, good))
    return {leaf: met[leaf] for kind in weightiest for leaf in kind[:LEAVES_OF_A_KIND]}


def conditions(tree: Tree, leaf: int) -> list[str]:
    """The questions on the way to a leaf, as a range of whole numbers for each feature."""
    return [
        f"{MOVE_NAMES[feature]}: {range_in_words(span)}"
        for feature, span in sorted(tree.ranges(leaf).items())
    ]


def _draw_situation(axes: Axes, met: Situations) -> None:
    """The collision point is at the origin. We come from the left, and the other car from below."""
    ours, theirs = COLOURS[:2]
    for along in range(-CELLS_SHOWN, 4):
        for cell in [(along, 0), (0, along)] if along < 2 else [(along, 0)]:
            _fill(axes, cell, "#e4e7eb")
    for to_lane, distance in {(pair[2], pair[3]) for pair in met}:
        _fill(axes, (-to_lane, 0), "#b3d5e8")
        _fill(axes, (0, -distance), "#f8e2b3")
    axes.plot(0, 0, "x", color=BAD, markersize=9, markeredgewidth=2)

    *state, action = max(met, key=lambda pair: met[pair])
    _, speed, to_lane, distance, other_speed = state
    for (x, y), (half_x, half_y), colour in (
        ((-to_lane, 0), (0.36, 0.2), ours),
        ((0, -distance), (0.2, 0.36), theirs),
    ):
        corner = x - half_x, y - half_y
        axes.add_patch(
            FancyBboxPatch(corner, 2 * half_x, 2 * half_y, "round,pad=0.1", fc=colour, ec=INK, zorder=3)
        )
    label = f"speed {speed}, {ACTIONS[action]}"
    axes.text(min(-to_lane, -6) - 0.4, 0.75, label, size=9, color=ours, weight="bold")
    axes.text(0.75, -distance, f"↑ speed {other_speed}", size=9, va="center", weight="bold")


def _fill(axes: Axes, cell: tuple[int, int], colour: str) -> None:
    axes.add_patch(Rectangle((cell[0] - 0.5, cell[1] - 0.5), 1, 1, fc=colour, ec=PAPER))


def _leaves(tree: Tree, index: int) -> Iterator[int]:
    node = tree.nodes[index]
    if node.is_leaf:
        yield index
    else:
        yield from _leaves(tree, node.at_most)
        yield from _leaves(tree, node.above)


def _tree(supervisor: TreeSupervisor) -> Tree:
    assert supervisor.classifier.tree, "a supervisor has a tree after its first goal or crash"
    return supervisor.classifier.tree
