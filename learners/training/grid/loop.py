"""An agent on the grid, where a planner sweeps before it moves."""

from msgspec import structs

from learners.commands import Alter, Command, Contents, Edit
from learners.general.agents import GeneralSupervisor
from learners.general.tabular import Tabular
from learners.grid.agents import AGENTS, AnyRobot
from learners.grid.planners import Sweep, ValueIteration
from learners.training.loop import Loop
from learners.training.records import Record, Step
from sim.cells import Cell, Margins
from sim.coding import Experience
from sim.grid.board import Board, GridScenario, Move
from sim.grid.observation import Action, View
from sim.grid.world import GridWorld


class MoveRecord(Step, frozen=True, gc=False):
    experience: Experience[View]
    move: Move

    @property
    def cell(self) -> Cell:
        """Where the move began."""
        return self.experience.view.cell

    @property
    def slipped(self) -> bool:
        return self.move.direction != int(self.experience.action)


class SweepRecord(Record, frozen=True, gc=False):
    """The robot stood still, so the counts are as they were."""

    sweep: Sweep


class GridLoop(Loop, tag="grid"):
    agents = AGENTS

    world: GridWorld
    actor: AnyRobot
    supervisor: GeneralSupervisor | None

    def __post_init__(self) -> None:
        self._tell_discount()

    def step(self, watched: bool = True) -> Record:
        world, robot = self.world, self.actor
        if not isinstance(robot, ValueIteration) or robot.settled or self.steered is not None:
            return MoveRecord(*self.take(world.view))
        from sim.grid.solver import dynamics  # late, because numpy and scipy are slow to import

        counts = world.steps, self.vetoes, self.total_reward, self.failures
        return SweepRecord(world.episode, None, *counts, robot.sweep(dynamics(world.board)))

    def advance(self, view: View, action: Action) -> tuple[Experience[View], tuple[Move]]:
        move, outcome = self.world.advance(action)
        terminal = move.outcome is not None
        return Experience(view, action, move.reward, move.after, outcome, move.failed, terminal), (move,)

    def next_episode(self) -> None:
        board = self.world.board
        Loop.next_episode(self)
        self._notice(board)

    def apply(self, command: Command) -> None:
        match command:
            case Alter(contents):
                self._rebuild(self.world.board.changed(contents))
            case Edit(GridScenario() as scenario, contents, margins):
                self._rebuild(self._edited(scenario.board, contents, margins))
                self.world.reschedule(scenario.changes)
            case _:
                Loop.apply(self, command)

    def _edited(self, wanted: Board, contents: Contents | None, margins: Margins) -> Board:
        """The rules, the wind and the letters' meanings are always the edit's. The cells may be today's."""
        if contents is None:
            return wanted
        today = self.world.board.resized(margins, wanted.start) if any(margins) else self.world.board
        painted = structs.replace(today, kinds=today.kinds | wanted.kinds).changed(contents)
        return structs.replace(wanted, rows=painted.rows, kinds=painted.kinds)

    def _rebuild(self, board: Board) -> None:
        before, cell = self.world.board, self.world.cell
        self.world.rebuild(board)
        if self.world.cell != cell:
            self.actor.arrive(self.world.view)
        self._tell_discount()
        self._notice(before)

    def _tell_discount(self) -> None:
        if isinstance(self.actor, Tabular):
            self.actor.task_gamma = self.world.board.gamma

    def _notice(self, before: Board) -> None:
        """Only a planner is told that the rules have changed."""
        if isinstance(self.actor, ValueIteration) and self.world.board != before:
            self.actor.replan()
