"""Plurals and figures, for every layer."""

from typing import NamedTuple


class Noun(NamedTuple):
    one: str
    irregular: str = ""

    @property
    def many(self) -> str:
        return self.irregular or f"{self.one}s"

    def agreeing(self, count: int) -> str:
        return self.one if count == 1 else self.many


def counted(count: int, one: str, irregular: str = "", zero: str = "0") -> str:
    return f"{f'{count:,}' if count else zero} {Noun(one, irregular).agreeing(count)}"


def number_text(value: float | None) -> str:
    """To one decimal at most."""
    return "–" if value is None else f"{value:z,.1f}".removesuffix(".0").replace("-", "−")
