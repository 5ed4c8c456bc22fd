"""What is remembered of a maze for its picture: trails, the last choice, what a player has seen."""

import sys
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import takewhile

from game.session.maze import editing, scenes
from game.session.maze.footprints import Footprints
from game.session.maze.picture import MazeFocus, MazeOverview, MazeScene, Visited, Watch
from game.session.maze.watching import TRIES_SHOWN, JunctionWatch
from game.session.showing.picture import Focus, Picture
from game.session.showing.presenter import Presenter
from learners.commands import Alter, Command, Edit, TakeOver
from learners.general.tabular import Tabular
from learners.maze.base import Robot
from learners.maze.records import Outlook
from learners.training.maze.loop import MazeLoop, MazeRecord, in_maze, in_maze_words
from sim.cells import Cell, moved, moved_back
from sim.maze.layout import Content, Maze, MazeScenario
from sim.maze.observation import Reached
from sim.words import Noun

MazePicture = Picture[MazeScenario, MazeScene, MazeOverview]
TRAIL_CELLS = 90
NEWS_FOR_TRIES = 8


def _best_chance(picture: MazePicture, index: int) -> str:
    watch = picture.overview.watch
    return f"{max(watch.points[-1][1]):.0%}" if watch and watch.points else "–"


def _tries_to_turn(picture: MazePicture, index: int) -> str:
    changed = max((episode for episode, _ in picture.marks if episode <= picture.moment[0]), default=0)
    points = picture.overview.watch.points if picture.overview.watch else ()
    favourites = [(tries, chances.index(max(chances))) for tries, chances in points if tries >= changed]
    return next((str(tries - changed) for tries, way in favourites if way != favourites[0][1]), "–")


class MazePresenter(Presenter[MazeScenario, MazeLoop]):
    episode_noun = Noun("try", "tries")
    failing = ("failure", "timeout")
    failure_name = "failed try"
    steps_remembered = sys.maxsize
    figures = {"chance": _best_chance, "turned": _tries_to_turn}

    def __init__(self, run: editing.MazeRun) -> None:
        super().__init__(run)
        self._watch = JunctionWatch()
        self._footprints: dict[int, Footprints] = {}
        self._seen: dict[Cell, Reached | None] = {}
        """By the cells' first numbers, which stay the same when the maze grows."""

    def forget_motion(self) -> None:
        super().forget_motion()
        self._choices: dict[int, MazeRecord] = {}
        self._trails: list[deque[Cell]] = [deque(maxlen=TRAIL_CELLS) for _ in self.loops]
        self._mazes: dict[int, Maze] = {}
        """As each robot's latest step found them: a scheduled change follows a try at once."""

    def before_step(self) -> None:
        for index, loop in enumerate(self.loops):
            if loop.world.episode == self.run.state.episode:
                self._mazes[index] = loop.world.maze

    def follow(self, index: int, record: MazeRecord) -> None:
        trail, loop = self._trails[index], self.run.state.entrants[index].loop
        if record.steps == len(record.cells) - 1:
            trail.clear()
            trail.append(record.cells[0])
        trail.extend(record.cells[1:])
        super().follow(index, record)
        if record.decision:
            self._choices[index] = record
        if loop.by_hand:
            cells = [moved_back(cell, loop.origin) for cell in record.cells]
            self._seen |= dict.fromkeys(cells) | {cells[-1]: record.reached}

    def issued(self, command: Command) -> None:
        self._watch.forget_after(self.run.state.episode)
        if isinstance(command, TakeOver) or (isinstance(command, Edit) and command.contents is None):
            self._seen = {}

    def come_to_rest(self) -> None:
        self._mazes = {}
        for trail in () if self.run.state.step else self._trails:
            trail.clear()

    def scene(self, index: int, record: MazeRecord | None, upcoming: None, focus: Focus) -> MazeScene:
        loop, last = self.loops[index], self._choices.get(index)
        # A scheduled change is shown with the next try, but the user's own is shown as soon as can be.
        maze, walked_in = self._mazes.get(index, loop.world.maze), None
        if record and maze != loop.world.maze and self._altered_since(record.episode):
            maze, walked_in = loop.world.maze, maze
        outlook = Outlook()
        if isinstance(loop.actor, Robot):
            outlook = loop.actor.outlook(len(last.decision.before) if last and last.decision else 2)
        signs, crowded = scenes.signs_in(loop, maze, (focus.detail or MazeFocus()).area)
        return MazeScene(
            maze=maze,
            origin=loop.origin,
            walked_in=walked_in,
            cell=loop.world.cell,
            junction=loop.world.junction,
            record=record,
            last_choice=last,
            trail=tuple(self._trails[index]),
            visited=self._visited(index, loop, record),
            signs=signs,
            outlook=scenes.in_view(outlook, signs, loop.origin),
            crowded=crowded,
            has_values=isinstance(loop.actor, Tabular) or loop.actor.generalises,
            mapped=len(outlook.known or ()),
            routes=tuple(scenes.path_of(maze, plan, loop.origin) for plan in outlook.plans),
        )

    def overview(self, first_scene: MazeScene, focus: Focus, hurrying: bool) -> MazeOverview:
        playing = any(loop.by_hand for loop in self.loops)
        return MazeOverview(
            self._news(first_scene.maze),
            self._watched(first_scene.maze, (focus.detail or MazeFocus()).watched, hurrying),
            {moved(cell, first_scene.origin): end for cell, end in self._seen.items()} if playing else None,
        )

    def best(self, first_scene: MazeScene, hurrying: bool) -> float | None:
        return first_scene.maze.shortest

    def label(self, alter: Alter) -> str:
        contents = [content for _, content in alter.contents]
        if len(contents) == 1:
            return "opened" if contents == ["floor"] else f"new {editing.CONTENT_WORDS[contents[0]]}"
        return "switched" if len(contents) == 2 and "exit" in contents else "changed"

    def chore(self) -> Iterator[None] | None:
        return self._watch.filling(self.run) if self._watch.missing(self.run) else None

    def inverse(self, edit: Edit) -> Edit:
        return editing.inverse(self.run, edit)

    def flaw(self) -> str | None:
        return "There is now no route to an exit." if self.loops[0].world.maze.shortest is None else None

    def switch(self, picked: Sequence[Cell]) -> Alter:
        return editing.switch(self.run, picked)

    def as_shown(self) -> MazeScenario:
        return editing.as_shown(self.run)

    def _visited(self, index: int, loop: MazeLoop, record: MazeRecord | None) -> Visited:
        if index not in self._footprints or not self._footprints[index].fit(loop):
            self._footprints[index] = Footprints(loop)
        return self._footprints[index].gather(loop, record)

    def _altered_since(self, episode: int) -> bool:
        done = reversed(self.run.commands[: self.run.state.commands_done])
        recent = takewhile(lambda stamped: stamped.moment[0] >= episode, done)
        return any(isinstance(stamped.command, Alter) for stamped in recent)

    def _news(self, maze: Maze) -> tuple[tuple[Cell, Content], ...]:
        """The latest change, for a few tries, without what has since been drawn over."""
        if (latest := self.recent_change(NEWS_FOR_TRIES, begun=True)) is None:
            return ()
        latest = dict(editing.alterations(self.run)).get(latest, latest)
        return tuple(
            (cell, content)
            for cell, content in in_maze_words(latest.contents)
            if (cell == maze.start if content == "start" else content == editing.content_of(maze, cell))
        )

    def _watched(self, maze: Maze, cell: Cell | None, hurrying: bool) -> Watch | None:
        watch, now, loop = self._watch, self.run.state.episode, self.loops[0]
        # It stays with one side of arrival, or its chart would start over each time the robot came by.
        if cell is None or not (watch.junction and watch.junction.cell == cell and watch.is_in(loop)):
            first_met = maze.corridor(maze.start, None, None).junction
            junction = first_met if cell is None else scenes.approached(loop, maze, moved(cell, loop.origin))
            watch.turn_to(junction and loop.known(junction))
        if hurrying or not self.run.state.step:
            watch.note(self.run)
        if watch.junction is None:
            return None
        points = sorted(point for point in watch.points.items() if point[0] <= now and point[1])
        # Fast-forward only samples, and a line from the first tries to those would show a false slow climb.
        first = min(now - TRIES_SHOWN, now // 2) if hurrying else now - TRIES_SHOWN
        shown = [point for point in points if point[0] >= first][-TRIES_SHOWN - 1 :]
        return Watch(in_maze(watch.junction, loop.origin), tuple(shown), bool(watch.missing(self.run)))
