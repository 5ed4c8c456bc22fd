"""Make a maze from a seed. Rooms are the cells with odd coordinates, and doors lie between them."""

from collections.abc import Iterator
from itertools import islice

from sim.cells import Cell, Direction
from sim.dice import Dice
from sim.errors import InputError
from sim.maze.grid import Grid
from sim.maze.layout import Maze

MOST_ROOMS = 512
MOST_DRAWS = 2_000
MOST_ROOMS_DRAWN = 500_000
"""In all the draws that look for a number of junctions, which keeps a refusal quick."""
MOST_RIVALS = 20
ROOMS_OF_RIVALS = 4_000


def generated(rooms: int, loops: float, seed: int, junctions: int | None = None) -> Maze:
    """A maze of `rooms` a side, with its start at the bottom left and one exit far from it.

    `loops` is the share of the remaining inner walls that is knocked out. With `junctions`, it is
    redrawn until it has that many, and of several such mazes the most learnable is kept.
    """
    mazes = without_exits(rooms, loops, seed, junctions)
    maze = next(mazes)
    if loops:
        far = list(maze.distances.cells())[-1]
    else:
        rivals = islice(mazes, 0 if junctions is None else min(MOST_RIVALS, ROOMS_OF_RIVALS // rooms**2))
        (_, far), maze = max(
            ((_learnable_end(one), one) for one in (maze, *rivals)), key=lambda pair: pair[0]
        )
    return Maze(maze.grid, maze.start, {far: "exit"})


def without_exits(rooms: int, loops: float, seed: int, junctions: int | None = None) -> Iterator[Maze]:
    """Maze after maze from one seed: at least one, and as many as can be drawn quickly."""
    if not 2 <= rooms <= MOST_ROOMS:
        raise InputError(f"A maze cannot have {rooms} rooms a side. Give 2 to {MOST_ROOMS}.")
    if not 0 <= loops <= 1:
        raise InputError(f"loops cannot be {loops}. Give the share of walls to knock out, from 0 to 1.")
    dice, side, counts = Dice.seeded("maze", seed), 2 * rooms + 1, []
    start = (1, side - 2)
    for _ in range(min(MOST_DRAWS, MOST_ROOMS_DRAWN // rooms**2)):
        floor = _carved(side, start, dice)
        _knock_out(floor, side, loops, dice)
        if junctions is not None:
            counts.append(_count_junctions(floor, side, start))
        if junctions is None or counts[-1] == junctions:
            yield Maze(Grid.of_masks(side, side, bytes(floor)), start)
    if junctions is None or junctions in counts:
        return
    drawn = f"{min(counts)} to {max(counts)}" if min(counts) < max(counts) else counts[0]
    raise InputError(
        f"No maze of {rooms} rooms a side came out with {junctions} junctions: those drawn had {drawn}. "
        "Change the rooms or the junctions, or leave the junctions out."
    )


def _rooms(side: int) -> list[int]:
    return [row * side + column for row in range(1, side, 2) for column in range(1, side, 2)]


def _carved(side: int, start: Cell, dice: Dice) -> bytearray:
    """The depth-first backtracker: go to any new room next door, and step back when there is none."""
    floor, new = bytearray(side * side), set(_rooms(side))
    trail = [start[1] * side + start[0]]
    while trail:
        here = trail[-1]
        floor[here] = 1
        new.discard(here)
        if strides := [stride for stride in (-side, 1, side, -1) if here + 2 * stride in new]:
            stride = dice.pick(strides)
            floor[here + stride] = 1
            trail.append(here + 2 * stride)
        else:
            trail.pop()
    return floor


def _knock_out(floor: bytearray, side: int, share: float, dice: Dice) -> None:
    if not share:
        return
    doors = (row * side + column for row in range(1, side - 1) for column in range(1 + row % 2, side - 1, 2))
    shut = [door for door in doors if not floor[door]]
    for door in sorted(shut, key=lambda _: dice.random())[: round(share * len(shut))]:
        floor[door] = 1


def _count_junctions(floor: bytearray, side: int, start: Cell) -> int:
    first = start[1] * side + start[0]
    return sum(
        floor[room - side] + floor[room + 1] + floor[room + side] + floor[room - 1]
        > (1 if room == first else 2)
        for room in _rooms(side)
    )


def _learnable_end(maze: Maze) -> tuple[float, Cell]:
    """The far dead end whose chance of being reached rises most with learning, and by how much.

    The paper's robot learns to shun a way into a dead end, but never chooses better between ways
    that lead to more junctions. It would hardly ever get to the very farthest end.
    """
    ends: list[tuple[float, int, Cell]] = []
    stack: list[tuple[Cell, Direction | None, int, float, float]] = [(maze.start, None, 0, 1.0, 1.0)]
    while stack:
        cell, heading, distance, untaught, taught = stack.pop()
        corridors = [maze.corridor(cell, heading, way) for way in maze.grid.ways(cell, heading)]
        onward = sum(corridor.reached == "junction" for corridor in corridors)
        untaught, taught = untaught / len(corridors), taught * (1 - 0.05 * (len(corridors) - 1))
        for corridor in corridors:
            there, further = corridor.cells[-1], distance + len(corridor.cells) - 1
            if corridor.reached == "junction":
                stack.append((there, corridor.heading, further, untaught, taught / onward))
            else:
                ends.append((taught - untaught, further, there))
    farthest = max(distance for _, distance, _ in ends)
    rise, _, end = max(end for end in ends if 3 * end[1] >= farthest)
    return rise, end
