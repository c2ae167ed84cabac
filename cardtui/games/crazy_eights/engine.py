"""The engine that plays Crazy Eights by the numbered rules in docs/rules.md."""

from msgspec import structs

from cardtui.core.cards import DECK, Card, Rank, Suit
from cardtui.core.engine import Deal, Result
from cardtui.core.pile import Pile
from cardtui.core.rng import rng_for
from cardtui.games.base.turn_engine import TurnEngine, remove_card
from cardtui.games.crazy_eights.model import (
    Buried,
    Cards,
    Dealt,
    Draw,
    Drew,
    DrewHidden,
    Event,
    Move,
    Pass,
    Passed,
    Play,
    Played,
    Reshuffled,
    Reversed,
    Skipped,
    View,
)
from cardtui.games.crazy_eights.rules import MAX_TURNS, Rules, points

PENALTY_CARD_COUNT = 2
# The order of the suits in a hand. Black and red alternate, to tell the suits apart.
SUIT_ORDER = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)


class CrazyEights(TurnEngine[Move]):
    """The engine for one game of Crazy Eights, for two to six seats.

    The stock is a queue, and the pile is a stack: cards are played onto its top.
    """

    def __init__(self, rules: Rules, deal: Deal, seed: int, pile_class: type[Pile] = Pile) -> None:
        super().__init__(len(deal.hands))
        self.rules = rules
        self.hands = [pile_class(cards) for cards in deal.hands]
        self.stock = pile_class(deal.pond)
        self.pile = pile_class()
        self.suit = deal.pond[0].suit  # The suit to be followed.
        self.direction = 1
        self.has_drawn = False  # Whether the seat to move has drawn a card in this turn.
        self.turn_count = 0
        self._deal = deal
        self._rng = rng_for(seed, "stock")

    @property
    def piles(self) -> list[Pile]:
        """Each seat's hand, followed by the stock and the pile."""
        return [*self.hands, self.stock, self.pile]

    def begin(self) -> None:
        """Start the pile with the stock's top card, and give seat 0 the turn (Rule 1)."""
        self._put_on_pile(self.stock.take_top())
        self.emit(Dealt(0, self.rules, self._deal.hands[0], self._hand_sizes(), self.pile.peek()))

        # A very large deal can leave nothing but eights in the stock. One of them must then stay.
        has_other_rank = any(card.rank is not Rank.EIGHT for card in self.stock)
        while self.pile.peek().rank is Rank.EIGHT and has_other_rank:
            eight = self.pile.take_top()
            self.stock.add_bottom(eight)
            self._put_on_pile(self.stock.take_top())
            self.emit(Buried(eight, self.pile.peek()))

        self.give_turn(0)

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        """Return each way to play a card (Rule 2), and then drawing or passing (Rule 3)."""
        top_rank = self.pile.peek().rank
        plays = []
        for card in self._sorted_hand(seat):
            if card.rank is Rank.EIGHT:
                plays += [Play(card, suit) for suit in SUIT_ORDER]
            elif card.suit is self.suit or card.rank is top_rank:
                plays.append(Play(card))

        must_keep_drawing = self.rules.draw == "until-playable" and not plays
        may_draw = self._has_card_to_draw() and (must_keep_drawing or not self.has_drawn)
        return (*plays, Draw() if may_draw else Pass())

    def make_move(self, seat: int, move: Move) -> None:
        """Play a card, draw a card or pass."""
        match move:
            case Play(card, suit):
                self._play(seat, card, suit)
            case Draw():
                self.has_drawn = True
                self._draw_cards(seat, 1, penalty=False)
            case Pass():
                self.emit(Passed(seat))
                self._end_turn(self._seat_after(seat))

    def explain_illegal(self, seat: int, move: object) -> str:
        """Return which rule a move breaks."""
        match move:
            case Play(Card() as card) if card not in self.hands[seat].cards():
                return f"seat {seat} does not hold {card}"
            case Play(Card() as card) if card.rank is Rank.EIGHT:
                return "an eight must name a suit"
            case Play(Card() as card) if Play(card) in self.legal_moves(seat):
                return "only an eight names a suit"
            case Play(Card() as card):
                return f"{card} is neither a {self.suit.word} nor of the rank of {self.pile.peek()}"
            case Draw() if self.has_drawn:
                return f"seat {seat} has drawn already, and must play or pass"
            case Draw():
                return "there is nothing to draw"
            case Pass():
                return f"seat {seat} must play or draw before it may pass"
        return f"the game needs a Play, a Draw or a Pass, not {move!r}"

    def view(self, seat: int | None) -> View:
        """Return what a seat can see. A spectator (None) gets seat 0's view without its cards."""
        return View(
            seat=seat or 0,
            rules=self.rules,
            hand=() if seat is None else self._sorted_hand(seat),
            legal=self.moves_open_to(seat),
            counts=self._hand_sizes(),
            top=self.pile.peek(),
            suit=self.suit,
            stock=self.stock.count,
            pile=self.pile.count,
            turn=self.to_move,
            direction=self.direction,
        )

    def seen_by(self, seat: int | None, event: Event) -> Event:
        """Return the event without any cards that the given seat is not allowed to see."""
        if isinstance(event, Drew) and event.seat != seat:
            return DrewHidden(event.seat, len(event.cards), event.penalty)
        if isinstance(event, Dealt):
            hand = () if seat is None else self._deal.hands[seat]
            return structs.replace(event, seat=seat or 0, hand=hand)
        return event

    def _play(self, seat: int, card: Card, named_suit: Suit | None) -> None:
        """Move a card from a seat's hand to the pile (Rule 2), and end the seat's turn."""
        remove_card(self.hands[seat], card)
        self._put_on_pile(card, named_suit)
        self.emit(Played(seat, card, self.suit))

        if self.rules.specials == "on" and not self.hands[seat].is_empty():
            self._end_turn(self._apply_special(seat, card.rank))
        else:
            self._end_turn(self._seat_after(seat))

    def _apply_special(self, seat: int, rank: Rank) -> int:
        """Carry out a two, a queen or an ace that a seat has played, and return who is next."""
        if rank is Rank.ACE and len(self.seats) > 2:
            self.direction = -self.direction
            self.emit(Reversed())

        next_seat = self._seat_after(seat)
        if rank is Rank.TWO:
            self._draw_cards(next_seat, PENALTY_CARD_COUNT, penalty=True)
        if rank in (Rank.TWO, Rank.QUEEN):
            self.emit(Skipped(next_seat))
            return self._seat_after(next_seat)
        return next_seat

    def _draw_cards(self, seat: int, count: int, penalty: bool) -> None:
        """Move `count` cards from the stock to a seat's hand, or as many as there are to draw."""
        while count > 0 and self._has_card_to_draw():
            if self.stock.is_empty():
                self._remake_stock()
            cards = []
            for _ in range(min(count, self.stock.count)):
                card = self.stock.take_top()
                self.hands[seat].add_bottom(card)
                cards.append(card)
            self.emit(Drew(seat, tuple(cards), penalty))
            count -= len(cards)

    def _has_card_to_draw(self) -> bool:
        """Return whether the stock has a card, or can be made again from the pile."""
        return self.stock.count > 0 or self.pile.count > 1

    def _remake_stock(self) -> None:
        """Shuffle the pile, but for its top card, into the stock (Rule 4)."""
        cards = list(self.pile.take_after(self.pile.head, len(DECK)))
        self._rng.shuffle(cards)
        for card in cards:
            self.stock.add_bottom(card)
        self.emit(Reshuffled(len(cards)))

    def _end_turn(self, next_seat: int) -> None:
        """End the game if a hand is empty or the turns have run out (Rule 5), or else play on."""
        self.turn_count += 1
        self.has_drawn = False
        if 0 in self._hand_sizes():
            self._end_game("complete")
        elif self.turn_count >= MAX_TURNS:
            self._end_game("limit")
        else:
            self.give_turn(next_seat)

    def _end_game(self, reason: str) -> None:
        """End the game. The fewest points win, and only an empty hand has none."""
        scores = tuple(points(hand) for hand in self.hands)
        winners = tuple(seat for seat in self.seats if scores[seat] == min(scores))
        self.end(Result(winners, scores, self.turn_count, reason))

    def _put_on_pile(self, card: Card, named_suit: Suit | None = None) -> None:
        self.pile.add_after(None, card)
        self.suit = named_suit or card.suit

    def _seat_after(self, seat: int) -> int:
        return (seat + self.direction) % len(self.seats)

    def _sorted_hand(self, seat: int) -> Cards:
        cards = self.hands[seat].cards()
        return tuple(sorted(cards, key=lambda card: (SUIT_ORDER.index(card.suit), card.rank)))

    def _hand_sizes(self) -> tuple[int, ...]:
        return tuple(hand.count for hand in self.hands)
