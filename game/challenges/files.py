"""Find and read levels. A user's own is tried as it is read, so that a slip shows before anyone plays."""

import os
from pathlib import Path

from msgspec.structs import replace

from game.challenges.attempt import first_run
from game.challenges.figures import SLOT, measured, needs_of, read_needs
from game.challenges.level import Challenge, Level, Stage
from game.challenges.moves import read_move
from game.challenges.settings import setting_commands
from game.challenges.worlds import PLACINGS
from learners.training.run import Run
from sim.errors import InputError, within
from sim.file_kinds import check_kind
from sim.files import read_text
from sim.toml_structs import built, parsed, suggestion, unfenced
from sim.worlds import world_called

BUILT_IN = Path(__file__).with_name("levels")
MOST_BYTES = 1_000_000
MOST_STAGES = 100
MOST_CHOICES, MOST_OPTIONS = 4, 6
"""As many as the window has room for."""


def built_in() -> list[Challenge]:
    """In the order of their files, whose numbers are no part of their names."""
    paths = sorted(BUILT_IN.glob("[0-9]*.toml"))
    return [Challenge(path.stem.partition("-")[2], _level(path)) for path in paths]


def find(name_or_path: str | None) -> list[Challenge]:
    """All the built-in levels, one of them, a user's file, or those in a user's folder."""
    if name_or_path is None:
        return built_in()
    path = Path(name_or_path)
    if not name_or_path or (path.name == name_or_path and not path.suffix and not os.path.lexists(path)):
        ours = {one.name: one for one in built_in()}
        if name_or_path not in ours:
            advice = suggestion(name_or_path.lower(), ours)
            raise InputError(f"There is no level or file called {name_or_path!r}. {advice}")
        return [ours[name_or_path]]
    paths = sorted(path.glob("[!.]*.toml")) if os.path.isdir(path) else [path]  # noqa: PTH112, never raises
    if not paths:
        raise InputError(f"{path} holds no level. A level's file ends in .toml.")
    return [read_challenge(one) for one in paths]


def read_challenge(path: Path) -> Challenge:
    challenge = Challenge(path.stem, _level(path), str(path.resolve()))
    with within(str(path)):
        check(challenge)
    return challenge


def check(challenge: Challenge) -> None:
    level = challenge.level
    if len(level.stars) != 3:
        raise InputError(f"A level has three [[star]] tables, and this has {len(level.stars)}.")
    if len(level.stages) > MOST_STAGES:
        raise InputError(f"A level has at most {MOST_STAGES} stages, and this has {len(level.stages)}.")
    if level.seeds > 1 and any(stage.control for stage in level.stages):
        raise InputError("Driving and vetoes fit one seed only. Leave seeds out, and give more episodes.")
    if level.lives and not all(stage.control for stage in level.stages if stage.counts):
        raise InputError("With lives, each stage that counts needs a control.")
    if len(level.agents) > 1 and any(stage.choices for stage in level.stages):
        raise InputError("A level with choices has no room for rivals. Give one agent.")
    run = first_run(challenge, level.seed)
    player, *rivals = (entrant.loop for entrant in run.state.entrants)
    if any(rival.needs_player for rival in rivals):
        raise InputError("A rival cannot be human, since control is of the first of the agents.")
    if (player.by_hand or player.holds_veto) and not any(stage.control for stage in level.stages):
        control = "drive" if player.by_hand else "veto"
        raise InputError(f'With human among the agents, a [[stage]] needs control = "{control}".')
    for number, stage in enumerate(level.stages, 1):
        with within(f"[[stage]] number {number}"):
            _check_stage(stage, run)
    plain = list(measured(run.task, [[]]))
    known = plain + [f"{stage.name}.{figure}" for stage in level.stages if stage.name for figure in plain]
    texts = [level.idea, level.lesson, level.why, level.hint, *(one.say for one in level.advice)]
    texts += [text for stage in level.stages for text in (stage.say, stage.then)]
    used = [*(slot for text in texts for slot in SLOT.findall(text)), *filter(None, [level.best])]
    choices = [choice for stage in level.stages for choice in stage.choices]
    changes = [option for choice in choices for option in choice.options if option != choice.at_first]
    for number, advice in enumerate(level.advice, 1):
        with within(f"[[advice]] number {number}"):
            used += [need.figure for need in read_needs(advice.when, "when")] if advice.when else []
            if advice.chose and advice.chose not in changes:
                raise InputError(f"chose is no option to change to. {suggestion(advice.chose, changes)}")
    for number, star in enumerate(level.stars, 1):
        with within(f"[[star]] number {number}"):
            used += [need.figure for need in needs_of(star)]
    for figure in used:
        if figure not in known:
            raise InputError(f"There is no figure called {figure[:40]!r}. {suggestion(figure, known)}")
    with within("solution"):
        for move in level.solution:
            read_move(move)


def _level(path: Path) -> Level:
    text = read_text(path, MOST_BYTES)
    with within(str(path)):
        check_kind(text, "level")
        level = built(Level, parsed(unfenced(text)))
        level = replace(level, world=level.world.strip().lower())
        known = world_called(level.world).built_in
    if isinstance(level.scenario, str) and level.scenario not in known:
        return replace(level, scenario=str(path.resolve().parent / level.scenario))
    return level


def _check_stage(stage: Stage, run: Run) -> None:
    for command in setting_commands(run, stage.settings):
        run.issue(command)
    loop = run.state.entrants[0].loop
    if stage.control == "drive" and not loop.by_hand:
        raise InputError('To drive, the first of the agents must be "human".')
    if stage.control == "veto" and not loop.holds_veto:
        raise InputError('To veto, the first of the agents needs the supervisor human, as in "quick+human".')
    if loop.needs_player and stage.control != "drive":
        raise InputError('The agent human waits for keys that nobody has here. Add control = "drive".')
    if stage.place:
        if run.world not in PLACINGS:
            raise InputError(f"Nothing can be placed in the {run.world}. Offer a [[stage.choice]] instead.")
        PLACINGS[run.world].spots(loop, stage.place)
    titles = [choice.title for choice in stage.choices]
    if len(titles) > MOST_CHOICES or len(set(titles)) < len(titles):
        raise InputError(f"Give at most {MOST_CHOICES} choices, each with a title of its own.")
    for choice in stage.choices:
        with within(f"the choice {choice.title!r}"):
            if not 2 <= len(choice.options) <= MOST_OPTIONS:
                raise InputError(f"Give 2 to {MOST_OPTIONS} options, such as {{ low = 0.1, high = 0.5 }}.")
            if choice.at_first not in choice.options:
                raise InputError(f"start is not an option. {suggestion(choice.start, choice.options)}")
            for value in choice.options.values():
                trial = run.fork()
                for command in setting_commands(trial, {choice.key: value}):
                    trial.issue(command)
