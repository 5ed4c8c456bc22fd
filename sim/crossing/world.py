"""The crossing's rules: one episode, a step at a time."""

from typing import Self

from msgspec import Struct

from sim.crossing.observation import NO_CAR, Action, Car, Outcome, State, View
from sim.crossing.road import Road, exposed
from sim.crossing.traffic import Stream

REWARDS: dict[Outcome | None, int] = {"goal": 100, "crash": -100, "stall": -2, None: -2}


class Crossing(Struct):
    road: Road
    seed: int
    episode: int
    streams: list[Stream]
    step: int = 0
    position: int = 0
    speed: int = 0

    @classmethod
    def begin(cls, road: Road, seed: int, episode: int) -> Self:
        return cls(road, seed, episode, [Stream.drawn(lane, seed, episode) for lane in road.lanes])

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(range(-self.road.max_change, self.road.max_change + 1))

    def state(self, position: int) -> State:
        """The paper's state, as seen from this position."""
        to_target = self.road.length - position
        for stream in self.streams:
            if stream.lane.at >= position and (car := stream.approaching(self.step)):
                return State(to_target, self.speed, car.lane - position, car.distance, car.speed)
        return State(to_target, self.speed, NO_CAR, NO_CAR, NO_CAR)

    def view(self) -> View:
        cars: list[Car] = []
        for stream in self.streams:
            cars += stream.cars(self.step)
        return View(self.position, self.speed, self.state(self.position), tuple(cars), self.actions)

    def advance(self, action: Action) -> tuple[Outcome | None, Car | None]:
        """Take one step. Gives the outcome, if the episode ended, and the car that was hit."""
        start, step = self.position, self.step
        self.position, self.speed = self.road.move(start, self.speed, action)
        self.step += 1
        hit = None
        for stream in self.streams:
            if hit is None and exposed(start, self.position, stream.lane.at):
                hit = stream.entering(step)
            stream.move_to(self.step)
        if hit:
            return "crash", hit
        if self.position >= self.road.length:
            return "goal", None
        return ("stall" if self.step >= self.road.step_limit else None), None
