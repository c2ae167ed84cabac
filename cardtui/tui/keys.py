"""Key bindings that several screens share, and the list of keys for the key bar and for help.

A binding's description is its label in the key bar, and its tooltip is its line in the help dialog.
"""

from functools import partial
from typing import Any

from textual.binding import ActiveBinding, Binding
from textual.screen import Screen

HELP_KEY = Binding("question_mark,f1", "app.help", "help", key_display="?")
QUIT_KEY = Binding(
    "ctrl+c,ctrl+q",
    "app.quit",
    "quit",
    key_display="^C",
    tooltip="quit (your game is saved)",
    priority=True,
)
SUSPEND_KEY = Binding(
    "ctrl+z", "app.suspend_process", key_display="^Z", tooltip="suspend (type fg to return)"
)
REPAINT_KEY = Binding("ctrl+l", "app.repaint")
MENU_KEY = Binding(
    "m,escape", "app.menu", "menu", key_display="m", tooltip="back to the menu (Esc too)"
)
BACK_KEY = Binding(
    "m,escape,backspace", "dismiss(True)", "back", key_display="m", tooltip="go back (Esc too)"
)

# The key bar shows the keys in this group together, under the single label "speed".
SPEED_GROUP = Binding.Group("speed")
SPEED_KEYS = [
    Binding("minus", "app.change_speed(-1)", "slower", key_display="-", group=SPEED_GROUP),
    Binding(
        "plus,equals_sign", "app.change_speed(1)", "faster", key_display="+", group=SPEED_GROUP
    ),
]
SCROLL_KEYS = [
    Binding("pageup", "scroll_log(1)", key_display="PgUp", tooltip="scroll the log (PgDn too)"),
    Binding("pagedown", "scroll_log(-1)"),
]

# Keys for the host of a network game. Each key is active only while there is a use for it, such
# as a guest waiting to be let in.
HOST_KEYS = [
    Binding("i", "admit", "let in", tooltip="let a guest back in"),
    Binding("c", "start_stand_ins", "computer", tooltip="let a computer play instead"),
    Binding("o", "stop_waiting", "move on", tooltip="stop waiting for the others"),
]
GUESTS_KEY = Binding("l", "show_guests", "link", tooltip="show the link and the guests")
HOST_ACTIONS = tuple(key.action for key in (*HOST_KEYS, GUESTS_KEY))

# The actions that work on every screen. Their keys come last in the key bar and in help.
GLOBAL_ACTIONS = [HELP_KEY.action, QUIT_KEY.action, SUSPEND_KEY.action]


def listed_keys(screen: Screen[Any], active_bindings: dict[str, ActiveBinding]) -> list[Binding]:
    """Return those of a screen's active bindings that have a description or a tooltip, in order.

    Of several bindings with the same description and tooltip, only the first is returned.
    """
    in_order = sorted(active_bindings.values(), key=partial(_display_order, screen))
    bindings_by_text: dict[tuple[str, str], Binding] = {}
    for active_binding in in_order:
        binding = active_binding.binding
        if binding.description or binding.tooltip:
            bindings_by_text.setdefault((binding.description, binding.tooltip), binding)
    return list(bindings_by_text.values())


def _display_order(screen: Screen[Any], active_binding: ActiveBinding) -> tuple[bool, bool, int]:
    """Return a binding's rank for display: screen keys, then widget keys, then global keys.

    The screen's own keys keep the order in which its BINDINGS list declares them.
    """
    binding = active_binding.binding
    declared = [
        (declared_binding.action, declared_binding.tooltip)
        for declared_binding in screen.BINDINGS
        if isinstance(declared_binding, Binding)
    ]
    identity = (binding.action, binding.tooltip)
    position = declared.index(identity) if identity in declared else len(declared)

    is_global = binding.action in GLOBAL_ACTIONS
    is_widget_key = not isinstance(active_binding.node, Screen)
    return is_global, is_widget_key, position


def key_label(binding: Binding) -> str:
    """Return the name to show for a binding's key, such as "m", "Enter" or "^C"."""
    if binding.key_display:
        return binding.key_display
    if len(binding.key) == 1:
        return binding.key
    return binding.key.title()
