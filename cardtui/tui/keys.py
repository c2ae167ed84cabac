"""The keys that several screens share, and the key bar, which is made from a screen's bindings.

A binding's description is its word in the key bar, and its tooltip is its line in help.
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
    tooltip="quit; nothing is lost",
    priority=True,
)
SUSPEND_KEY = Binding(
    "ctrl+z", "app.suspend_process", key_display="^Z", tooltip="suspend; fg brings it back"
)
REPAINT_KEY = Binding("ctrl+l", "app.repaint")
MENU_KEY = Binding("m,escape", "app.menu", "menu", tooltip="back to the menu (Esc too)")
BACK_KEY = Binding("m,escape,backspace", "dismiss(True)", "back", tooltip="go back (Esc too)")
SPEED_GROUP = Binding.Group("speed")
SPEED_KEYS = [
    Binding("minus", "app.change_speed(-1)", "slower", key_display="-", group=SPEED_GROUP),
    Binding(
        "plus,equals_sign", "app.change_speed(1)", "faster", key_display="+", group=SPEED_GROUP
    ),
]
SCROLL_KEYS = [
    Binding("pageup", "scroll_log(1)", key_display="PgUp", tooltip="scroll the log (PgDn, wheel)"),
    Binding("pagedown", "scroll_log(-1)"),
]
# A host's keys at any table. Those in URGENT are there only when something needs the host.
HOST_KEYS = [
    Binding("i", "admit", "let in", tooltip="give a seat back to its owner"),
    Binding("c", "stand_in", "computer", tooltip="a computer plays for whoever is away"),
    Binding("o", "move_on", "move on", tooltip="stop waiting for the others"),
]
GUESTS_KEY = Binding("l", "guests", "link", tooltip="the link, and who is here")
HOST_ACTIONS = tuple(key.action for key in (*HOST_KEYS, GUESTS_KEY))
GLOBAL_ACTIONS = [HELP_KEY.action, QUIT_KEY.action, SUSPEND_KEY.action]


def listed_keys(screen: Screen[Any]) -> list[Binding]:
    """The screen's present bindings that have words, each once, in the order of their BINDINGS."""
    found: dict[tuple[str, str], Binding] = {}
    for active in sorted(screen.active_bindings.values(), key=partial(_order_in_list, screen)):
        if (binding := active.binding).description or binding.tooltip:
            found.setdefault((binding.description, binding.tooltip), binding)
    return list(found.values())


def _order_in_list(screen: Screen[Any], active: ActiveBinding) -> tuple[bool, bool, int]:
    """The screen's own keys, then its focused widget's, and then those that work everywhere."""
    declared = [(it.action, it.tooltip) for it in screen.BINDINGS if isinstance(it, Binding)]
    own = (active.binding.action, active.binding.tooltip)
    index = declared.index(own) if own in declared else len(declared)
    return active.binding.action in GLOBAL_ACTIONS, not isinstance(active.node, Screen), index


def key_label(binding: Binding) -> str:
    """What is printed on the key."""
    return binding.key_display or (binding.key if len(binding.key) == 1 else binding.key.title())
