"""The two colour schemes. Colours are #rrggbb, which both pygame and SVG read."""

from dataclasses import dataclass, replace

Colour = str


@dataclass(frozen=True)
class Theme:
    page: Colour = "#0e1218"
    card: Colour = "#181e29"
    raised: Colour = "#263042"
    hover: Colour = "#344259"
    line: Colour = "#2d3749"
    text: Colour = "#edf1f8"
    muted: Colour = "#9ba8be"
    accent: Colour = "#5cb8f5"
    good: Colour = "#3ad29f"
    bad: Colour = "#ff7657"
    warn: Colour = "#ffc444"
    on_colour: Colour = "#0b1118"
    """For text on accent, good, bad and warn."""
    entrants: tuple[Colour, ...] = ("#5cb8f5", "#f58fd0", "#c3e35a", "#ffab5c")

    grass: Colour = "#22392f"
    lawn: Colour = "#274236"
    leaves: tuple[Colour, ...] = ("#2f6b4c", "#3a7a51", "#2b5f4b")
    roofs: tuple[Colour, ...] = ("#4b5973", "#6d5452", "#50626a", "#5c5670")
    pavement: Colour = "#5d6779"
    asphalt: Colour = "#272c37"
    seam: Colour = "#353c4a"
    road_paint: Colour = "#aab3c3"
    fog: Colour = "#8492a8"
    rain: Colour = "#b9d8ff"

    rock: Colour = "#1c2433"
    rim: Colour = "#0f141d"
    floor: Colour = "#cdd5e3"


DARK = Theme()
LIGHT = replace(
    DARK,
    page="#e6eaf1",
    card="#ffffff",
    raised="#d8dfea",
    hover="#c4cedf",
    line="#d5dbe6",
    text="#141b27",
    muted="#515e74",
    accent="#0b6cbd",
    good="#087a55",
    bad="#c4381a",
    warn="#9a6200",
    on_colour="#ffffff",
    entrants=("#0b6cbd", "#b8308a", "#567a00", "#c25a00"),
    grass="#b4d7a4",
    lawn="#c1dfb1",
    leaves=("#5aa469", "#6fb36a", "#4f9870"),
    roofs=("#93a3bf", "#cf927d", "#9ab0b5", "#a99fc0"),
    pavement="#dfe2e8",
    asphalt="#434a58",
    seam="#545c6c",
    road_paint="#e3e8f0",
    fog="#f1f4f9",
    rain="#3f7fd0",
    rock="#66789a",
    rim="#33405a",
    floor="#fbfcfe",
)

# Asphalt is dark and corridors are pale in both themes, so what is drawn on them has one colour.
ON_ASPHALT = DARK
ON_FLOOR = LIGHT
TRAFFIC: dict[str, Colour] = {
    "white": "#e8ebf0",
    "red": "#e0564f",
    "grey": "#9098a6",
    "yellow": "#e6cf62",
    "purple": "#a685e2",
    "green": "#5cb377",
}
"""By the names with which sentences tell the cars apart."""


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    """So much of the way from the first colour to the second."""
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(one + (other - one) * share) for one, other in channels).hex()
