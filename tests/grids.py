"""Small grids for tests."""

from learners.training.run import Run
from sim.scenario_file import read_scenario


def grid(rows, keys="", tail=""):
    lines = "\n".join(rows.split())
    return read_scenario(f"world = \"grid\"\n{keys}\ngrid = '''\n{lines}\n'''\n{tail}").scenario


def run_on(scenario, agent="q", seed=0):
    return Run.on(scenario, "small", [agent], seed)


def loop_of(run):
    return run.state.entrants[0].loop
