"""Numbers that cannot be negative. A saved file with a negative one, or NaN, is refused on reading."""

from typing import Annotated

from msgspec import Meta

Count = Annotated[int, Meta(ge=0)]
Weight = Annotated[float, Meta(ge=0)]
"""A count that fades, or a share."""
Chance = Annotated[float, Meta(ge=0, le=1)]
