"""One open run, with what the window needs beside it: the latest records, the trail and the edits."""

from collections import deque
from itertools import count
from time import time_ns

from game.session.editing import Edits, maze_loop
from game.session.keeping import Keeper
from game.session.watching import JunctionWatch
from learners.commands import Alter, Command, Edit, Steer, TakeOver
from learners.training.maze import MazeLoop, MazeRecord
from learners.training.run import Run
from learners.training.state import Record
from sim.maze.layout import Maze
from sim.maze.observation import Cell, Reached
from sim.maze.resizing import moved_back

TRAIL_CELLS = 90
_serials = count(time_ns())
"""Of tabs. They differ from those of an earlier worker too."""


class Tab:
    def __init__(self, run: Run, keeper: Keeper | None = None) -> None:
        self.run = run
        self.keeper = keeper
        self.opened = next(_serials)
        self.stepped = 0
        self.jumped = 0
        self.edits = Edits()
        self.watch = JunctionWatch()
        self.seen: dict[Cell, Reached | None] = {}
        """By the cells' first numbers, which stay the same when the maze grows."""
        self.best_at = 0
        self.warned_of_loss = False
        """The user has been told once that leaving it would lose it."""
        self.forget_motion()

    def forget_motion(self) -> None:
        """The run is somewhere else now, so show it at rest."""
        entrants = self.run.state.entrants
        self.records: list[Record | None] = [None for _ in entrants]
        self.moved = [False for _ in entrants]
        self.choices: list[MazeRecord | None] = [None for _ in entrants]
        self.trails: list[deque[Cell]] = [deque(maxlen=TRAIL_CELLS) for _ in entrants]
        self.mazes: dict[int, Maze] = {}
        """As each robot's latest step found them: a scheduled change follows a try at once."""
        self.jumped += 1

    @property
    def player(self) -> int | None:
        return next((n for n, entrant in enumerate(self.run.state.entrants) if entrant.loop.by_hand), None)

    @property
    def has_edits(self) -> bool:
        return any(isinstance(one.command, Edit) for one in self.run.commands)

    @property
    def has_edits_ahead(self) -> bool:
        return any(isinstance(one.command, Edit) for one in self.run.commands[self.run.state.commands_done :])

    @property
    def needs_player(self) -> bool:
        state = self.run.state
        return any(
            isinstance(loop := entrant.loop, MazeLoop)
            and loop.needs_player
            and loop.world.episode == state.episode
            for entrant in state.entrants
        )

    def step(self) -> None:
        state = self.run.state
        for index, entrant in enumerate(state.entrants):
            if isinstance(loop := entrant.loop, MazeLoop) and loop.world.episode == state.episode:
                self.mazes[index] = loop.world.maze
        scenario, records = state.scenario, self.run.step()
        if self.keeper:
            self.keeper.changed()
        if state.scenario is not scenario:
            self.forget_motion()  # an edit was replayed, and these records belong to the world before it
            return
        for index, record in enumerate(records):
            self.moved[index] = record is not None
            self.records[index] = record or self.records[index]
            if isinstance(record, MazeRecord):
                self._follow(index, record)

    def issue(self, command: Command) -> None:
        self.run.issue(command)
        if self.keeper:
            self.keeper.changed(None if isinstance(command, Steer) else 0)
            if isinstance(command, Alter | Edit):
                self.keeper.flush()  # an edit that shows on screen is on disk
        self.watch.forget_after(self.run.state.episode)
        if isinstance(command, Edit):
            self.forget_motion()
        if isinstance(command, TakeOver) or (isinstance(command, Edit) and command.contents is None):
            self.seen = {}

    def _follow(self, index: int, record: MazeRecord) -> None:
        trail = self.trails[index]
        if record.steps == len(record.cells) - 1:
            trail.clear()
            trail.append(record.cells[0])
        trail.extend(record.cells[1:])
        if record.choice:
            self.choices[index] = record
        if index == self.player:
            cells = [moved_back(cell, maze_loop(self.run).origin) for cell in record.cells]
            self.seen |= dict.fromkeys(cells) | {cells[-1]: record.reached}
