"""A run: one to four agents in the same world. The window, the command line and the tests all step this."""

import struct
import warnings
from collections.abc import Callable, Iterator, Sequence
from time import perf_counter
from typing import Generic, Self

from msgspec import Struct

from learners.commands import AgentCommand, Alter, Command, Edit, Tune, Veto
from learners.training.history import Ending, Episode, History
from learners.training.records import Record
from learners.training.snapshots import Snapshot, Snapshots
from learners.training.state import Entrant, Moment, RunState
from learners.training.task import SomeLoop, Task
from learners.training.worlds import TASKS
from sim.errors import InputError
from sim.scenarios import open_scenario, scenario_name
from sim.world import Opened, Scenario, SomeScenario

MOST_ENTRANTS = 4
STEPS_BETWEEN_PAUSES = 16
"""How often a long job lets its caller look up."""


class Stamped(Struct, Generic[SomeScenario], frozen=True):
    moment: Moment
    command: AgentCommand | Alter | Edit[SomeScenario]


class ReplayWarning(UserWarning):
    """A replay did not come out as the run was recorded."""


def warn_of_departure(episode: int) -> None:
    warnings.warn(ReplayWarning(departure_words(f"episode {episode}")), stacklevel=2)


def departure_words(episode: str) -> str:
    return (
        f"From {episode} the replay differs from the recorded run, as it can with another version or a "
        "learner's own randomness. The totals and the history stay the recorded ones."
    )


class Run(Generic[SomeScenario, SomeLoop]):
    """The present state, and what it takes to get to any other: commands, snapshots and replay.

    Where a replay departs from the record, the record wins: the totals count the recorded episodes, and
    the run returns to the recorded state at the next snapshot. The last snapshot is where a rewind began.
    """

    def __init__(
        self,
        name: str,
        seed: int,
        state: RunState[SomeScenario, SomeLoop],
        histories: list[History],
        commands: list[Stamped],
        snapshots: list[Snapshot],
    ) -> None:
        self.name = name
        """The scenario's, as it was typed."""
        self.seed = seed
        self.state = state
        self.histories = histories
        """One for each entrant. After a rewind they reach past the present."""
        self.commands = commands
        self.snapshots = Snapshots(snapshots)
        self.on_departure: Callable[[int], object] = warn_of_departure
        """Told the first episode in which a replay differs."""
        self.source: str | None = None
        """The saved run that it was read from."""
        self.reading: tuple[str, ...] = ()
        """How its scenario's file was read, for whoever opened it."""
        self._replaying = False
        self._replay_commands()

    @classmethod
    def start(
        cls, world: str, *agents: str, scenario: str | None = None, seed: int = 0, legend: str | None = None
    ) -> Self:
        """From names, as on the command line."""
        name = scenario_name(world, scenario)
        return cls.of(open_scenario(name, seed, world, legend), name, agents, seed)

    @classmethod
    def of(cls, opened: Opened, name: str, agents: Sequence[str], seed: int) -> Self:
        run = cls.on(opened.scenario, name, agents, seed)
        run.reading = opened.reading
        return run

    @classmethod
    def on(cls, scenario: Scenario, name: str, agents: Sequence[str], seed: int) -> Self:
        if len(agents) > MOST_ENTRANTS:
            raise InputError(f"A race takes up to {MOST_ENTRANTS} agents, not {len(agents)}.")
        task = TASKS[scenario.world_name()]
        agents = agents or [task.default_agent(name)]
        state: RunState = RunState(
            scenario, [Entrant(one, task.begin(scenario, one, seed)) for one in agents]
        )
        return cls(name, seed, state, [task.history() for _ in agents], [], [Snapshot.of(state)])

    @property
    def world(self) -> str:
        return self.state.scenario.world_name()

    @property
    def task(self) -> Task[SomeScenario, SomeLoop]:
        return TASKS[self.world]

    @property
    def steps(self) -> int:
        """In the episodes that are over. In a race, of whoever has taken the fewest."""
        return min([sum(entrant.tally.steps.values()) for entrant in self.state.entrants])

    def episodes(self, entrant: int = 0) -> list[Episode]:
        """Those that are over by now."""
        history = self.histories[entrant]
        return [history[episode] for episode in range(self.state.entrants[entrant].loop.world.episode)]

    def step(self, stride: bool = False) -> list[Record | None]:
        """One step of each entrant. One that has finished the episode waits for the rest, and gives None.

        With `stride` it may take several within the episode, which is quicker if nobody reads the records.
        """
        try:
            records = self._replay_step() if self._replaying else self._step(self._record, stride)
        except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError, struct.error) as error:
            if self.source is None or isinstance(error, InputError):
                raise
            # No check on opening can foresee all that a learner will make of its saved knowledge.
            raise InputError(f"{self.source} cannot go on, and may be damaged: {error!r}.") from error
        if perf_counter() > self.snapshots.due:
            self.snapshots.take(self.state)
        return records

    def train(self, episodes: int, watch: Callable[[Record], object] | None = None) -> None:
        """Run so many more episodes. `watch` is given every record."""
        last = self.state.episode + episodes
        while self.state.episode < last:
            records = self.step(stride=not watch)
            if watch:
                for record in filter(None, records):
                    watch(record)

    def issue(self, command: Command) -> None:
        """Do it now. What had followed this moment, before a rewind, no longer happens."""
        self._apply(command)
        state = self.state
        self.commands[state.commands_done :] = [Stamped(state.moment, command)]
        state.commands_done += 1
        self.snapshots.drop_after(state.moment)
        for entrant, history in zip(state.entrants, self.histories, strict=True):
            history.truncate(entrant.loop.world.episode)
        self._end_replay()

    def seek(self, moment: Moment) -> None:
        """Go to any moment, past or future, with the knowledge of that moment."""
        for _ in self.seeking(moment):
            pass

    def seeking(self, moment: Moment) -> Iterator[None]:
        """`seek` in short pieces."""
        if moment < self.state.moment and not self._replaying:
            self.snapshots.take(self.state)
        snapshot = self.snapshots.at_or_before(moment)
        if not snapshot.moment <= self.state.moment <= moment:
            self._restore(snapshot)
            self._replay_commands()
        while self.state.moment < moment:
            for _ in range(STEPS_BETWEEN_PAUSES):
                if self.state.moment < moment:
                    self.step()
            yield

    def fork(self) -> Self:
        """A copy to try things on."""
        state, histories = RunState.decoded(self.state.encoded()), [one.copy() for one in self.histories]
        fork = type(self)(self.name, self.seed, state, histories, [*self.commands], [*self.snapshots.kept])
        fork.on_departure, fork.source = self.on_departure, self.source
        return fork

    def _step(
        self, count: Callable[[Entrant, History, Ending], None], stride: bool = False
    ) -> list[Record | None]:
        state = self.state
        records: list[Record | None] = []
        first, episode_over = state.step, True
        last = first + STEPS_BETWEEN_PAUSES * stride
        for entrant, history in zip(state.entrants, self.histories, strict=True):
            loop, state.step = entrant.loop, first
            record = loop.step(not stride) if loop.world.episode == state.episode else None
            while record and not record.outcome and state.step < last:
                state.step += 1
                record = loop.step(False)
            records.append(record)
            if record is None:
                continue
            if outcome := record.outcome:
                count(
                    entrant,
                    history,
                    (outcome, record.steps, record.vetoes, record.total_reward, record.failures),
                )
            else:
                episode_over = False
        if episode_over:
            state.episode, state.step = state.episode + 1, 0
        else:
            state.step = last + 1
        return records

    @staticmethod
    def _record(entrant: Entrant, history: History, ending: Ending) -> None:
        outcome, steps, vetoes, _, failures = ending
        entrant.tally.add(outcome, steps, vetoes, failures)
        history.append(*ending)

    def _recall(self, entrant: Entrant, history: History, ending: Ending) -> None:
        state = self.state
        if state.episode < len(history):
            recorded = history[state.episode]
            entrant.tally.add(recorded.outcome, recorded.steps, recorded.vetoes, recorded.failures)
            if ending != recorded:
                self._depart()
        elif state.moment < self.snapshots.kept[-1].moment:
            self._depart()  # the recorded run was left with this episode still under way
        else:
            self._record(entrant, history, ending)

    def _replay_step(self) -> list[Record | None]:
        state, before, last = self.state, self.state.moment, self.snapshots.kept[-1]
        records = self._step(self._recall)
        reached = self.snapshots.at_or_before(state.moment)
        if any(ahead < 0 for ahead in self._episodes_ahead()):
            self._restore(last)
        elif reached.moment > before and not reached.departed and (state.departed or reached is last):
            self._restore(reached)  # the last one always, since knowledge can differ where outcomes do not
        self._replay_commands()
        return records

    def _restore(self, snapshot: Snapshot) -> None:
        self.state.become(RunState.decoded(snapshot.state))

    def _replay_commands(self) -> None:
        state, commands = self.state, self.commands
        while state.commands_done < len(commands) and commands[state.commands_done].moment <= state.moment:
            try:
                self._apply(commands[state.commands_done].command)
            except InputError:
                self._depart()  # it fitted the recorded run
            state.commands_done += 1
        self._replaying = self._has_future()
        if not self._replaying:
            self._end_replay()

    def _depart(self) -> None:
        if not self.state.departed:
            self.state.departed = True
            self.on_departure(self.state.episode)

    def _end_replay(self) -> None:
        """The run goes on from here, so this state is now the recorded one."""
        self._replaying = False
        if self.state.departed:
            self.state.departed = False
            self.snapshots.take(self.state)

    def _has_future(self) -> bool:
        return (
            self.state.moment < self.snapshots.kept[-1].moment
            or self.state.commands_done < len(self.commands)
            or any(self._episodes_ahead())
        )

    def _episodes_ahead(self) -> Iterator[int]:
        for entrant, history in zip(self.state.entrants, self.histories, strict=True):
            yield len(history) - entrant.loop.world.episode

    def _apply(self, command: Command) -> None:
        entrants = self.state.entrants
        if isinstance(command, Edit) and command.scenario.world_name() != self.world:
            raise InputError(f"This run is in the {self.world}, and the edit is for another world.")
        if isinstance(command, Alter | Edit):
            for entrant in entrants:
                entrant.loop.apply(command)
            if isinstance(command, Edit):
                self.state.scenario = command.scenario
            return
        if not 0 <= command.entrant < len(entrants):
            raise InputError(f"There is no entrant {command.entrant}: this run has {len(entrants)}, from 0.")
        loop = entrants[command.entrant].loop
        if isinstance(command, Veto):
            if not (holders := [one for one in loop.learners.values() if one.holds_veto]):
                raise InputError("You hold no veto here. Choose the supervisor human.")
            holders[0].veto()
        elif not isinstance(command, Tune):
            loop.apply(command)
        elif command.role in loop.learners:
            loop.learners[command.role].tune(command.name, command.value)
        else:
            raise InputError(f"{entrants[command.entrant].agent} has no {command.role}.")
