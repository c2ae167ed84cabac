"""The definition of Old Maid for the registry: its deal, its table and its words."""

from collections import Counter
from collections.abc import Sequence

from cardtui.core.cards import DECK, Card, Rank
from cardtui.core.engine import Deal, Result
from cardtui.core.errors import InputError
from cardtui.core.pile import Pile
from cardtui.core.sentences import PlayerNames, Sentence, make_sentence
from cardtui.games.base.dealing import shuffled
from cardtui.games.base.game_type import Variant
from cardtui.games.base.layout import Layout, Movement, Option, PileLayout, Place, SeatLayout
from cardtui.games.base.layout_game_type import LayoutGameType
from cardtui.games.base.levels import Level, RandomBot
from cardtui.games.old_maid.engine import OldMaid, sort_by_rank
from cardtui.games.old_maid.model import Dealt, Event, Move, Paired, RanOut, Rules, Took, View

LEVELS = {"random": Level(RandomBot, habit="takes any card")}

QUEEN_OF_CLUBS = Card.parse("QC")
CARDS_IN_PLAY = tuple(card for card in DECK if card != QUEEN_OF_CLUBS)

# The indexes of the piles in a layout. Only the player who is choosing is shown the offer.
PAIRS_PILE = 0
OFFER_PILE = 1


class OldMaidType(LayoutGameType[Rules, Move, Event, View]):
    """Old Maid, on the generic tables."""

    name = "old-maid"
    seat_counts = range(2, 7)
    move_type = Move
    event_type = Event
    view_type = View
    levels = LEVELS
    is_lowest_score_best = True

    def deal(self, rules: Rules, seat_count: int, seed: int, stacked: Deal | None) -> Deal:
        if stacked is not None:
            return stacked
        cards = shuffled(CARDS_IN_PLAY, seed).take(len(CARDS_IN_PLAY))
        return Deal(tuple(cards[seat::seat_count] for seat in range(seat_count)))

    def check_deal(self, rules: Rules, deal: Deal) -> None:
        if deal.pond or not all(deal.hands):
            raise InputError("Old Maid needs a card in each hand, and no stock")
        if QUEEN_OF_CLUBS in deal.cards:
            raise InputError("Old Maid is played without the queen of clubs: use another queen")

        rank_counts = Counter(card.rank for card in deal.cards)
        for card in deal.cards:
            if card.rank is not Rank.QUEEN and rank_counts[card.rank] % 2 == 1:
                raise InputError(f"one {card.rank.word} has no pair: add or remove one")
        if rank_counts[Rank.QUEEN] % 2 == 0:
            raise InputError("Old Maid needs a queen with no pair: list one queen, or three")

    def engine(self, rules: Rules, deal: Deal, seed: int, pile_class: type[Pile] = Pile) -> OldMaid:
        return OldMaid(rules, deal, seed, pile_class)

    def pile_names(self, player_names: Sequence[str]) -> list[str]:
        return [*player_names, "Pairs"]

    def layout(self, view: View, names: PlayerNames) -> Layout:
        last_laid = None
        if view.laid:
            last_laid = view.laid[-1]
        piles = [PileLayout("Pairs", len(view.laid), top=last_laid)]

        prompt = ""
        if view.legal and view.giver is not None:
            name = f"{names.possessive(view.giver)} cards"
            card_count = view.counts[view.giver]
            piles.append(PileLayout(name, card_count, is_spread=True, owner=view.giver))
            prompt = f"Take a card from {names.object_name(view.giver)}."

        options = []
        for move in view.legal:
            label = f"Take card {move.position + 1}"
            options.append(Option(move, label, pile=OFFER_PILE, position=move.position))

        return Layout(
            seats=tuple(_seat_layout(view, seat) for seat in range(len(view.counts))),
            piles=tuple(piles),
            hand=sort_by_rank(view.hand),
            turn=view.turn,
            options=tuple(options),
            prompt=prompt,
        )

    def movements(self, event: Event) -> list[Movement]:
        match event:
            case Took(seat, giver, card):
                return [Movement((card,), Place("seat", giver), Place("seat", seat))]
            case Paired(seat, cards):
                return [Movement(cards, Place("seat", seat), Place("pile", PAIRS_PILE))]
        return []

    def narrate_event(self, event: Event, view: View, names: PlayerNames) -> list[Sentence]:
        match event:
            case Dealt():
                return [make_sentence("The cards are dealt. One queen has no pair!")]
            case Took():
                return [_narrate_take(event, names)]
            case Paired():
                return [_narrate_pairs(event, names)]
            case RanOut(seat):
                text = f"{names.with_verb(seat, 'have')} no cards left. Safe!"
                return [make_sentence(text, tone="good")]
        return []

    def label_score(self, scores: Sequence[int], seat: int) -> str:
        if seat == _find_old_maid(scores):
            return "Old Maid"
        return "safe"

    def describe_ending(self, result: Result, names: PlayerNames) -> str:
        return f"{names.with_verb(_find_old_maid(result.scores), 'are')} left with the queen."

    def describe_goal(self, rules: Rules) -> str:
        return "Get rid of your cards. Don't keep the last queen!"

    def describe_rules(self, rules: Rules, seat_count: int) -> list[str]:
        return [
            self.describe_goal(rules),
            "Two cards that match, like two sevens, are a pair. Your pairs are laid down for you.",
            "On your turn, take one face-down card from the player before you.",
            "The first player with no cards wins.",
            "One queen has no pair. Whoever is left with her is the Old Maid.",
        ]


def _seat_layout(view: View, seat: int) -> SeatLayout:
    """Return how to show a seat, with a note if it has run out."""
    if seat in view.finishers:
        return SeatLayout(view.counts[seat], "safe")
    return SeatLayout(view.counts[seat])


def _narrate_take(event: Took, names: PlayerNames) -> Sentence:
    """Return the sentence for a take, which names the card if the viewer saw it."""
    takes = names.with_verb(event.seat, "take")
    giver = names.object_name(event.giver)
    if event.card is None:
        return make_sentence(f"{takes} a card from {giver}.")
    return make_sentence(f"{takes} the ", event.card, f" from {giver}.")


def _narrate_pairs(event: Paired, names: PlayerNames) -> Sentence:
    """Return the sentence for the pairs that a seat laid down, which names only a single pair."""
    lays = names.with_verb(event.seat, "lay")
    pair_count = len(event.cards) // 2
    if pair_count == 1:
        return make_sentence(f"{lays} down a pair: ", event.cards, ".")
    return make_sentence(f"{lays} down {pair_count} pairs.")


def _find_old_maid(places: Sequence[int]) -> int:
    """Return the seat that came last."""
    return places.index(max(places))


OLD_MAID = Variant(
    name="old-maid",
    title="Old Maid",
    description="Don't keep the last queen!",
    game_type=OldMaidType(),
    preset=lambda seat_count: Rules(),
)
