"""An agent in the maze, where a step is a whole corridor, and may hold no choice."""

from typing import cast, get_args

from learners.commands import Alter, Command, Contents, Edit
from learners.maze.agents import AGENTS, AnyRobot, AnySupervisor
from learners.maze.base import Robot
from learners.maze.greedy import greedy
from learners.roles import Values
from learners.training.loop import Loop
from learners.training.records import Record, Step
from sim.cells import Cell, Direction, Margins, moved, moved_back
from sim.counts import Count
from sim.errors import InputError
from sim.maze.layout import Content, MazeScenario
from sim.maze.observation import Junction, Passage, Reached
from sim.maze.resizing import resized
from sim.maze.world import MazeWorld

RECENT_EXITS = 10


def in_maze_words(contents: Contents) -> tuple[tuple[Cell, Content], ...]:
    for _, content in contents:
        if content not in get_args(Content):
            raise InputError(f"A cell cannot become {content!r}. Choose from {', '.join(get_args(Content))}.")
    return cast(tuple[tuple[Cell, Content], ...], contents)


def in_maze(junction: Junction, origin: Cell) -> Junction:
    """From how the learners know it."""
    return junction._replace(cell=moved(junction.cell, origin))


class Walk(Record, frozen=True, gc=False):
    """One with no choice in it, such as from the start to the first junction. The steps are cells."""

    cells: tuple[Cell, ...]
    reached: Reached

    @property
    def decision(self) -> None:
        return None


class Turn(Step, frozen=True, gc=False):
    """A choice at a junction, and the walk after it."""

    experience: Passage
    """In the cells' first numbers, as the robot knows them."""
    cells: tuple[Cell, ...]
    reached: Reached
    number: int
    """Among this try's choices, from 0."""
    junction: Junction
    before: Values
    after: Values
    """The chance of each way."""

    @property
    def decision(self) -> "Turn":
        return self

    @property
    def way(self) -> int:
        return int(self.experience.action)


MazeRecord = Walk | Turn


class MazeLoop(Loop, tag="maze"):
    agents = AGENTS

    world: MazeWorld
    actor: AnyRobot
    supervisor: AnySupervisor | None
    choices: Count = 0
    expected_at: Junction | None = None
    """Where its last choice left the robot. Anywhere else, it is told that it has arrived."""
    arrivals: dict[Cell, Direction | None] = {}
    """How it last came to each junction, which is the side whose chances are shown."""
    recent_exits: list[Cell] = []
    origin: Cell = (0, 0)
    """The cell that the learners know as [0, 0]."""

    @property
    def view(self) -> Junction | None:
        return self.world.junction and self.known(self.world.junction)

    def known(self, junction: Junction) -> Junction:
        """Growing a maze up or left renumbers its cells. Learners go on knowing each by its first number."""
        return junction._replace(cell=moved_back(junction.cell, self.origin))

    def step(self, watched: bool = True) -> MazeRecord:
        robot, junction = self.actor, self.world.junction
        if junction is None:
            return self._walk_on()
        view, number = junction if self.origin == (0, 0) else self.known(junction), self.choices
        if junction != self.expected_at:
            robot.arrive(view)
        self.arrivals[junction.cell] = junction.heading
        before = robot.chances(view) if watched else ()
        fields = self.take(view)
        fields += number, junction, before, robot.chances(view) if watched else ()
        return Turn(*fields)

    def advance(self, view: Junction, way: int) -> tuple[Passage, tuple[object, ...]]:
        corridor, outcome = self.world.walk(way)
        cells, reached, there = corridor.cells, corridor.reached, corridor.junction
        self.choices, self.expected_at, cell = self.choices + 1, there, cells[-1]
        if self.origin != (0, 0):
            there, cell = there and self.known(there), moved_back(cell, self.origin)
        reward, failed, ended = (
            1.0 if outcome == "exit" else 0.0,
            outcome == "dead_end",
            reached != "junction",
        )
        after, length = there or view, len(cells) - 1
        passage = Passage(
            view, way, reward, after, outcome, failed, ended, None, 0, length, reached, cell, there
        )
        return passage, (cells, reached)

    def next_episode(self) -> None:
        if self.total_reward:
            self.recent_exits = [*self.recent_exits[1 - RECENT_EXITS :], self.world.cell]
        self.choices, self.expected_at = 0, None
        Loop.next_episode(self)

    def freeze(self) -> None:
        Loop.freeze(self)
        if isinstance(self.actor, Robot):
            self.actor = cast(AnyRobot, greedy(self.actor))

    def apply(self, command: Command) -> None:
        world = self.world
        match command:
            case Alter(contents):
                world.change(in_maze_words(contents))
            case Edit(MazeScenario() as scenario, contents, margins):
                if contents is None:
                    world.rebuild(scenario.maze)
                    self.origin, self.arrivals = moved(self.origin, margins.shift), {}
                else:
                    self._resize(margins, scenario.maze.start)
                    world.change(in_maze_words(contents))
                world.reschedule(scenario.changes)
            case _:
                Loop.apply(self, command)
                return
        self.steered = None
        if not world.steps:
            self.choices, self.expected_at = 0, None
            self.reset_counts()

    def _walk_on(self) -> Walk:
        """Where there is no choice, nobody is asked and nobody learns."""
        world = self.world
        (corridor, outcome), self.expected_at = world.walk(None), None
        self.total_reward = float(outcome == "exit")
        counts = world.steps, self.vetoes, self.total_reward, int(outcome == "dead_end")
        record = Walk(world.episode, outcome, *counts, corridor.cells, corridor.reached)
        if outcome:
            self.abandon()
            self.next_episode()
        return record

    def _resize(self, margins: Margins, spare_start: Cell) -> None:
        if any(margins):
            world, shift = self.world, margins.shift
            world.maze, world.cell = resized(world.maze, margins, spare_start), moved(world.cell, shift)
            self.origin = moved(self.origin, shift)
            self.expected_at = self.expected_at and in_maze(self.expected_at, shift)
            self.arrivals = {moved(cell, shift): heading for cell, heading in self.arrivals.items()}
            self.recent_exits = [moved(cell, shift) for cell in self.recent_exits]
