"""Turn TOML into structs, with errors in the file's own words instead of the libraries'."""

import re
import tomllib
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec
import tomli_w
from msgspec import Struct, inspect

from sim.errors import InputError, within

Settings = dict[str, Any]
SomeStruct = TypeVar("SomeStruct", bound=Struct)

_type_info = cache(inspect.type_info)


def unfenced(text: str) -> str:
    """Without the fence that comes along from a page of Markdown."""
    return re.sub(r"(?m)^```.*", "", text)


def parsed(text: str) -> Settings:
    try:
        settings = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"It is not valid TOML: {error}. Write key = value, with words in straight quotes, as in "
            'world = "maze", and # before a comment. Close every quote and bracket. Give each key once, '
            "and begin each lane or change with [[lane]] or [[change]]."
        ) from None
    return with_plain_keys(settings)


def built(kind: type[SomeStruct], table: Settings, outer_keys: Collection[str] = ()) -> SomeStruct:
    fields = _fields(kind)
    for key in table:
        if key in outer_keys and key not in fields:
            raise InputError(f"{key} belongs to the whole scenario. Move it above the first [[…]] line.")
        if key not in fields:
            raise InputError(f"There is no key called {key[:40]!r}. {suggestion(key, fields)}")
    values = {}
    for key, field in fields.items():
        if key in table:
            values[field.name] = _value(key, table[key], field.type, fields)
        elif field.required:
            raise InputError(f"{key} is missing. Give {_allowed(_type_info(field.type))}.")
    return kind(**values)


def suggestion(word: str, choices: Iterable[str]) -> str:
    known = list(choices)
    close = get_close_matches(word, known, n=1)
    return f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(known)}."


def written(value: object) -> str:
    """A value as TOML, on one line."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{written(key)} = {written(one)}' for key, one in value.items())} }}"
    return tomli_w.dumps({"": value}).partition("=")[2].strip()


def setting_lines(struct: Struct, but: str = "") -> list[str]:
    values = zip(struct.__struct_encode_fields__, msgspec.structs.astuple(struct), strict=True)
    return [f"{key} = {written(value)}" for key, value in values if value is not None and key != but]


@cache
def _fields(kind: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}


def _value(key: str, value: Any, hint: Any, keys: Collection[str]) -> object:
    info = _type_info(hint)
    if isinstance(info, inspect.VarTupleType) and isinstance(info.item_type, inspect.StructType):
        tables = value if isinstance(value, list) else [value]
        if len(tables) < (info.min_length or 0) or not all(isinstance(table, dict) for table in tables):
            raise InputError(f"{key} cannot be {written(value)[:40]}. Begin each with a line [[{key}]].")
        items = []
        for number, table in enumerate(tables, 1):
            with within(f"[[{key}]] number {number}"):
                items.append(built(info.item_type.cls, with_plain_keys(table), keys))
        return tuple(items)
    is_word = isinstance(value, str) and str not in (hint, *get_args(hint))
    try:
        return msgspec.convert(_plain(value) if is_word else value, hint, strict=False)
    except msgspec.ValidationError:
        raise InputError(f"{key} cannot be {written(value)[:40]}. Give {_allowed(info)}.") from None


def _allowed(info: inspect.Type) -> str:
    match info:
        case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high):
            kind = "a whole number" if isinstance(info, inspect.IntType) else "a number"
            return kind + ("" if low is None else f" from {low}") + ("" if high is None else f" to {high}")
        case inspect.LiteralType(values=values):
            return " or ".join(map(written, values))
        case inspect.UnionType(types=types):
            return " or ".join(_allowed(one) for one in types if not isinstance(one, inspect.NoneType))
        case inspect.TupleType(item_types=(first, _)):
            return f"a pair such as [1, 3], each {_allowed(first)}"
        case inspect.VarTupleType(item_type=inspect.StructType()):
            return "at least one, each after a line with its name in [[double brackets]]"
        case inspect.VarTupleType(item_type=inspect.StrType()):
            return 'a list of names, such as ["one", "another"]'
        case inspect.VarTupleType(item_type=inspect.LiteralType() as item):
            return f"a list in [brackets], each {_allowed(item)}"
        case inspect.VarTupleType(item_type=inspect.IntType() as item):
            return f"a list such as [0, 1, 2], each {_allowed(item)}"
        case inspect.VarTupleType():
            return "a list of cells, such as [[1, 3], [5, 1]]"
        case inspect.BoolType():
            return "true or false"
        case inspect.DictType():
            return "a table, such as { name = value }"
    return "text in quotes, or between triple quotes for several lines"


def _plain(word: str) -> str:
    """`Dead end` and `max-speed` mean dead_end and max_speed."""
    return re.sub(r"(?<=[a-z])[ -](?=[a-z])", "_", word.strip().lower())


def with_plain_keys(table: Settings) -> Settings:
    plain: Settings = {}
    for key, value in table.items():
        if _plain(key) in plain:
            raise InputError(f"{_plain(key)} is spelled in two ways, one of them {key}. Keep to one.")
        plain[_plain(key)] = value
    return plain
