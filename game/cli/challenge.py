"""`giveway challenge`: play the levels, or check that they can be won."""

from json import dumps
from typing import Annotated

from typer import Argument, Exit, Option

from game.cli.options import JsonOption, LightOption
from game.cli.window import check_panels, open_challenges
from sim.errors import InputError, within

UNSOUND = 1


def challenge(
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="Your own level, a folder of them, or a level's name.")
    ] = None,
    verify: Annotated[
        bool, Option("--verify", help="Play each with no window: by its solution, and with no input.")
    ] = False,
    json: JsonOption = False,
    light: LightOption = False,
) -> None:
    """Play the challenges: short levels, for up to three stars each."""
    from game.challenges.attempt import played
    from game.challenges.files import find
    from game.challenges.moves import read_move

    if json and not verify:
        raise InputError("--json gives the result of --verify. Give both, or neither.")
    challenges = find(file)
    check_panels(challenges)
    if not verify:
        open_challenges(challenges, light)
        return
    levels = []
    for one in challenges:
        with within(one.key):
            solved = played(one, [read_move(move) for move in one.level.solution]).stars
            idle = played(one, []).stars
        levels.append({"name": one.name, "solved": solved, "idle": idle})
        if not json:
            fault = "" if (solved, idle) == (3, 0) else "  (should be 3 and 0)"
            print(f"{one.name}: stars for the solution {solved}, for doing nothing {idle}{fault}", flush=True)
    if json:
        print(dumps({"levels": levels}))
    if any((level["solved"], level["idle"]) != (3, 0) for level in levels):
        raise Exit(UNSOUND)
