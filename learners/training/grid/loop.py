"""One agent on the grid: see, propose, review, act, learn."""

from typing import Self

from msgspec import structs

from learners.commands import Alter, Command, Contents, Edit, Role, Steer, Supervise, TakeOver
from learners.grid.agents import AGENTS, AnyRobot, AnySupervisor
from learners.grid.base import Planner
from learners.grid.records import Proposal
from learners.grid.tree import TreeSupervisor
from learners.learner import Learner
from learners.training.grid.records import MoveRecord, SweepRecord
from learners.training.loop import Loop
from sim.cells import Cell, Margins, moved
from sim.counts import Count
from sim.dice import Dice
from sim.grid.board import Board, GridScenario
from sim.grid.coding import GridCoding
from sim.grid.observation import ACTIONS, Action, Experience
from sim.grid.world import GridWorld


class GridLoop(Loop, tag="grid"):
    world: GridWorld
    robot: AnyRobot
    supervisor: AnySupervisor
    robot_dice: Dice
    supervisor_dice: Dice
    """Its own, so that a supervisor that only watches leaves the robot's draws as they were."""
    supervising: bool
    by_hand: bool
    steered: Action | None = None
    vetoes: Count = 0

    @classmethod
    def begin(cls, scenario: GridScenario, agent: str, seed: int) -> Self:
        dice = Dice.seeded("robot", seed), Dice.seeded("supervisor", seed)
        robot, supervisor = AGENTS.made(agent, dice[0].state, GridCoding(scenario.board.width))
        robot.task_gamma = scenario.board.gamma
        return cls(
            GridWorld.begin(scenario, seed), robot, supervisor, *dice, supervisor is not None, robot.human
        )

    @property
    def learners(self) -> dict[Role, Learner]:
        return (
            {"robot": self.robot, "supervisor": self.supervisor} if self.supervisor else {"robot": self.robot}
        )

    @property
    def needs_player(self) -> bool:
        return self.by_hand and self.steered is None

    def step(self) -> MoveRecord | SweepRecord:
        world, robot, supervisor, view = self.world, self.robot, self.supervisor, self.world.view
        if self.steered is not None:
            proposal, self.steered = Proposal(self.steered, robot.values(view.cell)), None
        elif isinstance(robot, Planner) and not robot.settled:
            return self._sweep(robot)
        else:
            proposal = robot.propose(view, self.robot_dice)
        action, penalty = proposal.action, 0.0
        review = supervisor.review(view, action, self.supervisor_dice) if supervisor else None
        if review and self.supervising and review.action != action:
            action, penalty = review.action, review.penalty
            self.vetoes += 1

        move, outcome = world.advance(action)
        experience = Experience(
            view, action, move.reward, move.after, outcome, move.failed, proposal.action, penalty
        )
        lesson = robot.learn(experience, self.robot_dice)
        if supervisor:
            supervisor.learn(experience)

        record = MoveRecord(
            world.episode,
            outcome,
            world.steps,
            self.vetoes,
            world.total_reward,
            world.failures,
            proposal,
            review,
            self.supervising,
            self.by_hand,
            experience,
            move,
            lesson,
        )
        if outcome:
            board, self.vetoes = world.board, 0
            world.next_episode()
            self._notice(board)
        return record

    def apply(self, command: Command) -> None:
        match command:
            case Supervise(on):
                if on and self.supervisor is None:
                    self.supervisor = TreeSupervisor()
                self.supervising = on
            case TakeOver(on):
                self.by_hand, self.steered = on or self.robot.human, None
            case Steer(choice) if choice in ACTIONS:
                self.steered = choice
            case Alter(contents):
                self._rebuild(self.world.board.changed(contents), (0, 0))
            case Edit(GridScenario() as scenario, contents, margins):
                self._rebuild(self._edited(scenario.board, contents, margins), margins.shift)
                self.world.reschedule(scenario.changes)
            case _:
                Loop.apply(self, command)

    def _sweep(self, planner: Planner) -> SweepRecord:
        from sim.grid.solver import dynamics  # late, because numpy and scipy are slow to import

        world = self.world
        sweep = planner.sweep(dynamics(world.board))
        return SweepRecord(
            world.episode, None, world.steps, self.vetoes, world.total_reward, world.failures, sweep
        )

    def _edited(self, wanted: Board, contents: Contents | None, margins: Margins) -> Board:
        """The rules, the wind and the letters' meanings are always the edit's. The cells may be today's."""
        if contents is None:
            return wanted
        today = self.world.board.resized(margins, wanted.start) if any(margins) else self.world.board
        painted = structs.replace(today, kinds=today.kinds | wanted.kinds).changed(contents)
        return structs.replace(wanted, rows=painted.rows, kinds=painted.kinds)

    def _rebuild(self, board: Board, shift: Cell) -> None:
        before, cell = self.world.board, moved(self.world.cell, shift)
        self.world.rebuild(board, cell)
        if any(shift):
            self.robot.renumber(shift)
            if self.supervisor:
                self.supervisor.renumber(shift)
        if self.world.cell != cell:
            self.robot.interrupt()
        self.robot.task_gamma = board.gamma
        self._notice(before)

    def _notice(self, before: Board) -> None:
        """Only a planner is told that the rules have changed."""
        if isinstance(self.robot, Planner) and self.world.board != before:
            self.robot.replan()
