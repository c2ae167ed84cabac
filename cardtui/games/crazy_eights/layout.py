"""What is on the table in Crazy Eights, and how its cards move, for the generic tables to draw."""

from cardtui.core.cards import Rank
from cardtui.core.sentences import PlayerNames, card_name, rank_with_article
from cardtui.games.base.layout import Layout, Movement, Option, PileLayout, Place, SeatLayout
from cardtui.games.crazy_eights.model import (
    Buried,
    Draw,
    Drew,
    DrewHidden,
    Event,
    Move,
    Play,
    Played,
    Reshuffled,
    View,
)

STOCK = Place("pile", 0)
PILE = Place("pile", 1)


def layout(view: View, names: PlayerNames) -> Layout:
    """Return the table: the stock, the pile and the suit to follow, between the seats' hands."""
    return Layout(
        seats=tuple(_seat_layout(view, seat) for seat in range(len(view.counts))),
        piles=(PileLayout("Stock", view.stock), PileLayout("Pile", view.pile, top=view.top)),
        hand=view.hand,
        turn=view.turn,
        suit=view.suit,
        options=tuple(_option(move) for move in view.legal),
        prompt=_prompt(view),
    )


def _seat_layout(view: View, seat: int) -> SeatLayout:
    """Return a seat, marked if it plays next and the order of play could be in doubt."""
    seat_count = len(view.counts)
    can_reverse = view.rules.specials == "on" and seat_count > 2
    is_next = view.turn is not None and seat == (view.turn + view.direction) % seat_count
    return SeatLayout(view.counts[seat], note="next" if can_reverse and is_next else "")


def _option(move: Move) -> Option:
    """Return a legal move with its label, and the card or pile that makes it."""
    if isinstance(move, Play):
        label = f"Play the {card_name(move.card)}"
        if move.suit:
            label += f" and choose {move.suit.plural}"
        return Option(move, label, card=move.card, suit=move.suit)
    if isinstance(move, Draw):
        return Option(move, "Draw", pile=STOCK.index)
    return Option(move, "Pass")


def _prompt(view: View) -> str:
    """Return what the viewer can do on their turn, such as "Play a heart, a two or an eight."."""
    can_play = any(isinstance(move, Play) for move in view.legal)
    can_draw = Draw() in view.legal
    if not can_play:
        return "No card fits, so draw." if can_draw else "No card fits, so pass."
    if not can_draw:
        return "Play a card, or pass."
    if view.top.rank is Rank.EIGHT:
        return f"Play a {view.suit.word} or an eight."
    return f"Play a {view.suit.word}, {rank_with_article(view.top.rank)} or an eight."


def movements(event: Event) -> list[Movement]:
    """Return the cards that an event moves across the table."""
    match event:
        case Buried(card, top):
            return [Movement((card,), PILE, STOCK), Movement((top,), STOCK, PILE)]
        case Played(seat, card):
            return [Movement((card,), Place("seat", seat), PILE)]
        case Drew(seat, cards):
            return [Movement(cards, STOCK, Place("seat", seat))]
        case DrewHidden(seat, count):
            return [Movement((None,) * count, STOCK, Place("seat", seat))]
        case Reshuffled(count):
            return [Movement((None,) * count, PILE, STOCK)]
    return []
