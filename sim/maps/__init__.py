"""Maps of mazes and grids. A reader makes a table of symbols, and a legend gives those their meaning.

The format is told from the content: each reader gives None for a file that is not its kind.
"""

import re
from functools import lru_cache

from sim.errors import InputError
from sim.files import decoded
from sim.maps import characters, lists, posts, values, wall_lists
from sim.maps.rows import numbered
from sim.maps.table import SymbolTable
from sim.toml_structs import unfenced

_READS = "Giveway reads mazes as text, CSV, JSON, .maz or a picture."
_OTHER_KINDS = {
    rb"PK\x03\x04.*(xl/|opendocument\.spreadsheet)": "It is a workbook. Save the maze's sheet as CSV.",
    rb"\xd0\xcf\x11\xe0": "It is an Excel workbook or a Word document. Save the maze as CSV or plain text.",
    rb"PK\x03\x04.*(word/|opendocument\.text)|\{\\rtf": "It is a document. Save the maze as plain text.",
    rb"PK\x03\x04|\x1f\x8b": "It is an archive. Unpack it, and open the maze inside.",
    rb"\x93NUMPY": f"It is a NumPy array. {_READS} Write it with numpy.savetxt.",
    rb"%PDF-|(<\?xml[^>]*>\s*)?<svg|<\?xml.{,400}<svg": "It is a PDF or SVG drawing. Export the maze as PNG.",
    rb"\x89PNG|GIF8|\xff\xd8\xff": "The picture is damaged. Save it again, as PNG.",
}


@lru_cache(maxsize=1)
def read_table(data: bytes) -> SymbolTable:
    """The last result is cached, since each world in turn may ask for it."""
    return _binary_table(data) or text_table(unfenced(decoded(data)))


def text_table(text: str) -> SymbolTable:
    lines = text.split("\n")
    table = (
        characters.read_moving_ai(lines)
        or wall_lists.read_pyamaze(lines)
        or wall_lists.read_num(lines)
        or wall_lists.read_hex(lines)
        or lists.read_json(text)
        or lists.read_brackets(text)
    )
    if table:
        return table
    rows = numbered(lines)
    if table := posts.read_posts(rows):
        return table
    separator = values.separator_of(rows)
    return values.read_values(rows, separator) if separator else characters.read_characters(rows, lines)


def _binary_table(data: bytes) -> SymbolTable | None:
    """None if the file is text."""
    table = wall_lists.read_maz(data)
    if not table and (b"\0" in data or re.match(rb"P[1-6]\s", data)):
        from sim.maps.pictures import read_picture

        table = read_picture(data)
    if table:
        return table
    for signature, refusal in _OTHER_KINDS.items():
        if re.match(signature, data, re.DOTALL):
            raise InputError(refusal)
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise InputError("It is not UTF-8 text. Save it as UTF-8 or, from a spreadsheet, as CSV UTF-8.")
    if b"\0" in data:
        raise InputError(f"It is neither UTF-8 text nor a picture. {_READS}")
    return None
