"""One robot in the maze: choose, walk, learn."""

from typing import Self, cast, get_args

from msgspec import Struct

from learners.commands import Alter, Command, Contents, Edit, Role, Steer, TakeOver
from learners.learner import Learner
from learners.maze.agents import AGENTS, AnyRobot
from learners.maze.greedy import greedy
from learners.maze.records import Update
from learners.training.loop import Loop
from learners.training.maze.origin import Renumbered, in_maze
from sim.cells import Cell, Direction, Margins, moved
from sim.counts import Count
from sim.dice import Dice
from sim.errors import InputError
from sim.maze.coding import MazeCoding
from sim.maze.layout import Content, MazeScenario
from sim.maze.observation import Junction, Outcome, Passage, Reached
from sim.maze.resizing import resized
from sim.maze.world import MazeWorld

RECENT_EXITS = 10


def in_maze_words(contents: Contents) -> tuple[tuple[Cell, Content], ...]:
    for _, content in contents:
        if content not in get_args(Content):
            raise InputError(f"A cell cannot become {content!r}. Choose from {', '.join(get_args(Content))}.")
    return cast(tuple[tuple[Cell, Content], ...], contents)


class Choice(Struct, frozen=True, gc=False):
    number: int
    """Among this try's choices, from 0."""
    junction: Junction
    before: tuple[float, ...]
    way: int
    after: tuple[float, ...]
    update: Update | None


class MazeRecord(Struct, frozen=True, gc=False):
    episode: int
    choice: Choice | None
    """None for a walk with no choice, such as from the start to the first junction."""
    cells: tuple[Cell, ...]
    reached: Reached
    outcome: Outcome | None
    steps: int
    """Cells walked in this try, these included."""

    @property
    def vetoes(self) -> int:
        return 0

    @property
    def total_reward(self) -> float:
        return float(self.outcome == "exit")

    @property
    def failures(self) -> int:
        return int(self.outcome == "dead_end")


class MazeLoop(Loop, tag="maze"):
    world: MazeWorld
    robot: AnyRobot
    dice: Dice
    by_hand: bool
    steered: int | None = None
    choices: Count = 0
    expected_at: Junction | None = None
    """Where its last choice left the robot. Anywhere else, it is told that it has arrived."""
    arrivals: dict[Cell, Direction | None] = {}
    """How it last came to each junction, which is the side whose chances are shown."""
    recent_exits: list[Cell] = []
    origin: Cell = (0, 0)
    """The cell that the robot knows as [0, 0]."""

    @classmethod
    def begin(cls, scenario: MazeScenario, agent: str, seed: int) -> Self:
        dice = Dice.seeded("robot", seed)
        robot, _ = AGENTS.made(agent, dice.state, MazeCoding(scenario.maze.grid.width))
        return cls(MazeWorld.begin(scenario), robot, dice, robot.human)

    @property
    def learners(self) -> dict[Role, Learner]:
        return {"robot": self.robot}

    @property
    def renumbered(self) -> AnyRobot | Renumbered:
        """The robot, to be asked about cells as the maze now numbers them."""
        return self.robot if self.origin == (0, 0) else Renumbered(self.robot, self.origin)

    @property
    def needs_player(self) -> bool:
        return self.by_hand and self.steered is None and self.world.junction is not None

    def step(self) -> MazeRecord:
        world, robot, junction, choice = self.world, self.renumbered, self.world.junction, None
        if junction is None:
            corridor, outcome = world.walk(None)
            self.expected_at = None
        else:
            if junction != self.expected_at:
                robot.arrive(junction)
            before = robot.chances(junction)
            way = self.dice.weighted(before) if self.steered is None else self.steered
            corridor, outcome = world.walk(way)
            length = len(corridor.cells) - 1
            passage = Passage(junction, way, length, corridor.reached, world.cell, corridor.junction, outcome)
            update = robot.learn(passage, self.dice)
            choice = Choice(self.choices, junction, before, way, robot.chances(junction), update)
            self.arrivals[junction.cell] = junction.heading
            self.choices, self.steered, self.expected_at = self.choices + 1, None, corridor.junction

        record = MazeRecord(world.episode, choice, corridor.cells, corridor.reached, outcome, world.steps)
        if outcome:
            if outcome == "exit":
                self.recent_exits = [*self.recent_exits[1 - RECENT_EXITS :], world.cell]
            world.next_try()
            self.choices, self.expected_at = 0, None
        return record

    def freeze(self) -> None:
        Loop.freeze(self)
        self.robot = cast(AnyRobot, greedy(self.robot))

    def apply(self, command: Command) -> None:
        world = self.world
        self.steered = None
        match command:
            case TakeOver(on):
                self.by_hand = on or self.robot.human
            case Steer(choice) if world.junction and 0 <= choice < len(world.junction.ways):
                self.steered = choice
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
        if not world.steps:
            self.choices, self.expected_at = 0, None

    def _resize(self, margins: Margins, spare_start: Cell) -> None:
        if any(margins):
            world, shift = self.world, margins.shift
            world.maze, world.cell = resized(world.maze, margins, spare_start), moved(world.cell, shift)
            self.origin = moved(self.origin, shift)
            self.expected_at = self.expected_at and in_maze(self.expected_at, shift)
            self.arrivals = {moved(cell, shift): heading for cell, heading in self.arrivals.items()}
            self.recent_exits = [moved(cell, shift) for cell in self.recent_exits]
