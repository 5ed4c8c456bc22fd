"""From a key event to the name that the table of keys has for it."""

import pygame

_NAMES = {
    pygame.K_SPACE: "Space",
    pygame.K_TAB: "Tab",
    pygame.K_ESCAPE: "Esc",
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
    pygame.K_UP: "↑",
    pygame.K_DOWN: "↓",
    pygame.K_PAGEDOWN: "Page Down",
    pygame.K_PAGEUP: "Page Up",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_F1: "F1",
    pygame.K_F11: "F11",
    pygame.K_F12: "F12",
    **{getattr(pygame, f"K_{pad}{digit}"): str(digit) for digit in range(10) for pad in ("", "KP")},
}
_SIGN_PLACES = {pygame.KSCAN_MINUS: "−", pygame.KSCAN_EQUALS: "+"}
"""The two keys after 0, for layouts that have + or − on a digit's key."""
_SIGN_KEYS = {
    pygame.K_PLUS: "+",
    pygame.K_EQUALS: "+",
    pygame.K_KP_PLUS: "+",
    pygame.K_MINUS: "−",
    pygame.K_KP_MINUS: "−",
}


def key_name(event: pygame.Event) -> str:
    """As the table spells it. A letter is the one on the key or, with no Latin letter there, its place."""
    if sign := _SIGN_KEYS.get(event.key):
        return sign
    scancode, mod = getattr(event, "scancode", 0), getattr(event, "mod", 0)
    if pygame.K_a <= event.key <= pygame.K_z:
        name = chr(event.key).upper()
    elif not 0 < event.key < 128 and pygame.KSCAN_A <= scancode <= pygame.KSCAN_Z:
        name = chr(ord("A") + scancode - pygame.KSCAN_A)
    else:
        name = _NAMES.get(event.key) or _SIGN_PLACES.get(scancode, "")
    if mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return "Ctrl+Y" if name == "Z" and mod & pygame.KMOD_SHIFT else f"Ctrl+{name}"  # both mean redo
    if mod & pygame.KMOD_ALT:
        return f"Alt+{name}"
    return f"Shift+{name}" if mod & pygame.KMOD_SHIFT else name
