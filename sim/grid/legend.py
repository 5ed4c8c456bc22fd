"""What the symbols of a map mean on a grid. A symbol that no known legend explains is asked about."""

from sim.errors import InputError
from sim.maps.evidence import has_route
from sim.maps.guessing import FEW, Doubt, guessed, other_doubt, unclear
from sim.maps.legend import AnyLegend, Legend, Meaning, symbol_name, typed_legend
from sim.maps.signs import SOLID, SURE, solidity, well_known
from sim.maps.table import BLANK, SymbolTable, number_in

GridLegend = dict[str, str]

_OWN = dict.fromkeys(SOLID, "wall") | dict.fromkeys((BLANK, ".", "_"), "floor")
_OWN |= {"S": "start", "G": "goal", "H": "hole", "C": "cliff", "I": "ice"}
_CODES = (
    {"0": "floor", "1": "wall", "2": "start", "3": "goal"},
    {"0": "wall", "1": "floor", "2": "start", "3": "goal"},
)
"""Mazes' digits. Gridworlds use them for pits and prizes too, so they need a legend that agrees."""
_WALL_AND_FLOOR = ({"0", "1"}, {"black", "white"})


class GridDoubt(Doubt, frozen=True):
    further = "It also takes hole=, cliff=, ice= and reward=, and G:10 says what a symbol pays."


def settled(table: SymbolTable, typed: str | None) -> GridLegend:
    """A meaning for every symbol, or a DoubtError."""
    given = _given(table, typed)
    legend, reason = _explained(table, given), ""
    left = [symbol for symbol in table.symbols if symbol not in legend]
    if left and not given and _is_plain_maze(table, legend, left):
        guess, reason = guessed(table, {})
        legend = _from_maze(guess)
    elif left:
        *others, last = map(symbol_name, left)
        reason = (
            f"It is not clear what {', '.join(others)} and {last} stand for."
            if others
            else unclear(table, left[0])
        )
        legend = _suggested(table, legend, left)
    elif not given and legend[table.symbols[0]] == "reward" and not has_route(table, as_maze(legend)):
        reason = f"Most cells hold {table.symbols[0]}, which may be what a plain move pays."
        legend |= {BLANK: "wall", table.symbols[0]: "floor"}
    if not given:
        reason = table.doubt or reason or other_doubt(table, as_maze(legend))
    legend = {symbol: legend[symbol] for symbol in table.symbols}
    if reason:
        raise GridDoubt(table, legend, reason).error()
    return legend


def is_only_a_grid(table: SymbolTable, typed: str | None) -> bool:
    """It has something that a maze cannot, or seems to and is no clear maze. A FrozenLake is either."""
    given = _given(table, typed)
    legend = _explained(table, given)
    if _beyond_a_maze(given):
        return True
    if well_known(table) or not (_beyond_a_maze(legend) or any(map(_is_an_amount, table.symbols))):
        return False
    explained = len(legend) == len(table.symbols)
    return _beyond_a_maze(legend) if explained else bool(guessed(table, as_maze(given))[1])


def amounts(legend: AnyLegend) -> dict[str, float]:
    """What symbols pay of their own. Once any is negative or a fraction, every number pays itself."""
    entered = {one: meaning for one, meaning in legend.items() if meaning not in ("wall", "start")}
    literal, found = any(map(_is_an_amount, entered)), {}
    for symbol, meaning in entered.items():
        word, _, stated = meaning.partition(":")
        if (amount := number_in(stated or symbol)) is not None and (stated or literal or word == "reward"):
            found[symbol] = amount
    return found


def role(symbol: str, meaning: str) -> str:
    """The meaning's word. A reward ends the episode: as a hole if it is negative, and otherwise as a goal."""
    word = meaning.partition(":")[0]
    return word if word != "reward" else "hole" if amounts({symbol: meaning})[symbol] < 0 else "goal"


def _is_an_amount(symbol: str) -> bool:
    return number_in(symbol) is not None and not symbol.isdigit()


def as_maze(legend: AnyLegend, hazards: Meaning = "wall") -> Legend:
    words: dict[str, Meaning] = {"wall": "wall", "start": "start", "goal": "exit"}
    words |= dict.fromkeys(("hole", "cliff"), hazards)
    return {symbol: words.get(role(symbol, meaning), "floor") for symbol, meaning in legend.items()}


def _from_maze(legend: AnyLegend) -> GridLegend:
    return {symbol: meaning.replace("exit", "goal") for symbol, meaning in legend.items()}


def _beyond_a_maze(legend: GridLegend) -> bool:
    return not set(legend.values()) <= {"wall", "floor", "start", "goal"}


def _given(table: SymbolTable, typed: str | None) -> GridLegend:
    given = _from_maze(typed_legend(typed, table.symbols)) if typed is not None else {}
    for symbol, meaning in given.items():
        name = symbol_name(symbol)
        if meaning == "reward" and number_in(symbol) is None:
            raise InputError(f"The legend does not say what {name} pays. Write it like reward={name}:10.")
        if meaning.startswith(("wall:", "start:")):
            raise InputError(
                f"A {role(symbol, meaning)} pays nothing of its own. Leave the number off {name}."
            )
    return given


def _explained(table: SymbolTable, given: GridLegend) -> GridLegend:
    """The symbols whose meaning is not in doubt."""
    legend = _known(table) | given
    if _numbers_are_rewards(table, legend):
        floor = {} if "floor" in legend.values() else {"0": "floor"}
        numbers = (one for one in table.symbols if number_in(one) is not None)
        legend = {one: floor.get(one, "reward") for one in numbers} | legend
    for codes in _CODES if given else ():
        if all(
            codes.get(one) == it or (one not in codes and it not in codes.values())
            for one, it in legend.items()
        ):
            legend |= {one: codes[one] for one in table.symbols if one in codes}
            break
    left = [symbol for symbol in table.symbols if symbol not in legend]
    return (
        legend | {left[0]: "floor"} if given and len(left) == 1 and "floor" not in legend.values() else legend
    )


def _known(table: SymbolTable) -> GridLegend:
    if (known := well_known(table)) and known[0] != "frozenlake":
        return _from_maze(known[1])
    # With a G for the goal, F is frozen floor and E may be empty. With none, F may be the finish.
    own = _OWN | ({"F": "floor"} if known or {"G", "g"} & set(table.symbols) else {"E": "goal"})
    return {symbol: own[symbol.upper()] for symbol in table.symbols if symbol.upper() in own}


def _numbers_are_rewards(table: SymbolTable, legend: GridLegend) -> bool:
    """Numbers are rewards if the floor or the wall is a sign, unless they could be a maze's digits."""
    signs = {meaning for symbol, meaning in legend.items() if number_in(symbol) is None}
    numbers = {
        one: count for one, count in table.counts.items() if number_in(one) is not None and one not in legend
    }
    if "floor" not in legend.values() and not ("wall" in signs and "0" in numbers):
        return False
    if table.format == "text" and b"\1\1" in table.mask(numbers):
        return False  # with a character to a cell, 10 may be one number or two
    walls = "wall" not in legend.values() and max(numbers.get("0", 0), numbers.get("1", 0)) > 1
    ends = "start" not in legend.values() and "2" in numbers and numbers.keys() <= _CODES[0].keys()
    return bool(signs & {"floor", "wall"}) and not (walls or ends)


def _is_plain_maze(table: SymbolTable, legend: GridLegend, left: list[str]) -> bool:
    """It has only wall and floor beside its ends. A few 1s with no goal may be goals."""
    return (
        any(set(left) <= pair for pair in _WALL_AND_FLOOR)
        and set(legend.values()) <= {"start", "goal"}
        and ("goal" in legend.values() or table.counts.get("1", FEW + 1) > FEW)
    )


def _suggested(table: SymbolTable, legend: GridLegend, left: list[str]) -> GridLegend:
    """For the user to correct."""
    legend = _explained(table, legend | {one: "wall" for one in left if solidity(one) >= SURE})
    numbers = [one for one in table.symbols if one not in legend and number_in(one) is not None]
    if any(_is_an_amount(one) and table.counts[one] <= FEW for one in numbers):
        floor = {} if "floor" in legend.values() else {numbers[0]: "floor"}
        legend |= dict.fromkeys(numbers, "reward") | floor
    return _from_maze(guessed(table, as_maze(legend, "floor"))[0]) | legend
