"""Write the saved runs that stand for today's format: `python -m tests.data.make_saved_runs`.

Run it once for each new format. Files of earlier formats are never made again, only kept readable.
"""

from pathlib import Path

from learners.commands import Alter, Edit, Steer, Supervise, TakeOver, Tune
from learners.training.run import MOST_ENTRANTS, Run
from learners.training.saves import FORMAT, SUFFIX, save_run
from learners.training.worlds import TASKS


def make(folder):
    """Races that between them hold every learner."""
    folder.mkdir(exist_ok=True)
    for world, scenario in ("crossing", "paper"), ("maze", "shifting-5"), ("grid", "four-by-three"):
        actors, supervisors = TASKS[world].agents.roles.values()
        agents = [f"sarsa:trace=0.5+{supervisor}" for supervisor in supervisors]
        agents += [name for name, kind in actors.items() if not kind.generalises]
        for number, first in enumerate(range(0, len(agents), MOST_ENTRANTS), 1):
            make_race(
                folder / f"{world}-{number}{SUFFIX}", world, scenario, agents[first : first + MOST_ENTRANTS]
            )
    make_gym(folder)


def make_gym(folder):
    """The learners that generalise, whose files are large, and continuous actions."""
    agents = ["tiles+guard", "dqn:round=32", "reinforce", "ppo:round=32"]
    make_race(folder / f"gym-1{SUFFIX}", "gym", "cartpole", agents)
    make_race(folder / f"gym-2{SUFFIX}", "gym", "Pendulum-v1", ["random"])


def make_race(path, world, scenario, agents):
    """Saved in mid-episode after a rewind."""
    run = Run.start(world, *agents, scenario=scenario, seed=1)
    run.snapshots.due = float("inf")
    run.train(4)
    for command in _commands(run):
        run.issue(command)
    if world != "gym":
        run.snapshots.take(run.state)
    run.train(6)
    run.seek((8, 1))
    save_run(run, path)


def make_long(path):
    """Long enough for the start of its history to be compressed."""
    run = Run.start("maze")
    run.train(5000)
    save_run(run, path)


def _commands(run):
    yield from [Edit(run.state.scenario)] * (run.world != "gym")
    yield TakeOver(False)
    if run.world == "gym":
        yield Steer((0.5,) if run.state.entrants[0].loop.view.controls else 0)
    elif run.world == "crossing":
        yield Supervise(True)
        yield Steer(0)
    elif run.world == "grid":
        yield Alter((((1, 1), "C"),))
        yield Steer(0)
    else:
        yield Alter(((run.state.scenario.maze.dead_ends[0], "exit"),))
    for role, learner in run.state.entrants[0].loop.learners.items():
        for parameter in learner.parameters().values():
            yield Tune(role, parameter.name, parameter.default)


if __name__ == "__main__":
    make(Path(__file__).parent / f"format-{FORMAT}")
    make_long(Path(__file__).parent / f"format-{FORMAT}-long{SUFFIX}")
