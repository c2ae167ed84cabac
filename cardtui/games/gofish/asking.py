"""The step from a rank, which is what a person picks, to an ask."""

from cardtui.core.cards import Rank
from cardtui.core.errors import InputError
from cardtui.games.gofish.model import Ask, View


def legal_asks_for_rank(view: View, rank: Rank) -> list[Ask]:
    """Each ask for this rank, going round the table from the left. If several, ask whom."""
    asks = [ask for ask in view.legal if ask.rank == rank]
    if not asks:
        raise InputError(f"you hold no {rank.plural}.")
    return sorted(asks, key=lambda ask: (ask.target - view.seat) % len(view.counts))
