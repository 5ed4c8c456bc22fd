"""The test at the end of a run: further episodes on frozen copies, with the supervisor on and off."""

from collections.abc import Callable

from learners.agents import SUPERVISOR
from learners.commands import Supervise, TakeOver
from learners.training.history import History
from learners.training.loop import Loop
from learners.training.run import Run
from learners.training.state import RunState
from learners.user_class import UserLearner

TRAINING = "training"
SUPERVISED, UNSUPERVISED = TESTS = "supervised", "unsupervised"


def tested(run: Run, entrant: int, episodes: int, stopped: Callable[[], bool]) -> dict[str, History]:
    """Both tests meet the episodes that the run would have met next. Empty if `stopped` cut them short."""
    found = {}
    for test in TESTS if SUPERVISOR in run.state.entrants[entrant].loop.learners else (UNSUPERVISED,):
        loop, history = frozen_copy(run, entrant, test == SUPERVISED), run.task.history()
        while len(history) < episodes:
            if stopped():
                return {}
            record = loop.step()
            if record.outcome:
                history.append(
                    record.outcome, record.steps, record.vetoes, record.total_reward, record.failures
                )
        found[test] = history
    return found


def frozen_copy(run: Run, entrant: int, supervised: bool) -> Loop:
    """At the start of an episode."""
    state = RunState.decoded(run.state.encoded())
    loop: Loop = state.entrants[entrant].loop
    if loop.by_hand:
        loop.apply(TakeOver(False))
    while state.step and loop.world.episode == state.episode:
        loop.step()
    if SUPERVISOR in loop.learners:
        loop.apply(Supervise(supervised))
    loop.freeze()
    return loop


def doubts(run: Run) -> list[str]:
    """What a test cannot promise of these agents."""
    return [
        f"{learner.label} has neither freeze() nor an epsilon, so in the test it stops learning, "
        "but explores as much as its act does."
        for entrant in run.state.entrants
        for learner in entrant.loop.learners.values()
        if isinstance(learner, UserLearner) and learner.code.may_go_on_exploring
    ]
