"""Finding the legal Go Fish asks for the rank that a player has picked."""

from cardtui.core.cards import Rank
from cardtui.core.errors import InputError
from cardtui.games.gofish.model import Ask, View


def legal_asks_for_rank(view: View, rank: Rank) -> list[Ask]:
    """Return the legal asks for a rank, one for each seat that can be asked.

    The asks are in order round the table, starting with the seat after the asker. Raise
    `InputError` if there is no legal ask for the rank.
    """
    asks = [ask for ask in view.legal if ask.rank == rank]
    if not asks:
        raise InputError(f"you hold no {rank.plural}.")
    seat_count = len(view.counts)
    return sorted(asks, key=lambda ask: (ask.target - view.seat) % seat_count)
