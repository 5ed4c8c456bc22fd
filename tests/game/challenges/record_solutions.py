"""Find each built-in level's solution anew, and write it into its file.

Run `python -m tests.game.challenges.record_solutions [NAME ...]` after a change to a learner or a world.
"""

import re
import sys
from copy import deepcopy
from itertools import combinations, product

from game.challenges.attempt import Attempt, played
from game.challenges.figures import needs_of
from game.challenges.files import BUILT_IN, built_in
from game.challenges.moves import ChooseOption, PlacePiece, solution_text
from learners.commands import Steer, Veto
from sim.crossing.limit import fewest_steps

MOST_PLANS = 100
"""With more than this, pieces are placed one at a time."""
ENOUGH_EPISODES = 32
"""Of an endless level."""


def best_action(world):
    def steps_after(action):
        ahead = deepcopy(world)
        outcome, _ = ahead.advance(action)
        steps = 0 if outcome == "goal" else None if outcome else fewest_steps(ahead)
        return steps is None, steps, -ahead.position, abs(action)

    return min(world.actions, key=steps_after)


def perfect_move(attempt):
    """For the coming step, by one who knows the future."""
    if attempt.stage.control == "drive":
        action = best_action(attempt.run.state.entrants[0].loop.world)
        return Steer(action) if action else None
    tired = attempt.level.lives and attempt.figures()["episodes"] >= ENOUGH_EPISODES
    return Veto() if not tired and attempt.run.fork().step()[0].failures else None


def played_live(challenge, player, seed=None):
    """`player` gives the move for each step at which there is a control. Plans are left as they are."""
    attempt = Attempt(challenge, seed)
    while attempt.phase != "over":
        attempt.go()
        if attempt.stage.control and (move := player(attempt)):
            attempt.make(move)
        attempt.step()
        list(attempt.proceeding())
    return attempt


def waiting_at(challenge, moves, stage):
    attempt = Attempt(challenge)
    start = sum(one.episodes for one in challenge.level.stages[:stage])
    for _ in attempt.replaying(moves) if stage else ():
        if attempt.run.state.episode == start:
            break
    list(attempt.proceeding())
    return attempt


def plans(attempt):
    """All that the stage allows, the empty one first."""
    stage, spots = attempt.stage, attempt.standing().spots
    rows = [
        [[], *([ChooseOption(one.title, option)] for option in one.options if option != one.at_first)]
        for one in stage.choices
    ]
    budget = stage.changes or len(rows) + len(spots)
    for chosen in product(*rows):
        choices = [move for row in chosen for move in row]
        for count in range(budget - len(choices) + 1 if spots else int(len(choices) <= budget)):
            for cells in combinations(spots, count):
                yield [(attempt.run.state.moment, move) for move in (*choices, *map(PlacePiece, cells))]


def merit(challenge, moves):
    """Stars, and then the margin by which the needs are met."""
    attempt = played(challenge, moves)
    figures, margins = attempt.standing().figures, []
    for need in (need for star in challenge.level.stars for need in needs_of(star)):
        over = -1e9 if figures[need.figure] is None else figures[need.figure] - need.bound
        margins.append((-over if "<" in need.sign and over > -1e9 else over) / max(abs(need.bound), 1))
    return attempt.stars, sum(margins)


def solve(challenge):
    level = challenge.level
    live = any(stage.control for stage in level.stages)
    moves = played_live(challenge, perfect_move).moves if live else []
    planned = [(number, stage) for number, stage in enumerate(level.stages) if stage.planned]
    # An early choice may look different once the later ones are made.
    for number, stage in planned + [one for one in planned[:-1] if not one[1].place]:
        attempt = waiting_at(challenge, moves, number)
        moves = [timed for timed in moves if timed[0] != attempt.run.state.moment]
        options, rounds = list(plans(attempt)), 1
        if len(options) > MOST_PLANS:
            options, rounds = [plan for plan in options if len(plan) < 2], stage.changes
        for _ in range(rounds):
            moves = max((moves + plan for plan in options), key=lambda tried: merit(challenge, tried))
    return tuple(sorted(moves, key=lambda timed: timed[0]))


def main(names):
    for challenge in (one for one in built_in() if one.name in names or not names):
        moves, path = solve(challenge), next(BUILT_IN.glob(f"[0-9][0-9]-{challenge.name}.toml"))
        text = re.sub(r"(?ms)^solution = \[.*?\]$", solution_text(moves), path.read_text("utf-8"), count=1)
        path.write_text(text, "utf-8", newline="\n")
        print(f"{challenge.name}: {played(challenge, moves).stars} stars", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
