"""What a `foresight` saved in format 1 knew, in today's fields. `quick` and the world need no upgrade."""

from typing import Any

from msgspec import convert, msgpack

from learners.crossing.foresight.crashes import FEATURES, CrashMemory
from learners.crossing.foresight.habits import Traffic


def foresight_from_format_1(fields: dict[str, Any]) -> dict[str, Any]:
    """Its `flow` had a move for each speed of a cross car, and its encounters ended in that speed."""
    old, flow = fields["memory"], fields["flow"]["seen"]
    harmless = {encounter[: len(FEATURES)]: label for encounter, label in old["harmless"].items()}
    memory = convert(old | {"harmless": harmless, "rule": None}, CrashMemory)
    memory.refit(convert(fields["detail"], int))
    # A lane without counts is taken to be clockwork, which is what it believed of every lane.
    traffic = Traffic(stride=max((cells // speed for speed, (cells, _) in flow.items()), default=0))
    kept = {name: value for name, value in fields.items() if name != "flow"}
    upgraded: dict[str, Any] = msgpack.decode(msgpack.encode({"memory": memory, "traffic": traffic}))
    return kept | upgraded
