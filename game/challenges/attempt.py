"""One go at a level: a run that goes through its stages, and takes only the moves that each allows."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from game.challenges.figures import LevelFigures, averaged, measured, stars_for
from game.challenges.level import Challenge, Level, Stage
from game.challenges.moves import ChooseOption, PlacePiece, PlayerMove, TimedMove, move_text
from game.challenges.settings import setting_commands
from game.challenges.worlds import PLACINGS
from game.session.tab import Tab
from game.session.worlds import PRESENTERS
from learners.commands import Command, Steer, Veto
from learners.training.history import Episode
from learners.training.run import Run
from sim.cells import Cell
from sim.errors import InputError, within
from sim.scenarios import load_scenario, scenario_name
from sim.toml_structs import suggestion, with_plain_keys
from sim.words import counted
from sim.worlds import world_called

AttemptPhase = Literal["waiting", "running", "ended", "judging", "over"]
"""The first three are of a stage. It waits for the player's plan, or until they are ready."""
CONTROLS = {"drive": Steer, "veto": Veto}


class Standing(Struct, frozen=True):
    """An attempt, as the window is told of it."""

    stage: int
    phase: AttemptPhase
    first_episode: int
    """Of this stage."""
    episodes: tuple[Episode, ...]
    """This stage's, so far."""
    counted: tuple[Episode, ...]
    """Those of all the stages that count, so far."""
    lives: int | None
    spots: tuple[Cell, ...]
    placed: tuple[Cell, ...]
    chosen: dict[str, str]
    changes_left: int | None
    figures: LevelFigures
    """So far. Once it is over, the means of all the seeds."""
    stars: int
    moves: tuple[TimedMove, ...]
    """Given once it is over."""


def first_run(challenge: Challenge, seed: int) -> Run:
    level = challenge.level
    if isinstance(level.scenario, dict):
        settings = with_plain_keys(level.scenario)
        if str(settings.pop("world", level.world)).strip().lower() != level.world:
            raise InputError(f"The level is in the {level.world}, and its [scenario] is not. Name one world.")
        scenario = world_called(level.world).read(settings, "", level.seed, level.legend).scenario
    else:
        scenario = load_scenario(
            scenario_name(level.world, level.scenario), level.seed, level.world, level.legend
        )
    return Run.on(scenario, level.title, level.agents, seed)


class Attempt(Tab):
    """It has no keeper, so nothing of it is written among the kept runs."""

    def __init__(self, challenge: Challenge, seed: int | None = None) -> None:
        super().__init__(first_run(challenge, challenge.level.seed if seed is None else seed))
        self.challenge = challenge
        self.moves: list[TimedMove] = []
        self._starts: list[int] = []
        """The first episode of each stage so far."""
        self._final_figures: LevelFigures | None = None
        self._enter()

    @property
    def level(self) -> Level:
        return self.challenge.level

    @property
    def stage(self) -> Stage:
        return self.level.stages[len(self._starts) - 1]

    @property
    def needs_player(self) -> bool:
        return self.phase != "running" or super().needs_player

    @property
    def last_episode(self) -> int:
        """This stage ends when so many are over."""
        return self._starts[-1] + self.stage.episodes

    @property
    def stars(self) -> int:
        return stars_for(self.level, self._final_figures) if self._final_figures else 0

    def step(self) -> None:
        super().step()
        if not self.run.state.step and (self.run.state.episode >= self.last_episode or self._lives() == 0):
            self.phase: AttemptPhase = "ended"

    def issue(self, command: Command) -> None:
        if self.phase != "running" and isinstance(command, Steer | Veto):
            return  # a key that came just too late
        if not (self.stage.control and isinstance(command, CONTROLS[self.stage.control])):
            raise InputError("This level does not allow that now.")
        assert isinstance(command, Steer | Veto)
        super().issue(command)
        if (timed := (self.run.state.moment, command)) not in self.moves[-1:]:
            self.moves.append(timed)

    def make(self, move: PlayerMove) -> None:
        if isinstance(move, Steer | Veto):
            self.issue(move)
        elif self.phase != "waiting" or not self.stage.planned:
            raise InputError("This level does not allow that now.")
        elif isinstance(move, PlacePiece):
            self._plan(self._with_cell(move.cell), self._chosen)
        else:
            self._plan(self._placed, self._with_option(move))

    def go(self) -> None:
        """The player is ready, and their plan stands."""
        if self.phase == "waiting":
            plan: list[PlayerMove] = [*map(PlacePiece, self._placed), *self._choices_changed(self._chosen)]
            self.moves += [(self.run.state.moment, move) for move in plan]
            self.phase = "running"

    def proceeding(self) -> Iterator[None]:
        """From a stage that has ended to the next or, after the last, to the result."""
        if self.phase != "ended":
            return
        if self._has_next_stage():
            self._enter()
            return
        self.phase, seeds = "judging", [self.figures()]
        for offset in range(1, self.level.seeds):
            other = Attempt(self.challenge, self.run.seed + offset)
            yield from other.replaying(self.moves)
            seeds.append(other.figures())
        self.phase, self._final_figures = "over", averaged(seeds)

    def replaying(self, moves: Sequence[TimedMove]) -> Iterator[None]:
        """Play all the stages with these moves, up to the result. It stops at a turn that is not taken."""
        due = sorted(moves, key=lambda timed: timed[0])[::-1]
        while self.phase != "ended" or self._has_next_stage():
            if self.phase == "ended":
                self._enter()
            while due and due[-1][0] <= self.run.state.moment:
                timed = due.pop()
                if isinstance(timed[1], Steer | Veto):
                    self.go()
                with within(f"the move {move_text(timed)!r}"):
                    self.make(timed[1])
            self.go()
            if self.needs_player:
                return
            self.step()
            yield

    def figures(self) -> LevelFigures:
        stages, task = self.level.stages, self.run.task
        found = measured(task, self._episodes([stage.counts for stage in stages]))
        for name in dict.fromkeys(stage.name for stage in stages if stage.name):
            own = measured(task, self._episodes([stage.name == name for stage in stages]))
            found |= {f"{name}.{figure}": value for figure, value in own.items()}
        return found

    def standing(self) -> Standing:
        history, budget = self.run.histories[0], self.stage.changes
        done = range(self._starts[-1], self.run.state.episode)
        return Standing(
            stage=len(self._starts) - 1,
            phase=self.phase,
            first_episode=self._starts[-1],
            episodes=tuple(history[episode] for episode in done),
            counted=tuple(self._counted()),
            lives=self._lives(),
            spots=self._spots,
            placed=self._placed,
            chosen=self._chosen,
            changes_left=budget and budget - self._spent(self._placed, self._chosen),
            figures=self._final_figures or self.figures(),
            stars=self.stars,
            moves=tuple(self.moves) if self._final_figures else (),
        )

    def _has_next_stage(self) -> bool:
        return len(self._starts) < len(self.level.stages) and self._lives() != 0

    def _enter(self) -> None:
        self._starts.append(self.run.state.episode)
        stage, loop = self.stage, self.run.state.entrants[0].loop
        for command in setting_commands(self.run, stage.settings):
            super().issue(command)
        self.phase = "waiting" if stage.planned or stage.control else "running"
        self._spots = tuple(PLACINGS[self.run.world].spots(loop, stage.place)) if stage.place else ()
        self._placed: tuple[Cell, ...] = ()
        self._chosen: dict[str, str] = {}
        if stage.planned:
            self._unplanned = self.run
            self._plan((), {choice.title: choice.at_first for choice in stage.choices})
        elif stage.control:
            self.forget_motion()

    def _plan(self, placed: tuple[Cell, ...], chosen: dict[str, str]) -> None:
        """Each plan is made afresh on a copy, so what is taken back leaves no trace."""
        stage, run = self.stage, self._unplanned.fork()
        if stage.changes and self._spent(placed, chosen) > stage.changes:
            raise InputError(f"You have only {counted(stage.changes, 'change')}. Take one back first.")
        values = {choice.key: choice.options[chosen[choice.title]] for choice in stage.choices}
        for command in setting_commands(run, values):
            run.issue(command)
        if placed:
            run.issue(PLACINGS[run.world].placed(run.state.entrants[0].loop, stage.place, placed))
        self.run, self.presenter = run, PRESENTERS[run.world](run)
        self._placed, self._chosen = placed, chosen
        self.forget_motion()

    def _with_cell(self, cell: Cell) -> tuple[Cell, ...]:
        if cell not in self._spots:
            raise InputError(f"Nothing can be placed at {list(cell)}.")
        if cell in self._placed:
            return tuple(one for one in self._placed if one != cell)
        return (cell,) if self.stage.changes == 1 else (*self._placed, cell)

    def _with_option(self, move: ChooseOption) -> dict[str, str]:
        choices = {choice.title: choice for choice in self.stage.choices}
        # A title and an option may both hold an = of their own.
        alike = (ChooseOption(one.title, option) for one in choices.values() for option in one.options)
        move = next((one for one in alike if _unspaced(one) == _unspaced(move)), move)
        if move.title not in choices:
            raise InputError(f"There is no choice called {move.title!r}. {suggestion(move.title, choices)}")
        if move.option not in (options := choices[move.title].options):
            raise InputError(f"There is no option called {move.option!r}. {suggestion(move.option, options)}")
        return self._chosen | {move.title: move.option}

    def _choices_changed(self, chosen: dict[str, str]) -> list[ChooseOption]:
        choices = self.stage.choices
        return [
            ChooseOption(one.title, chosen[one.title]) for one in choices if chosen[one.title] != one.at_first
        ]

    def _spent(self, placed: tuple[Cell, ...], chosen: dict[str, str]) -> int:
        return len(placed) + len(self._choices_changed(chosen))

    def _episodes(self, wanted: Sequence[bool]) -> list[list[Episode]]:
        """Of each entrant, in the wanted stages."""
        spans = zip(self._starts, [*self._starts[1:], self.run.state.episode], wanted, strict=False)
        numbers = [episode for first, last, want in spans if want for episode in range(first, last)]
        return [[history[episode] for episode in numbers] for history in self.run.histories]

    def _counted(self) -> list[Episode]:
        return self._episodes([stage.counts for stage in self.level.stages])[0]

    def _lives(self) -> int | None:
        if self.level.lives is None:
            return None
        lost = sum(self.run.task.outcomes[one.outcome].kind != "success" for one in self._counted())
        return max(self.level.lives - lost, 0)


def _unspaced(move: ChooseOption) -> str:
    return re.sub(r"\s*=\s*", "=", f"{move.title}={move.option}".strip())


def played(challenge: Challenge, moves: Sequence[TimedMove]) -> Attempt:
    """With no window, from its start to its result."""
    attempt = Attempt(challenge)
    for _ in attempt.replaying(moves):
        pass
    for _ in attempt.proceeding():
        pass
    return attempt
