"""Cutting room into panels."""

from pygame import FRect

GAP = 10


def cut_bottom(rect: FRect, height: float) -> tuple[FRect, FRect]:
    rest = FRect(rect.x, rect.y, rect.w, rect.h - height - GAP * bool(height))
    return rest, FRect(rect.x, rect.bottom - height, rect.w, height)


def cut_right(rect: FRect, width: float) -> tuple[FRect, FRect]:
    return FRect(rect.x, rect.y, rect.w - width - GAP, rect.h), FRect(
        rect.right - width, rect.y, width, rect.h
    )
