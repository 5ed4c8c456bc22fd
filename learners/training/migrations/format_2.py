"""Bring a run of format 2, in which each world had learners of its own, up to format 3."""

from msgspec import convert, msgpack

from learners.general.dyna import Memory
from learners.general.tree import TreeSupervisor
from learners.training.migrations.format_1 import Fields
from learners.training.vetoes import Failures
from sim.crossing.world import REWARDS
from sim.dice import Dice
from sim.grid.board import Board
from sim.grid.observation import View
from sim.maze.observation import Junction


def upgrade(saved: Fields) -> None:
    for state in saved["state"], *saved["snapshots"]:
        for entrant in state["entrants"]:
            loop = entrant["loop"]
            met = _WORLDS[loop["type"]](loop)
            endings = entrant["tally"]["episodes"].keys()
            if entrant["tally"].get("failures") or loop.get("failures") or endings & {"crash", "dead_end"}:
                loop["met"] = met
            loop.setdefault("supervisor_dice", Dice.seeded("supervisor", saved["seed"]))


def _crossing(loop: Fields) -> Failures:
    driver, world = loop.pop("driver"), loop["world"]
    loop |= {"actor": driver, "actor_dice": loop["driver_dice"], "steered": loop["steered"] or None}
    loop["total_reward"] = world["step"] * REWARDS[None]
    if "q" in driver:
        most = convert(world["road"].get("max_change", 1), int)
        actions = range(-most, most + 1)
        driver["q"] = {key: [known.get(one, 0.0) for one in actions] for key, known in driver["q"].items()}
        driver["traces"] = {(key, action + most): trace for (key, action), trace in driver["traces"].items()}
    return Failures(1, REWARDS["crash"], 1)


def _maze(loop: Fields) -> Failures:
    robot = loop.pop("robot")
    loop |= {"actor": robot, "actor_dice": loop["dice"], "supervisor": None, "supervising": False}
    if "table" in robot:
        keys = {row: Junction(*junction).key for junction, row in robot["rows"].items()}
        robot["q"] = {keys[row]: values for row, values in enumerate(robot["table"])}
        if robot["name"] == "dyna":
            robot |= {"planning": robot["backups"], "time": robot["clock"]}
            robot["model"] = [
                Memory(keys[row], way, reward, keys.get(next_row), walked)
                for row, way, reward, next_row, walked in robot["memories"]
            ]
    return Failures(1, 0.0, 1)


def _grid(loop: Fields) -> Failures:
    robot, supervisor, world = loop.pop("robot"), loop["supervisor"], loop["world"]
    loop |= {"actor": robot, "actor_dice": loop["robot_dice"]}
    loop |= {name: world[name] for name in ("total_reward", "failures")}
    if robot["name"] == "dyna":
        robot["model"] = [
            Memory(cell, action, reward, after and tuple(after), time)
            for cell, memories in robot["model"].items()
            for action, (reward, after, time) in memories.items()
        ]
    # These two now need a row for every cell that they remember.
    remembered = [memory.after for memory in robot.get("model", ())] + [
        at for at, *_ in robot.get("walk", ())
    ]
    for cell in filter(None, remembered):
        robot["q"].setdefault(tuple(cell), [0.0] * 4)
    if supervisor and supervisor["name"] == "tree":
        loop["supervisor"] = _grid_tree(supervisor)
    board = msgpack.decode(msgpack.encode(world["board"]), type=Board)
    hazards = [cell for cell in board.cells() if (kind := board.kind(cell)) and kind.failure]
    rewards = [board.reward_at(cell) for cell in hazards]
    endings = sum(board.kinds[board.letter(cell)].then == "end" for cell in hazards)
    return (
        Failures(1, sum(rewards) / len(rewards), int(2 * endings > len(hazards))) if hazards else Failures()
    )


def _grid_tree(old: Fields) -> TreeSupervisor:
    """It kept its moves as it saw them, and made its examples anew for each fit."""
    tree = TreeSupervisor(rigor=old["rigor"], nodes=old["nodes"], letters=old["letters"])
    tree.check()
    for (column, row, around, action, failed), count in old["moves"].items():
        tree.meet(move := View((column, row), around).move_features(action))
        tree.classifier.add(tree.row(move), not failed, count)
        if failed:
            tree.hint(move)
    if old["classifier"]["tree"]:
        tree.classifier.refit(tree.nodes)
    return tree


_WORLDS = {"crossing": _crossing, "maze": _maze, "grid": _grid}
"""Each changes a loop, and gives what a failure was like there: format 2 kept no record of that."""
