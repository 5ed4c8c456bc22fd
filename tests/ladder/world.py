"""The smallest world, as an example to copy: climb a ladder, where a leap gains two rungs but may slip."""

from pathlib import Path

from msgspec import Struct
from pygame import FRect

from game.session.showing.presenter import Presenter
from game.session.worlds import PRESENTERS
from game.window.view import WorldView
from game.window.worlds import VIEWS
from learners.agents import Agents, by_name
from learners.learner import Learner
from learners.training.loop import Loop
from learners.training.task import Outcome, Task
from learners.training.worlds import TASKS
from sim.dice import Dice
from sim.words import Noun
from sim.world import Scenario, World
from sim.worlds import WORLDS


class Ladder(Scenario, frozen=True, tag="ladder"):
    rungs: int = 6
    slip: float = 0.3
    step_limit: int = 5


class LadderWorld(World[Ladder]):
    scenario_type = Ladder
    built_in = {"ladder": "Four rungs"}
    folder = Path(__file__).parent


class Climb(Struct):
    ladder: Ladder
    dice: Dice
    episode: int = 0
    rung: int = 0
    steps: int = 0


class Daring(Learner, tag="daring"):
    title = "Daring"
    about = "Always leaps"

    def stride(self):
        return 2

    def learn(self, slipped):
        pass


class Wary(Daring, tag="wary"):
    title = "Wary"
    about = "Leaps until it has slipped twice"

    slips: int = 0

    def stride(self):
        return 2 if self.slips < 2 else 1

    def learn(self, slipped):
        self.slips += slipped


class Step(Struct, frozen=True):
    episode: int
    outcome: str | None
    steps: int
    total_reward: float
    failures: int
    vetoes: int = 0


class LadderLoop(Loop, tag="ladder"):
    world: Climb
    climber: Daring | Wary

    @property
    def learners(self):
        return {"climber": self.climber}

    def step(self):
        world, stride = self.world, self.climber.stride()
        slipped = stride == 2 and world.dice.random() < world.ladder.slip
        self.climber.learn(slipped)
        world.rung, world.steps = world.rung + stride, world.steps + 1
        outcome = "slip" if slipped else "top" if world.rung >= world.ladder.rungs else None
        outcome = outcome or ("tired" if world.steps == world.ladder.step_limit else None)
        record = Step(world.episode, outcome, world.steps, float(outcome == "top"), int(slipped))
        if outcome:
            world.episode, world.rung, world.steps = world.episode + 1, 0, 0
        return record


class LadderTask(Task[Ladder, LadderLoop]):
    loop_type = LadderLoop
    agents = Agents({"climber": by_name(Wary | Daring)})
    # In an order of its own, which nothing may rely on.
    outcomes = {
        "tired": Outcome("timeout", Noun("rest")),
        "slip": Outcome("failure", Noun("slip")),
        "top": Outcome("success", Noun("summit")),
    }

    def begin(self, scenario, agent, seed):
        climber, _ = self.agents.made(agent, seed)
        return LadderLoop(Climb(scenario, Dice.seeded("slips", seed)), climber)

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
            if rung == climb.rung:
                ui.tag(f"on rung {rung}", (rect.centerx, y), ui.theme.entrants[index], ui.theme.on_colour)


ROWS = [(WORLDS, LadderWorld()), (TASKS, LadderTask()), (PRESENTERS, Presenter), (VIEWS, LadderView)]
"""Its row in each layer's table."""
