"""The gym's rows: how fast its networks learn beside Stable-Baselines3's, and in the window."""

import json
from time import perf_counter

from benchmarks.measure import Measure, Row, Rows, afresh, output
from benchmarks.window import held_bytes, timed, window
from game.session.session import Setup

JOBS = (("CartPole-v1", 100_000), ("LunarLander-v3", 100_000))
ENDURANCE_SECONDS = 600


def beside_stable_baselines(peers: str) -> Rows:
    for learner in "ppo", "dqn":
        for name, steps in JOBS:
            ours, theirs = _ours(learner, name, steps), afresh(_theirs, learner, name, steps, python=peers)
            measured = f"{ours:,.0f}: {ours / theirs:.1f} × Stable-Baselines3's {theirs:,.0f}"
            yield Row(f"steps learned a second: `{learner}`, {name}", measured, "5 ×", ours >= 5 * theirs)


def _ours(learner: str, name: str, steps: int) -> float:
    """Of the whole command, with its launch."""
    started = perf_counter()
    done = output("main.py", "run", "gym", learner, "--scenario", name, "--steps", str(steps), "--json")
    taken = sum(episode["steps"] for episode in json.loads(done.stdout)["runs"][0]["episodes"])
    return float(taken / (perf_counter() - started))


def _theirs(learner: str, name: str, steps: int) -> float:
    """With the same networks, batches and updates, on one thread. Its launch is not timed."""
    from time import perf_counter

    import torch
    from stable_baselines3 import DQN, PPO

    torch.set_num_threads(1)
    same = {
        "batch_size": 128,
        "policy_kwargs": {"net_arch": [64, 64], "activation_fn": torch.nn.Tanh},
        "seed": 0,
    }
    rounds = {"train_freq": 256, "gradient_steps": 64, "target_update_interval": 256, "learning_starts": 0}
    model = (
        PPO("MlpPolicy", name, n_steps=2048, n_epochs=8, **same)
        if learner == "ppo"
        else DQN("MlpPolicy", name, buffer_size=50_000, n_steps=5, **rounds, **same)
    )
    started = perf_counter()
    model.learn(steps)
    return float(model.num_timesteps / (perf_counter() - started))


def gym_fast_forward(peers: str) -> Rows:
    for learner in "ppo", "dqn":
        for name, _ in JOBS:
            with window(Setup("gym", (learner,), name), keeping=True) as loop:
                timed(loop, 4, "F")
                first = loop.app.picture.entrants[0].scene.steps_taken
                timed(loop, 8)
                rate = (loop.app.picture.entrants[0].scene.steps_taken - first) / 8
            share = rate / _ours(learner, name, 200_000)
            measured = f"{rate:,.0f} steps a second, {share:.0%} of `giveway run`"
            yield Row(f"fast-forward: `{learner}`, {name}", measured, "70%", share >= 0.7)


def gym_endurance(peers: str) -> Rows:
    """`dqn` has the largest snapshots, and so the fewest."""
    with window(Setup("gym", ("dqn",), "lander"), keeping=True) as loop:
        held, waits = [], []
        timed(loop, 0.1, "F")
        for _ in range(60):
            timed(loop, ENDURANCE_SECONDS / 60)
            held.append(held_bytes())
        steps = loop.app.picture.entrants[0].scene.steps_taken
        timed(loop, 0.5, "Space")
        for key in ["←"] * 10 + ["Shift+←", "←"] * 10:
            started = perf_counter()
            loop.controls.press(key)
            while not loop.app.client.answered:
                timed(loop, 0.001)
            waits.append(perf_counter() - started)
    what = f"memory in ten minutes of fast-forward, {steps:,} steps"
    yield Row(what, f"at most {max(held) / 1e6:.0f} MB", "1 GB", max(held) < 1e9)
    yield Row("the slowest of 30 steps back after that", f"{max(waits):.2f} s", "0.5 s", max(waits) <= 0.5)


PARTS: list[Measure] = [beside_stable_baselines, gym_fast_forward, gym_endurance]
