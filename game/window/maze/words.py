"""The maze in plain words, and an update as its formula with the numbers filled in."""

from game.session.maze.picture import MazeScene
from game.window.ui.words import percent
from learners.maze.records import Aim, GainUpdate, MapUpdate
from learners.training.maze.loop import MazeRecord, Turn
from sim.maze.observation import Junction, Reached

REACHED: dict[Reached, str] = {"junction": "a junction", "exit": "an exit", "dead_end": "a dead end"}
AIMS: dict[Aim, tuple[str, str]] = {
    "exit": ("exit", "take the shortest route to an exit"),
    "untried": ("to try", "try a way it has never walked"),
    "recheck": ("to recheck", "recheck a dead end it has not seen for long"),
    "changed_before": ("to recheck", "recheck a way that has changed before"),
    "shortcut": ("shortcut?", "look for a shorter route"),
}
"""A word for the maze, and a phrase for the card."""
LabelledLine = tuple[str, str]


def way_names(junction: Junction) -> list[str]:
    return [*map(junction.action_name, junction.actions)]


def junction_name(scene: MazeScene, junction: Junction, unnumbered: str = "the boxed junction") -> str:
    number = next((sign.number for sign in scene.signs if sign.junction.cell == junction.cell), None)
    return f"junction {number}" if number else unnumbered


def what_happened(scene: MazeScene, record: MazeRecord, turn: Turn) -> str:
    ending = "ran out of steps" if record.outcome == "lost" else f"met {REACHED[record.reached]}"
    way = way_names(turn.junction)[turn.way]
    went = f"to its {way}" if way in ("left", "right") else way
    did = "After a veto, went" if turn.vetoed else "Went"
    return f"{did} {went} at {junction_name(scene, turn.junction, 'a junction')} and {ending}."


def last_choice_sentence(scene: MazeScene) -> str:
    record = scene.last_choice
    if record is None or (turn := record.decision) is None:
        return "The robot follows corridors by itself, and chooses at junctions."
    name, before, after = (
        way_names(turn.junction)[turn.way],
        turn.before[turn.way],
        turn.after[turn.way],
    )
    change = (
        f"stays {percent(after)}"
        if percent(before) == percent(after)
        else f"goes from {percent(before)} to {percent(after)}"
    )
    return f"{what_happened(scene, record, turn)} Its chance of going {name} there {change}."


def update_rows(record: MazeRecord, turn: Turn) -> list[LabelledLine]:
    """A label and a line for each; the last line is the result."""
    match turn.lesson:
        case GainUpdate() as update:
            return _gain_rows(update, turn.before[turn.way], turn.after[turn.way], turn.vetoed)
        case MapUpdate() as update:
            return _map_rows(update, record.reached)
    return [("rule", "It shows no rule.")]


def _number(value: float, digits: int = 2) -> str:
    return f"{round(value, digits):g}".replace("-", "−")


def _gain_rows(update: GainUpdate, before: float, after: float, vetoed: bool) -> list[LabelledLine]:
    p, reward = _number(before, 3), _number(update.reward)
    rows = [("reward", f"G = got − expected = {update.gain} − {update.expected} = {reward}")]
    if update.rule == "none":
        stays = f"P stays {p}" + ". This robot learns nothing of a veto" * vetoed
        return [*rows, ("rule", "It got what it expected, so nothing changes."), ("", stays)]
    ceiling, floor = _number(update.ceiling, 3), _number(update.floor, 3)
    name, symbols, numbers = {
        "gain": ("a gain", "Pmax − P", f"{ceiling} − {p}"),
        "loss_high": ("loss, P ≥ ½", "Pmax − P + 0.01", f"{ceiling} − {p} + 0.01"),
        "loss_low": ("loss, P < ½", "P − Pmin", f"{p} − {floor}"),
    }[update.rule]
    result = _number(update.raw, 3) + (
        f", held at {_number(after, 3)}" if abs(update.raw - after) > 5e-4 else ""
    )
    return [
        *rows,
        (name, f"P + ({symbols}) · G · ε"),
        ("", f"{p} + ({numbers}) · {reward} · {_number(update.epsilon)} = {result}"),
    ]


def _map_rows(update: MapUpdate, reached: Reached) -> list[LabelledLine]:
    news = {
        "new": f"New on the map: this way leads to {REACHED[reached]}.",
        "same": "As the map said, so it keeps to its plan.",
        "changed": "A surprise. It corrects the map and plans again.",
    }[update.news]
    return [
        ("aim", AIMS[update.aim][1].capitalize() if update.aim else "None: it was off its plans"),
        ("map said", REACHED[update.was].capitalize() if update.was else "Nothing: it had not been this way"),
        ("", news),
    ]
