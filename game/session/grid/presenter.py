"""What is remembered of a grid for its picture: trails, the latest update, and what has just changed."""

import math
import sys
from collections import deque
from collections.abc import Sequence
from copy import copy

from msgspec.structs import replace

from game.session.grid import editing
from game.session.grid.picture import UNKNOWN, BestMove, Footstep, GridFocus, GridOverview, GridScene
from game.session.grid.sheets import sheets_of
from game.session.showing.picture import Focus, Picture
from game.session.showing.presenter import Presenter
from learners.commands import Alter, Command, Edit
from learners.general.one_step import QLearning
from learners.grid.planners import Sweep, ValueIteration
from learners.training.grid.beliefs import belief_at
from learners.training.grid.loop import GridLoop, MoveRecord, SweepRecord
from sim.cells import Cell
from sim.grid.board import FLOOR, WALL, Board, GridScenario

GridPicture = Picture[GridScenario, GridScene, GridOverview]
TRAIL_STEPS = 12
NEWS_FOR_EPISODES = 5


def _route_length(picture: GridPicture, index: int) -> str:
    route, board = picture.overview.sheets[index].route, picture.entrants[index].scene.board
    return str(len(route) - 1) if route and editing.is_goal(board.kind(route[-1])) else "–"


def _start_value(picture: GridPicture, index: int) -> str:
    return f"{picture.entrants[index].scene.start_value:z.2f}".replace("-", "−")


def _valued(picture: GridPicture, index: int) -> str:
    """How many cells have a value other than 0."""
    shades = picture.overview.sheets[index].shades
    return f"{len(shades) - shades.count(UNKNOWN):,}"


class GridPresenter(Presenter[GridScenario, GridLoop]):
    window = 20
    failure_name = "fall"
    steps_remembered = sys.maxsize
    slow_imports = ("sim.grid.solver",)
    figures = {"route": _route_length, "start_value": _start_value, "valued": _valued}

    def __init__(self, run: editing.GridRun) -> None:
        super().__init__(run)
        self._searched: tuple[Board, int | None] | None = None

    @property
    def discounts(self) -> bool:
        return editing.board_of(self.run).gamma < 1

    def forget_motion(self) -> None:
        super().forget_motion()
        self._trails: list[deque[Footstep]] = [deque(maxlen=TRAIL_STEPS) for _ in self.loops]
        self._latest: dict[int, MoveRecord | SweepRecord] = {}
        self._backups: dict[int, BestMove] = {}
        self._planners: dict[int, ValueIteration] = {}
        """As they were before the latest step."""

    def before_step(self) -> None:
        robots = enumerate(loop.actor for loop in self.loops)
        self._planners = {index: copy(robot) for index, robot in robots if isinstance(robot, ValueIteration)}

    def follow(self, index: int, record: MoveRecord | SweepRecord) -> None:
        self._latest[index], trail = record, self._trails[index]
        if isinstance(record, SweepRecord):
            trail.clear()
            self._backups[index] = _backup(self.loops[index].world.board, record.sweep, self._planners[index])
            return
        super().follow(index, record)
        if record.steps == 1:
            trail.clear()
        trail.append(Footstep(record.cell, record.move.landed, record.move.reward))

    def issued(self, command: Command) -> None:
        if isinstance(command, Alter):
            self._latest = {n: one for n, one in self._latest.items() if isinstance(one, MoveRecord)}

    def come_to_rest(self) -> None:
        for trail in () if self.run.state.step else self._trails:
            trail.clear()

    def scene(self, index: int, record: object, upcoming: None, focus: Focus) -> GridScene:
        loop, latest = self.loops[index], self._latest.get(index)
        traces: dict[Cell, float] = {}
        for ((column, row), _), trace in (
            loop.actor.traces.items() if isinstance(loop.actor, QLearning) else ()
        ):
            traces[column, row] = max(trace, traces.get((column, row), 0))
        start = belief_at(loop, loop.world.board.start)
        close_up = loop.world.cell
        if isinstance(record, MoveRecord) and record.outcome:
            close_up = record.move.landed if record.outcome == "stall" else record.cell
        return GridScene(
            board=loop.world.board,
            cell=loop.world.cell,
            close_up=close_up,
            start_value=start.value if start else 0.0,
            latest=latest,
            backup=self._backups[index] if isinstance(latest, SweepRecord) else None,
            trail=tuple(self._trails[index]),
            traces=traces,
            plans=isinstance(loop.actor, ValueIteration),
        )

    def overview(self, first_scene: GridScene, focus: Focus, hurrying: bool) -> GridOverview:
        detail, news = focus.detail or GridFocus(), self._news(first_scene.board)
        detail = replace(detail, picked=detail.picked or first_scene.close_up)
        return GridOverview(*sheets_of(self.loops, detail, bool(news)), detail.truth, news)

    def best(self, first_scene: GridScene, hurrying: bool) -> float | None:
        """Where a robot slips, the fewest moves would be luck and not skill."""
        board = first_scene.board
        if board.slip or any(board.kinds[letter].slip for letter in {*"".join(board.rows)} - {WALL}):
            return None
        return self._fewest_moves(board)

    def label(self, alter: Alter) -> str:
        letters = [letter for _, letter in alter.contents]
        kinds = [editing.board_of(self.run).kinds.get(letter) for letter in letters]
        if len(letters) == 2 and FLOOR in letters:
            goal, hazard = any(map(editing.is_goal, kinds)), any(map(editing.is_hazard, kinds))
            return (
                "goal moved"
                if goal
                else "hazard moved"
                if hazard
                else "wall moved"
                if WALL in letters
                else "changed"
            )
        return "opened" if set(letters) == {FLOOR} else "changed"

    def inverse(self, edit: Edit) -> Edit:
        return editing.inverse(self.run, edit)

    def flaw(self) -> str | None:
        board = editing.board_of(self.run)
        if _pays_for_ever(board):
            return (
                "A reward is paid on every visit, so going back for it now beats any goal. With γ at 1, "
                "values will grow without limit."
            )
        return None if self._fewest_moves(board) is not None else "There is now no way to a goal."

    def switch(self, picked: Sequence[Cell]) -> Alter:
        return editing.switch(self.run, picked)

    def as_shown(self) -> GridScenario:
        return editing.as_shown(self.run)

    def _fewest_moves(self, board: Board) -> int | None:
        if self._searched is None or self._searched[0] != board:
            self._searched = board, editing.fewest_moves(board)
        return self._searched[1]

    def _news(self, board: Board) -> tuple[Cell, ...]:
        """Without what has since been painted over."""
        contents = latest.contents if (latest := self.recent_change(NEWS_FOR_EPISODES)) else ()
        return tuple(cell for cell, letter in contents if board.holds(cell) and board.letter(cell) == letter)


def _pays_for_ever(board: Board) -> bool:
    if board.gamma < 1 or not any(
        board.is_state(cell) and board.reward_at(cell) > 0 for cell in board.cells()
    ):
        return False
    from sim.grid.solver import solved  # late, because numpy and scipy are slow to import

    return solved(board).value(board.start) == math.inf


def _backup(board: Board, sweep: Sweep, before: ValueIteration) -> BestMove:
    """The inputs of its best move's value."""
    action = sweep.action_values.index(max(sweep.action_values))
    slip, moves = board.ways(sweep.cell)
    ways = ((1 - slip, moves[action]), (slip / 2, moves[action - 1]), (slip / 2, moves[action - 3]))
    return BestMove(
        action,
        sum(chance * move.reward for chance, move in ways),
        sum(chance * before.value(move.after.cell) for chance, move in ways),
        tuple(move.after.cell for chance, move in ways if chance),
    )
