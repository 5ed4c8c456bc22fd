"""The guard's rule: veto an action that is clearly riskier than the safest, and learn from every step."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from math import isnan
from typing import TYPE_CHECKING, Annotated, NamedTuple

from msgspec import field
from msgspec.structs import astuple

from learners.guard.memory import NUMBER_BYTES, Moves, PackedState, Tries, remember, states_repeat, thinned
from learners.guard.progress import EpisodeTally, GuessDoubt, Progress
from learners.guard.reasons import Grounds, Reason
from learners.learner import Dial, Learner
from sim.counts import Count
from sim.dice import Dice
from sim.errors import InputError

if TYPE_CHECKING:
    from learners.guard.backup import Backup
    from learners.guard.model import Model

Legal = tuple[int, ...] | None
"""The actions that a state offers, or None for all."""
RIGOR = Dial("Rigor", "A move may be 1 − r riskier than the safest", symbol="r")
DEFAULT_RIGOR = 0.995
TIE = 0.001
SURE = 0.7
"""A veto is beyond doubt if the risk that it saves is this share of the doubt."""
UNDER_WAY = 0.3
"""With this share of successes, the learner has found its way."""
RETEST_FAILED = 10
"""Each failure of a move lengthens the wait for its retest as much as so many tries."""
QUICK_FIT = 500
"""A memory of so many moves is refitted at every failure."""
MOST_NUMBERS, MANY_ACTIONS = 2_000_000, 20
"""Large states get fewer places in memory. So do many actions, since a fit imagines each in every state."""


class Verdict(NamedTuple):
    action: int
    risks: Sequence[float] | None = None
    """Of each action. None until the first failure."""
    limit: float = 1.0
    """The most risk that it accepts here."""
    reason: Reason | None = None
    penalty: float = 0.0
    """To take off the reward, so that the learner does not come to lean on the guard."""


class Guard(Learner, tag="guard"):
    title = "Guard"
    about = "For any world: it works back from failures to the moves that lead to them"

    rigor: Annotated[float, RIGOR] = DEFAULT_RIGOR
    penalty: Annotated[float, Dial("Penalty", "What a veto costs, as a share of a failure", 0, 10)] = 0.3
    patience: Annotated[int, Dial("Retest", "The vetoes before it retests a move", 0, 10**6)] = 100
    memory: Annotated[int, Dial("Memory", "The most moves that it keeps", 100, 100_000)] = 5000

    frozen: bool = False
    """It then vetoes as before, but neither learns nor retests."""
    size: Count = 0
    """How many numbers a state has."""
    actions: Count = 0
    moves: Moves = {}
    """As of the last fit. The estimate follows from these and `fitted_doubt` alone."""
    fitted_doubt: GuessDoubt = 0.0
    on_a_board: bool = False
    fresh: Moves = {}
    fresh_steps: Count = 0
    surprised: bool = False
    """There is a failure among the fresh moves."""
    fits: Count = 0
    savings: Count = 0
    refusals: dict[tuple[PackedState, int], float] = {}
    progress: Progress = field(default_factory=Progress)

    def enter(self, size: int, actions: int) -> None:
        """Tell it the shape of its world, before anything else."""
        if self.actions and (self.size, self.actions) != (size, actions):
            raise InputError(
                f"This guard knows states of size {self.size} with {self.actions} actions, not of size "
                f"{size} with {actions}. Use a new guard, or the environment that this one learned in."
            )
        self.size, self.actions = size, actions

    def freeze(self, frozen: bool = True) -> None:
        self.frozen = frozen

    def risks(self, state: PackedState) -> Sequence[float] | None:
        """Of each action, or None if no failure is known. Asking changes nothing."""
        risks = self._estimate.risks(state) if self._estimate else None
        if not self.surprised:
            return risks
        # A failure counts at once, though the next fit may be some way off.
        counts = (self.counts(state, action) for action in range(self.actions))
        shares = [failures / max(tries, 1) for tries, failures in counts]
        return list(map(max, risks, shares)) if risks else shares

    def allowed(self, state: PackedState, legal: Legal = None) -> list[int]:
        """The legal actions that it would not veto. There is always one."""
        actions, risks = legal or range(self.actions), self.risks(state)
        if risks is None:
            return list(actions)
        limit = self._limit(min([risks[action] for action in actions]))
        return [action for action in actions if risks[action] <= limit]

    def review(self, state: PackedState, proposed: int, luck: float, legal: Legal = None) -> Verdict:
        """`luck` is a draw from [0, 1), which picks among replacements that are equally safe."""
        if (risks := self.risks(state)) is None:
            return Verdict(proposed)
        least = min([risks[action] for action in legal] if legal else risks)
        risk, limit = risks[proposed], self._limit(least)
        if risk <= limit or self._retests(state, proposed):
            return Verdict(proposed, risks, limit)
        tie = min(least + TIE, limit)
        safest = [action for action in legal or range(self.actions) if risks[action] <= tie]
        action = safest[int(luck * len(safest))]

        tries, failures = self.counts(state, proposed)
        estimate = self._estimate
        grounds: Grounds = "failed" if failures or not estimate else estimate.grounds(tries)
        features = estimate.telling if estimate else ()
        reason = Reason(proposed, action, risk, risks[action], grounds, tries, failures, features)
        return Verdict(action, risks, limit, reason, self._charge(reason))

    def learn(
        self,
        state: PackedState,
        action: int,
        reward: float,
        after: PackedState,
        failed: bool,
        terminated: bool,
        legal: Legal = None,
    ) -> None:
        """From the action that was executed. `legal` is what `state` offered."""
        if self.frozen:
            return
        sequels = {} if failed or terminated else {after: 1}
        move = Tries(after, legal, 1, int(failed), int(terminated and not failed), sequels)
        remember(self.fresh, state, action, move)
        self.fresh_steps += 1
        if failed:
            self.surprised = True
            self.progress.fail(reward, self.counts(state, action)[0])
        # A fit takes time in proportion to the memory. Steps earn that time, and may save it for a failure.
        known = len(self.moves)
        price = max(known - QUICK_FIT, 0) // 5
        self.savings = min(self.savings + 1, known)
        if self.surprised and self.savings >= price:
            self.savings -= price
            self._settle()
        elif self.fresh_steps >= known / 2 + min(3 * known, 200):
            self._settle()

    def end_episode(self, episode: EpisodeTally, terminated: bool) -> None:
        if not self.frozen:
            self.progress.end(episode, terminated, self.on_a_board)

    def _limit(self, least: float) -> float:
        return least + (1 - self.rigor) + self.progress.slack

    def _charge(self, reason: Reason) -> float:
        """A wrong penalty is seldom unlearned, so doubtful vetoes are free while the learner is searching."""
        sure = reason.failures or reason.risk - reason.executed_risk >= SURE * self.fitted_doubt
        return self.penalty * self.progress.stake if sure or self.progress.success > UNDER_WAY else 0.0

    def counts(self, state: PackedState, action: int) -> tuple[int, int]:
        """A move's tries and failures."""
        seen = [move for moves in (self.moves, self.fresh) if (move := moves.get((state, action)))]
        return sum([move.tries for move in seen]), sum([move.failures for move in seen])

    def _retests(self, state: PackedState, action: int) -> bool:
        """A veto hides the evidence that could overturn it. While episodes go badly, some are lifted."""
        if self.frozen:
            return False
        tries, failures = self.counts(state, action)
        refusals = self.refusals.pop((state, action), 0.0) + 1 - self.progress.success
        if refusals > self.patience * (1 + tries + RETEST_FAILED * failures):
            return True
        self.refusals[state, action] = refusals
        if len(self.refusals) > self._room:
            del self.refusals[next(iter(self.refusals))]  # the one that was asked for longest ago
        return False

    @property
    def _room(self) -> int:
        return max(min(self.memory, self.memory * MANY_ACTIONS // self.actions, MOST_NUMBERS // self.size), 2)

    def _settle(self) -> None:
        for (state, action), move in self.fresh.items():
            remember(self.moves, state, action, move)
        self.fits += 1
        self.moves = thinned(self.moves, self._room, Dice.seeded("forgetting", self.fits))
        self.fitted_doubt, self.on_a_board = self.progress.doubt, states_repeat(self.moves)
        self.fresh, self.fresh_steps, self.surprised = {}, 0, False
        self.__dict__.pop("_estimate", None)

    @cached_property
    def _estimate(self) -> "Model | Backup | None":
        if not any(move.failures for move in self.moves.values()):
            return None
        # Late, because numpy and scipy are slow to import.
        from learners.guard.backup import Backup
        from learners.guard.model import Model

        dice = Dice.seeded("plans", self.fits)
        model = None if self.on_a_board else Model.fitted(self.moves, self.actions, dice)
        return model or Backup(self.moves, self.actions, self.fitted_doubt)

    def check(self) -> None:
        Learner.check(self)
        moves = [*self.moves.items(), *self.fresh.items()]
        states = [one for (state, _), move in moves for one in (state, move.landed, *move.sequels)]
        if any(len(one) != self.size * NUMBER_BYTES for one in states):
            raise InputError("a state has the wrong size")
        if any(map(isnan, (*array("f", b"".join(states)), *self.refusals.values(), *astuple(self.progress)))):
            raise InputError("the guard holds NaN in place of a number")
        for (_, action), move in moves:
            if not all(0 <= one < self.actions for one in (action, *(move.legal or ()))):
                raise InputError("a move has an action that there is not")
            counts = move.failures, move.finishes, *move.sequels.values()
            if min(counts) < 0 or not 0 < sum(counts) <= move.tries or 0 in move.sequels.values():
                raise InputError("a move's counts do not add up")
