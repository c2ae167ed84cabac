"""The games by name: five presets over two engines."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from cardtui.core.engine import AnyFrame, Deal, Engine, Result
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Value
from cardtui.core.pile import Pile
from cardtui.core.sentences import Cast, Sentence
from cardtui.core.text import listed, quoted
from cardtui.games.gofish import engine as gofish_engine
from cardtui.games.gofish import manual_steps
from cardtui.games.gofish import model as gofish
from cardtui.games.gofish import narration as gofish_text
from cardtui.games.gofish import rules as gofish_rules
from cardtui.games.gofish import validation as gofish_possible
from cardtui.games.gofish.bots.coach import Coach
from cardtui.games.gofish.bots.levels import LEVELS, Level
from cardtui.games.war import engine as war_engine
from cardtui.games.war import model as war
from cardtui.games.war import narration as war_text
from cardtui.games.war import play_modes as war_pace
from cardtui.games.war import rules as war_rules
from cardtui.games.war import validation as war_possible

Event = gofish.Event | war.Event
View = gofish.View | war.View
Move = gofish.Move | war.TurnCards
Gesture = manual_steps.Gesture


class Family(Struct, frozen=True, kw_only=True):
    """An engine and its traits. Code outside a game's folders asks these, never which game."""

    name: str
    seats: range
    length_unit: str
    is_simultaneous: bool = False  # everyone takes part in each move, and nobody chooses it
    has_asks: bool = False  # which are counted by seat
    has_secrets: bool = False  # a seat sees cards that the others may not
    has_pond: bool = False
    has_wars: bool = False  # and so pots, and games that go round for ever

    engine: Callable[[Any, Deal, int, type[Pile]], Engine]
    deal: Callable[[Any, int, int, Deal | None], Deal]
    check_deal: Callable[[Any, Deal], None]
    obvious_move: Callable[[Any], Move | None]  # from a view; None where a bot must choose
    legal_moves: Callable[[Any], tuple[Move, ...]]  # from the view of a seat that is to move
    is_possible: Callable[[Any, Any, Any, int, int], bool]  # for a frame from another computer
    scores: Callable[[Any], tuple[int, ...]]  # from a view
    gesture: Callable[[Any, int], Gesture | None] = lambda event, seat: None  # before an event
    levels: dict[str, Level] = {}  # weakest first; a game with none takes no bots either
    coach: type[Coach] | None = None  # and so hints, undo and a review

    goal: Callable[[Any], str]
    describe: Callable[[Any, int], list[str]]  # from the rules and the number of seats
    narrate: Callable[[Any, Any, Cast], list[Sentence]]
    narrate_briefly: Callable[[Any, Any, Cast, Any], list[Sentence]]  # given the event before too
    score: Callable[[tuple[int, ...], Any, Cast], str]
    ending: Callable[[Result], str]
    spoken: Callable[[Any, Cast], tuple[int, str] | None] = lambda event, cast: None

    # A game that can run very long keeps only so many frames, and of the rest only the lead.
    story_length: int | None = None
    leads: Callable[[Iterable[AnyFrame]], bytes] = lambda frames: b""


GO_FISH = Family(
    name="gofish",
    seats=gofish_rules.SEATS,
    length_unit="ask",
    has_asks=True,
    has_secrets=True,
    has_pond=True,
    engine=gofish_engine.GoFish,
    deal=gofish_rules.deal,
    check_deal=gofish_rules.check_deal,
    obvious_move=gofish_engine.obvious_move,
    legal_moves=gofish_engine.legal_moves,
    is_possible=gofish_possible.is_possible,
    scores=lambda view: view.scores,
    gesture=manual_steps.gesture_before,
    levels=LEVELS,
    coach=Coach,
    goal=gofish_text.goal,
    describe=gofish_text.describe,
    narrate=gofish_text.narrate,
    narrate_briefly=gofish_text.narrate_briefly,
    score=gofish_text.score,
    ending=gofish_text.ending,
    spoken=gofish_text.spoken,
)
WAR = Family(
    name="war",
    seats=war_rules.SEATS,
    length_unit="round",
    is_simultaneous=True,
    has_wars=True,
    engine=war_engine.War,
    deal=war_rules.deal,
    check_deal=war_rules.check_deal,
    obvious_move=lambda view: war.TurnCards(),
    legal_moves=lambda view: war_pace.MOVES,
    is_possible=war_possible.is_possible,
    scores=lambda view: view.counts,
    goal=war_text.goal,
    describe=war_text.describe,
    narrate=war_text.narrate,
    narrate_briefly=lambda event, view, cast, before: war_text.narrate(event, view, cast),
    score=war_text.score,
    ending=war_text.ending,
    story_length=war_pace.STORY_LENGTH,
    leads=war_pace.leads,
)


class Game(Struct, frozen=True):
    name: str
    title: str
    blurb: str
    family: Family
    preset: Callable[[int], HouseRules]  # from the number of seats
    opponent: str = "random"
    is_hands_on: bool = False  # unless the settings say otherwise
    has_pictures: bool = False  # in place of words, for a child

    def departures(self, rules: HouseRules, seats: int) -> dict[str, Value]:
        """The rules that differ from the preset for this many seats."""
        usual = self.preset(seats).as_dict()
        return {name: value for name, value in rules.as_dict().items() if value != usual[name]}

    def check_seats(self, count: int) -> None:
        seats = self.family.seats
        if count not in seats:
            raise InputError(f"{self.name} is for {seats[0]} to {seats[-1]} players, not {count}")


GAMES = {
    game.name: game
    for game in (
        Game(
            "pairs", "Go Fish: Pairs", "Ask for cards to make pairs.", GO_FISH, gofish_rules.pairs
        ),
        Game("books", "Go Fish: Books", "Collect all four of a kind.", GO_FISH, gofish_rules.books),
        Game("war", "War", "High card wins. Two to four.", WAR, war_rules.quick),
        Game("war-classic", "War: Classic", "The long one, with 52 cards.", WAR, war_rules.classic),
        Game(
            "junior",
            "Go Fish: Junior",
            "Pictures, for a first game.",
            GO_FISH,
            gofish_rules.junior,
            opponent="gentle",
            is_hands_on=True,
            has_pictures=True,
        ),
    )
}


def find_game(name: str) -> Game:
    try:
        return GAMES[str(name).strip().lower()]
    except KeyError:
        raise InputError(f"there is no game {quoted(name)}: use {listed([*GAMES], 'or')}") from None
