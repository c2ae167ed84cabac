"""The computer's difficulty levels, each of which is a bot that uses only the public bot API."""

from collections import deque
from random import Random

from cardtui.core.cards import Rank
from cardtui.games.base.levels import Level, RandomBot
from cardtui.games.gofish.bots.expert import ExpertBot
from cardtui.games.gofish.bots.knowledge import Knowledge
from cardtui.games.gofish.bots.odds import Odds
from cardtui.games.gofish.model import (
    Ask,
    Asked,
    Dealt,
    DrewHidden,
    Event,
    Gave,
    Laid,
    TurnBegan,
    View,
)
from cardtui.games.gofish.rules import Rules

# Whether a seat holds a rank, keyed by (seat, rank). A key is missing if the answer is not known.
KnownHoldings = dict[tuple[int, Rank], bool]


class GentleBot:
    """Counts cards as the expert does, and asks for the rank that it is least likely to get."""

    def __init__(self) -> None:
        self._knowledge = Knowledge()

    def observe(self, event: Event) -> None:
        self._knowledge.observe(event)

    def choose(self, view: View, rng: Random) -> Ask:
        if not view.pond:
            # This bot normally tries to miss. Once the pond is empty, though, only a hit brings the
            # end of the game nearer, so the bot asks at random.
            return rng.choice(view.legal)

        odds = Odds(self._knowledge, view)

        def chance_of_getting_rank(ask: Ask) -> float:
            hit_chance = odds.chance(ask.target, ask.rank)
            draw_chance = min(1, odds.unplaced[ask.rank] / view.pond)
            return hit_chance + (1 - hit_chance) * draw_chance

        chances = {ask: chance_of_getting_rank(ask) for ask in view.legal}
        lowest_chance = min(chances.values())
        return rng.choice([ask for ask in view.legal if chances[ask] == lowest_chance])


class ForgetfulBot:
    """Remembers only the last few asks, and ignores draws from the pond.

    An ask shows that the asker holds the rank, and that the seat asked is left without the rank.
    """

    ASKS_REMEMBERED = 3

    def __init__(self) -> None:
        # What each of the most recent asks revealed, oldest first.
        self._recent_asks: deque[KnownHoldings] = deque(maxlen=self.ASKS_REMEMBERED)
        self._rules = Rules()

    def observe(self, event: Event) -> None:
        if isinstance(event, Dealt):
            self._rules = event.rules
        elif isinstance(event, Asked):
            revealed = {(event.seat, event.rank): True, (event.target, event.rank): False}
            self._recent_asks.append(revealed)
        elif isinstance(event, Gave) and self._rules.giver_may_have_more:
            del self._recent_asks[-1][event.target, event.cards[0].rank]
        elif isinstance(event, Laid) and self._recent_asks:
            self._recent_asks[-1][event.seat, event.cards[0].rank] = False

    def choose(self, view: View, rng: Random) -> Ask:
        holdings: KnownHoldings = {}
        for revealed in self._recent_asks:
            holdings.update(revealed)
        return _ask_from_memory(holdings, view, rng)


class MemoryBot:
    """A bot that remembers which ranks each player has been seen to hold or to lack.

    It forgets what a player lacks once that player draws a card that nobody else sees.
    """

    def __init__(self) -> None:
        self._holdings: KnownHoldings = {}
        # The seat that has drawn a card this turn which nobody else has seen, if any.
        self._seat_with_new_card: int | None = None
        self._rules = Rules()

    def observe(self, event: Event) -> None:
        match event:
            case Dealt():
                self._rules = event.rules
            case Asked():
                self._holdings[event.seat, event.rank] = True
                # The seat asked either has no cards of the rank, or is about to hand them over.
                self._holdings[event.target, event.rank] = False
            case Gave() if self._rules.giver_may_have_more:
                del self._holdings[event.target, event.cards[0].rank]
            case Laid():
                self._holdings[event.seat, event.cards[0].rank] = False
                # If the seat has just drawn a card, that card went into the set now laid down. The
                # hand has gained no unknown card, so it still lacks the ranks that it lacked.
                self._seat_with_new_card = None
            case DrewHidden(refill=True):
                self._forget_missing_ranks(event.seat)
            case DrewHidden():
                self._seat_with_new_card = event.seat
            case TurnBegan() if self._seat_with_new_card is not None:
                self._forget_missing_ranks(self._seat_with_new_card)
                self._seat_with_new_card = None

    def choose(self, view: View, rng: Random) -> Ask:
        return _ask_from_memory(self._holdings, view, rng)

    def _forget_missing_ranks(self, seat: int) -> None:
        """Forget which ranks a seat lacked, because the seat's new card could be any rank."""
        self._holdings = {
            (holder, rank): is_held
            for (holder, rank), is_held in self._holdings.items()
            if is_held or holder != seat
        }


def _ask_from_memory(holdings: KnownHoldings, view: View, rng: Random) -> Ask:
    """Return a random known hit, or else an ask not known to miss, or else any legal ask."""
    known_hits = [ask for ask in view.legal if holdings.get((ask.target, ask.rank))]
    possible_hits = [ask for ask in view.legal if (ask.target, ask.rank) not in holdings]
    return rng.choice(known_hits or possible_hits or view.legal)


LEVELS = {
    "gentle": Level(GentleBot, habit="goes easy on you"),
    "random": Level(RandomBot, habit="asks for any card she likes"),
    "forgetful": Level(ForgetfulBot, habit="listens, but soon forgets"),
    "memory": Level(MemoryBot, habit="never forgets an ask"),
    "expert": Level(ExpertBot, habit="counts every card"),
}
