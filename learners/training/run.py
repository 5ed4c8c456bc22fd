"""A run: one to four agents in the same world. The window, the command line and the tests all step this."""

from collections.abc import Callable, Iterator, Sequence
from time import perf_counter
from typing import Self

from msgspec import Struct

from learners.agents import default_agent
from learners.commands import Alter, Command, Edit, Tune
from learners.training.crossing import CrossingLoop
from learners.training.history import Episode, History
from learners.training.maze import MazeLoop
from learners.training.snapshots import Snapshot, Snapshots
from learners.training.state import Entrant, Loop, Moment, Record, RunState
from sim.crossing.road import Road
from sim.errors import InputError
from sim.scenarios import Scenario, World, load_scenario, scenario_name, world_of

MOST_ENTRANTS = 4
STEPS_BETWEEN_PAUSES = 16
"""How often a long job lets its caller look up."""


class Stamped(Struct, frozen=True):
    moment: Moment
    command: Command


class Run:
    """The present state, and what it takes to get to any other: commands, snapshots and replay."""

    def __init__(
        self,
        name: str,
        seed: int,
        state: RunState,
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

    @classmethod
    def start(
        cls, world: World, *agents: str, scenario: str | None = None, seed: int = 0, legend: str | None = None
    ) -> Self:
        """From names, as on the command line."""
        name = scenario_name(world, scenario)
        return cls.on(load_scenario(name, seed, world, legend), name, agents, seed)

    @classmethod
    def on(cls, scenario: Scenario, name: str, agents: Sequence[str], seed: int) -> Self:
        if len(agents) > MOST_ENTRANTS:
            raise InputError(f"A race takes up to {MOST_ENTRANTS} agents, not {len(agents)}.")
        agents = agents or [default_agent(world_of(scenario), name)]
        state = RunState(scenario, [Entrant(agent, _loop(scenario, agent, seed)) for agent in agents])
        return cls(name, seed, state, [History() for _ in agents], [], [Snapshot((0, 0), state.encoded())])

    @property
    def world(self) -> World:
        return world_of(self.state.scenario)

    def episodes(self, entrant: int = 0) -> list[Episode]:
        """Those that are over by now."""
        history = self.histories[entrant]
        return [history[episode] for episode in range(self.state.entrants[entrant].loop.world.episode)]

    def step(self) -> list[Record | None]:
        """One step of each entrant. One that has finished the episode waits for the rest, and gives None."""
        state = self.state
        records: list[Record | None] = []
        episode_over = True
        for entrant, history in zip(state.entrants, self.histories, strict=True):
            record = entrant.loop.step() if entrant.loop.world.episode == state.episode else None
            records.append(record)
            if record is None:
                continue
            if outcome := record.outcome:
                entrant.tally.add(outcome, record.steps, record.vetoes)
                if len(history) == state.episode:
                    history.append(outcome, record.steps, record.vetoes)
            else:
                episode_over = False
        if episode_over:
            state.episode, state.step = state.episode + 1, 0
        else:
            state.step += 1
        if state.commands_done < len(self.commands):
            self._replay_commands()
        return records

    def train(self, episodes: int, watch: Callable[[Record], object] | None = None) -> None:
        """Run so many more episodes. `watch` is given every record."""
        last = self.state.episode + episodes
        while self.state.episode < last:
            records = self.step()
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

    def seek(self, moment: Moment) -> None:
        """Go to any moment, past or future, with the knowledge of that moment."""
        for _ in self.seeking(moment):
            pass

    def seeking(self, moment: Moment) -> Iterator[None]:
        """`seek` in short pieces, leaving snapshots on the way."""
        snapshot = self.snapshots.at_or_before(moment)
        if not snapshot.moment <= self.state.moment <= moment:
            self.state = RunState.decoded(snapshot.state)
            self._replay_commands()
        while self.state.moment < moment:
            started = perf_counter()
            for _ in range(STEPS_BETWEEN_PAUSES):
                if self.state.moment < moment:
                    self.step()
            self.snapshots.worked(perf_counter() - started, self.state)
            yield

    def fork(self) -> Self:
        """A copy to try things on. It keeps no history."""
        state = RunState.decoded(self.state.encoded())
        histories = [History() for _ in state.entrants]
        return type(self)(
            self.name, self.seed, state, histories, list(self.commands), list(self.snapshots.kept)
        )

    def _replay_commands(self) -> None:
        state = self.state
        while (
            state.commands_done < len(self.commands)
            and self.commands[state.commands_done].moment <= state.moment
        ):
            self._apply(self.commands[state.commands_done].command)
            state.commands_done += 1

    def _apply(self, command: Command) -> None:
        entrants = self.state.entrants
        if isinstance(command, Alter | Edit):
            for entrant in entrants:
                entrant.loop.apply(command)
            if isinstance(command, Edit):
                self.state.scenario = command.scenario
            return
        if not 0 <= command.entrant < len(entrants):
            raise InputError(f"There is no entrant {command.entrant}: this run has {len(entrants)}, from 0.")
        loop = entrants[command.entrant].loop
        if not isinstance(command, Tune):
            loop.apply(command)
        elif command.role in loop.learners:
            loop.learners[command.role].tune(command.name, command.value)
        else:
            raise InputError(f"{entrants[command.entrant].agent} has no {command.role}.")


def _loop(scenario: Scenario, agent: str, seed: int) -> Loop:
    if isinstance(scenario, Road):
        return CrossingLoop.begin(scenario, agent, seed)
    return MazeLoop.begin(scenario, agent, seed)
