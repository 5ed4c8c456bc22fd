"""The crossing's rules: one episode, a step at a time."""

from typing import Self

from msgspec import Struct

from sim.counts import Count
from sim.crossing.observation import NO_CAR, Action, Car, Outcome, State, View
from sim.crossing.road import Road, exposed
from sim.crossing.traffic import Stream
from sim.dice import Dice

REWARDS: dict[Outcome | None, int] = {"goal": 100, "crash": -100, "stall": -2, None: -2}


class Crossing(Struct):
    road: Road
    seed: int
    episode: Count
    streams: list[Stream]
    step: Count = 0
    position: Count = 0
    speed: Count = 0

    @classmethod
    def begin(cls, road: Road, seed: int, episode: int) -> Self:
        return cls(road, seed, episode, [Stream.drawn(lane, seed, episode) for lane in road.lanes])

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(range(-self.road.max_change, self.road.max_change + 1))

    @property
    def steps(self) -> int:
        return self.step

    def state(self, position: int) -> State:
        """The paper's state, as seen from this position."""
        return State._make(self.state_parts(position))

    def state_parts(self, position: int) -> tuple[int, int, int, int, int]:
        """The same with no names and no `Car`, which would take a fifth of a Gymnasium step."""
        road = self.road
        for stream in self.streams:
            if stream.lane.at >= position and (number := stream.passed) < len(stream.starts):
                speed = stream.speeds[number]
                distance = stream.starts[number] - speed * self.step
                if road.sight is None or distance <= road.sight:
                    return road.length - position, self.speed, stream.lane.at - position, distance, speed
        return road.length - position, self.speed, NO_CAR, NO_CAR, NO_CAR

    def view(self) -> View:
        cars: list[Car] = []
        for stream in self.streams:
            cars += stream.cars(self.step, self.road.sight)
        return View(self.position, self.speed, self.state(self.position), tuple(cars), self.actions)

    def hidden(self) -> tuple[Car, ...]:
        """The cars that are out of sight. For the audience: no learner sees this."""
        if (sight := self.road.sight) is None:
            return ()
        return tuple(
            [car for stream in self.streams for car in stream.cars(self.step) if car.distance > sight]
        )

    def slips(self, step: int) -> bool:
        """Whether an action in this step of the episode has no effect."""
        return Dice.seeded("slip", self.seed, self.episode, step).random() < self.road.slip

    def advance(self, action: Action) -> tuple[Outcome | None, Car | None]:
        """Take one step. Gives the outcome, if the episode ended, and the car that was hit."""
        road, start, step = self.road, self.position, self.step
        end, self.speed = road.move(start, self.speed, 0 if road.slip and self.slips(step) else action)
        self.position, self.step = end, step + 1
        hit = None
        for stream in self.streams:
            if stream.due <= step + 1:
                if hit is None and exposed(start, end, stream.lane.at):
                    hit = stream.entering(step)
                stream.move_to(step + 1)
        if hit:
            return "crash", hit
        if end >= road.length:
            return "goal", None
        return ("stall" if self.step >= road.step_limit else None), None
