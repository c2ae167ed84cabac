"""The keys and the Textual actions with which a Go Fish player names a rank or another player."""

from textual.binding import Binding

from cardtui.core.cards import Rank
from cardtui.core.sentences import RANK_SPELLINGS
from cardtui.tui.widgets.card import CardWidget

DRAW_ACTION = "draw_card"  # The action that a click on the pond runs.


def ask_action(rank: Rank) -> str:
    """Return the action that asks for a rank, such as "ask(7)"."""
    return f"ask({rank.value})"


def ask_action_for(card_widget: CardWidget) -> str:
    """Return the action that asks for the rank of a widget's cards, or "" if it shows none."""
    return ask_action(card_widget.cards[0].rank) if card_widget.cards else ""


def ask_seat_action(seat: int) -> str:
    """Return the action that chooses a seat as the player to ask."""
    return f"ask_seat({seat})"


# The name of a key that no keyboard has. A binding for this name lets the key bar and the help
# list all the rank keys as a single entry.
ANY_RANK = "any_rank"
RANK_KEYS = [
    *(Binding(key, ask_action(rank)) for key, rank in RANK_SPELLINGS.items() if len(key) == 1),
    Binding("1", "start_ten"),
]
