"""The smallest world, as an example to copy: climb a ladder, where a leap from an odd rung may slip."""

from pathlib import Path

from msgspec import Struct
from pygame import FRect

from game.session.showing.presenter import Presenter
from game.session.worlds import PRESENTERS
from game.window.view import WorldView
from game.window.worlds import VIEWS
from learners.general.agents import GeneralActor, GeneralSupervisor
from learners.training.loop import Loop
from learners.training.task import NamedOutcome, Task
from learners.training.worlds import TASKS
from sim.coding import Coded, Experience
from sim.dice import Dice
from sim.words import Noun
from sim.world import Scenario, World
from sim.worlds import WORLDS


class Ladder(Scenario, frozen=True, tag="ladder"):
    rungs: int = 6
    slip: float = 0.8
    step_limit: int = 5


class LadderWorld(World[Ladder]):
    scenario_type = Ladder
    built_in = {"ladder": "Four rungs"}
    folder = Path(__file__).parent


class Rung(Coded, Struct, frozen=True):
    """The coding: all that the general learners and supervisors need."""

    number: int
    actions = (1, 2)

    @property
    def key(self):
        return (self.number,)

    def action_name(self, action):
        return "a leap" if action == 2 else "a step"


class Climb(Struct):
    ladder: Ladder
    dice: Dice
    view: Rung = Rung(0)
    episode: int = 0
    steps: int = 0

    def advance(self, action):
        before, self.view, self.steps = self.view, Rung(self.view.number + action), self.steps + 1
        slipped = action == 2 and before.number % 2 == 1 and self.dice.random() < self.ladder.slip
        ending = "slip" if slipped else "top" if self.view.number >= self.ladder.rungs else None
        outcome = ending or ("tired" if self.steps == self.ladder.step_limit else None)
        return Experience(before, action, float(ending == "top"), self.view, outcome, slipped, bool(ending))

    def next_episode(self):
        self.episode, self.view, self.steps = self.episode + 1, Rung(0), 0


class LadderLoop(Loop, tag="ladder"):
    world: Climb
    actor: GeneralActor
    supervisor: GeneralSupervisor | None


class LadderTask(Task[Ladder, LadderLoop]):
    loop_type = LadderLoop
    # In an order of its own, which nothing may rely on.
    outcomes = {
        "tired": NamedOutcome("timeout", Noun("rest")),
        "slip": NamedOutcome("failure", Noun("slip")),
        "top": NamedOutcome("success", Noun("summit")),
    }

    def begin(self, scenario, agent, seed):
        return LadderLoop.begin(Climb(scenario, Dice.seeded("slips", seed)), agent, seed)

    def fewest_steps(self, scenario, seed, episodes, changed):
        return [-(-scenario.rungs // 2) for _ in episodes]


class LadderView(WorldView):
    def draw_stage(self, ui, frame, rect, index):
        climb = frame.known.entrants[index].scene
        pitch = (rect.h - 80) / climb.ladder.rungs
        ui.fill(rect, ui.theme.card)
        for rung in range(climb.ladder.rungs + 1):
            y = rect.bottom - 20 - rung * pitch
            ui.fill(FRect(rect.centerx - 40, y, 80, 4), ui.theme.muted)
            if rung == climb.view.number:
                ui.tag(f"on rung {rung}", (rect.centerx, y), ui.theme.entrants[index], ui.theme.on_colour)


ROWS = [(WORLDS, LadderWorld()), (TASKS, LadderTask()), (PRESENTERS, Presenter), (VIEWS, LadderView)]
"""Its row in each layer's table."""
