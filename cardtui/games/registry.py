"""The registry of games: the two game types, Go Fish and War, and their five variants."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from cardtui.core.engine import AnyFrame, Deal, Engine, Result
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, RuleValue
from cardtui.core.pile import Pile
from cardtui.core.sentences import PlayerNames, Sentence
from cardtui.core.text import join_words, quoted
from cardtui.games.gofish import engine as gofish_engine
from cardtui.games.gofish import manual_steps
from cardtui.games.gofish import model as gofish
from cardtui.games.gofish import narration as gofish_narration
from cardtui.games.gofish import rules as gofish_rules
from cardtui.games.gofish import validation as gofish_validation
from cardtui.games.gofish.bots.coach import Coach
from cardtui.games.gofish.bots.levels import LEVELS, Level
from cardtui.games.war import engine as war_engine
from cardtui.games.war import model as war
from cardtui.games.war import narration as war_narration
from cardtui.games.war import play_modes as war_play_modes
from cardtui.games.war import rules as war_rules
from cardtui.games.war import validation as war_validation

Event = gofish.Event | war.Event
View = gofish.View | war.View
Move = gofish.Move | war.TurnCards
ManualStep = manual_steps.ManualStep


class GameType(Struct, frozen=True, kw_only=True):
    """A kind of card game, such as Go Fish or War: its engine, its traits and its narration.

    Code that serves every game should read these fields, rather than test which game it has.
    """

    name: str
    seat_counts: range  # The numbers of players that the game allows.
    length_unit: str  # The unit in which a game's length is counted: "ask" or "round".
    # True if the players all play at once and have no choices to make, as in War.
    is_simultaneous: bool = False
    # True if players ask each other for cards, as in Go Fish, so that the statistics count asks.
    has_asks: bool = False
    has_hidden_cards: bool = False  # True if a seat sees cards that other seats must not see.
    has_pond: bool = False
    # True if a tie starts a war. Reports on the game then include War's extra figures, such as the
    # mean number of wars.
    has_wars: bool = False

    # Creates the game's engine from the rules, the deal, the seed and the class to use for piles.
    engine: Callable[[Any, Deal, int, type[Pile]], Engine]
    # Deals the cards, given the rules, the number of seats, the seed and any deal that the user
    # arranged in a deal file.
    deal: Callable[[Any, int, int, Deal | None], Deal]
    # Raises `InputError` if a deal cannot be played under the given rules.
    check_deal: Callable[[Any, Deal], None]
    # Given a seat's view of the game, returns the move for a computer player when no strategy is
    # needed, as in a coin toss or a round of War. Returns None if a bot must choose the move.
    automatic_move: Callable[[Any], Move | None]
    # Given the view of the seat that must move, returns that seat's legal moves.
    legal_moves: Callable[[Any], tuple[Move, ...]]
    # Returns whether a game event and view that a network guest received from the host are
    # possible. The arguments are the event, the view, the rules, the number of seats and the
    # guest's seat.
    is_valid_frame: Callable[[Any, Any, Any, int, int], bool]
    # Given a view, returns each seat's current score.
    scores: Callable[[Any], tuple[int, ...]]
    # Given an event and a seat, returns the manual step (answering an ask or drawing a card by
    # hand) that the seat must do before the event is shown, or None.
    manual_step_before: Callable[[Any, int], ManualStep | None] = lambda event, seat: None
    # The built-in computer opponents by level name, weakest first. If there are none, as in War,
    # the game cannot be played by users' bots either.
    levels: dict[str, Level] = {}
    # The class that advises a player on what to ask. If it is None, the game offers no hints, no
    # undo and no post-game review.
    coach: type[Coach] | None = None

    # Given the rules, returns one sentence that states the aim of the game.
    describe_goal: Callable[[Any], str]
    # Given the rules and the number of seats, returns paragraphs that explain how to play.
    describe_rules: Callable[[Any, int], list[str]]
    # Given an event, the view after the event and the players' names, returns the narration.
    narrate: Callable[[Any, Any, PlayerNames], list[Sentence]]
    # Returns a shorter narration of a game event, for plain-text mode and screen readers. It takes
    # the same arguments as `narrate`.
    narrate_briefly: Callable[[Any, Any, PlayerNames], list[Sentence]]
    # Given the scores, the rules and the players' names, returns the score as a sentence.
    describe_score: Callable[[tuple[int, ...], Any, PlayerNames], str]
    # Given the result and the players' names, returns a sentence on why the game ended, or "" for
    # the game's ordinary ending.
    describe_ending: Callable[[Result, PlayerNames], str]
    # Returns the seat that speaks at an event and what the seat says, or None if nobody speaks.
    spoken_line: Callable[[Any, PlayerNames], tuple[int, str] | None] = lambda event, names: None

    # How many of the latest game events, each with its view of the game, to keep in memory. None
    # keeps them all.
    max_frames_kept: int | None = None
    # Given frames (game events with their views), returns how many cards the seats held in each
    # round, as bytes. War keeps these counts to chart the whole game after discarding old frames.
    encode_card_counts: Callable[[Iterable[AnyFrame]], bytes] = lambda frames: b""


GO_FISH = GameType(
    name="gofish",
    seat_counts=gofish_rules.SEAT_COUNTS,
    length_unit="ask",
    has_asks=True,
    has_hidden_cards=True,
    has_pond=True,
    engine=gofish_engine.GoFish,
    deal=gofish_rules.deal,
    check_deal=gofish_rules.check_deal,
    automatic_move=gofish_engine.automatic_move,
    legal_moves=gofish_engine.legal_moves,
    is_valid_frame=gofish_validation.is_valid_frame,
    scores=lambda view: view.scores,
    manual_step_before=manual_steps.manual_step_before,
    levels=LEVELS,
    coach=Coach,
    describe_goal=gofish_narration.describe_goal,
    describe_rules=gofish_narration.describe_rules,
    narrate=gofish_narration.narrate,
    narrate_briefly=gofish_narration.narrate_briefly,
    describe_score=gofish_narration.describe_score,
    describe_ending=gofish_narration.describe_ending,
    spoken_line=gofish_narration.spoken_line,
)
WAR = GameType(
    name="war",
    seat_counts=war_rules.SEAT_COUNTS,
    length_unit="round",
    is_simultaneous=True,
    has_wars=True,
    engine=war_engine.War,
    deal=war_rules.deal,
    check_deal=war_rules.check_deal,
    automatic_move=lambda view: war.TurnCards(),
    legal_moves=lambda view: war_play_modes.LEGAL_MOVES,
    is_valid_frame=war_validation.is_valid_frame,
    scores=lambda view: view.counts,
    describe_goal=war_narration.describe_goal,
    describe_rules=war_narration.describe_rules,
    narrate=war_narration.narrate,
    narrate_briefly=war_narration.narrate,
    describe_score=war_narration.describe_score,
    describe_ending=war_narration.describe_ending,
    max_frames_kept=war_play_modes.MAX_FRAMES_KEPT,
    encode_card_counts=war_play_modes.encode_card_counts,
)


class Variant(Struct, frozen=True):
    """A game that players can pick by name, such as "pairs": a game type with preset rules."""

    name: str  # The variant's name on the command line and in records.
    title: str
    description: str
    game_type: GameType
    preset: Callable[[int], HouseRules]  # Returns the default rules for a number of seats.
    # The computer opponent's level, unless the player picks another.
    default_opponent: str = "random"
    # True if, by default, a person answers each ask and draws each card by hand, rather than the
    # program doing it for them.
    is_hands_on: bool = False
    has_pictures: bool = False  # True if the game shows pictures in place of words, for a child.

    def rule_overrides(self, rules: HouseRules, seat_count: int) -> dict[str, RuleValue]:
        """Return the house rules that differ from the variant's defaults for this many seats."""
        defaults = self.preset(seat_count).as_dict()
        return {name: value for name, value in rules.as_dict().items() if value != defaults[name]}

    def check_seat_count(self, count: int) -> None:
        """Raise `InputError` unless the variant can be played by this number of players."""
        allowed = self.game_type.seat_counts
        if count not in allowed:
            raise InputError(
                f"{self.name} is for {allowed[0]} to {allowed[-1]} players, not {count}"
            )


VARIANTS = {
    variant.name: variant
    for variant in (
        Variant(
            name="pairs",
            title="Go Fish: Pairs",
            description="Ask for cards to make pairs.",
            game_type=GO_FISH,
            preset=gofish_rules.pairs_preset,
        ),
        Variant(
            name="books",
            title="Go Fish: Books",
            description="Collect all four of a kind.",
            game_type=GO_FISH,
            preset=gofish_rules.books_preset,
        ),
        Variant(
            name="war",
            title="War",
            description="High card wins. 2-4 players.",
            game_type=WAR,
            preset=war_rules.quick_preset,
        ),
        Variant(
            name="war-classic",
            title="War: Classic",
            description="A long game, with 52 cards.",
            game_type=WAR,
            preset=war_rules.classic_preset,
        ),
        Variant(
            name="junior",
            title="Go Fish: Junior",
            description="With pictures, for children.",
            game_type=GO_FISH,
            preset=gofish_rules.junior_preset,
            default_opponent="gentle",
            is_hands_on=True,
            has_pictures=True,
        ),
    )
}


def find_variant(name: str) -> Variant:
    """Return the variant with a name, in any letter case, or raise `InputError`."""
    variant = VARIANTS.get(str(name).strip().lower())
    if variant is None:
        choices = join_words(list(VARIANTS), "or")
        raise InputError(f"there is no game {quoted(name)}: use {choices}")
    return variant
