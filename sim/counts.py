"""Numbers that cannot be negative. A saved file in which one is, or is NaN, is refused as it is read."""

from typing import Annotated

from msgspec import Meta

Count = Annotated[int, Meta(ge=0)]
Weight = Annotated[float, Meta(ge=0)]
"""A count that fades, or a share."""
Chance = Annotated[float, Meta(ge=0, le=1)]
