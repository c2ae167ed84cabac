"""The games by name: five presets over two engines."""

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
ManualStep = manual_steps.ManualStep


class GameType(Struct, frozen=True, kw_only=True):
    """An engine and its traits. Code outside a game's folders asks these, never which game."""

    name: str
    seat_counts: range
    length_unit: str
    is_simultaneous: bool = False  # everyone takes part in each move, and nobody chooses it
    has_asks: bool = False  # which are counted by seat
    has_hidden_cards: bool = False  # a seat sees cards that the others may not
    has_pond: bool = False
    has_wars: bool = False  # and so pots, and games that go round for ever

    engine: Callable[[Any, Deal, int, type[Pile]], Engine]
    deal: Callable[[Any, int, int, Deal | None], Deal]
    check_deal: Callable[[Any, Deal], None]
    automatic_move: Callable[[Any], Move | None]  # from a view; None where a bot must choose
    legal_moves: Callable[[Any], tuple[Move, ...]]  # from the view of a seat that is to move
    is_valid_frame: Callable[[Any, Any, Any, int, int], bool]  # for a frame from another computer
    scores: Callable[[Any], tuple[int, ...]]  # from a view
    manual_step_before: Callable[[Any, int], ManualStep | None] = lambda event, seat: (
        None
    )  # before an event
    levels: dict[str, Level] = {}  # weakest first; a game with none takes no bots either
    coach: type[Coach] | None = None  # and so hints, undo and a review

    describe_goal: Callable[[Any], str]
    describe_rules: Callable[[Any, int], list[str]]  # from the rules and the number of seats
    narrate: Callable[[Any, Any, PlayerNames], list[Sentence]]
    narrate_briefly: Callable[
        [Any, Any, PlayerNames, Any], list[Sentence]
    ]  # given the event before too
    describe_score: Callable[[tuple[int, ...], Any, PlayerNames], str]
    describe_ending: Callable[[Result], str]
    spoken_line: Callable[[Any, PlayerNames], tuple[int, str] | None] = lambda event, names: None

    # A game that can run very long keeps only so many frames, and of the rest only the lead.
    max_frames_kept: int | None = None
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
    is_valid_frame=gofish_possible.is_valid_frame,
    scores=lambda view: view.scores,
    manual_step_before=manual_steps.manual_step_before,
    levels=LEVELS,
    coach=Coach,
    describe_goal=gofish_text.describe_goal,
    describe_rules=gofish_text.describe_rules,
    narrate=gofish_text.narrate,
    narrate_briefly=gofish_text.narrate_briefly,
    describe_score=gofish_text.describe_score,
    describe_ending=gofish_text.describe_ending,
    spoken_line=gofish_text.spoken_line,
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
    legal_moves=lambda view: war_pace.MOVES,
    is_valid_frame=war_possible.is_valid_frame,
    scores=lambda view: view.counts,
    describe_goal=war_text.describe_goal,
    describe_rules=war_text.describe_rules,
    narrate=war_text.narrate,
    narrate_briefly=lambda event, view, player_names, before: war_text.narrate(
        event, view, player_names
    ),
    describe_score=war_text.describe_score,
    describe_ending=war_text.describe_ending,
    max_frames_kept=war_pace.MAX_FRAMES_KEPT,
    encode_card_counts=war_pace.encode_card_counts,
)


class Variant(Struct, frozen=True):
    name: str
    title: str
    description: str
    game_type: GameType
    preset: Callable[[int], HouseRules]  # from the number of seats
    default_opponent: str = "random"
    is_hands_on: bool = False  # unless the settings say otherwise
    has_pictures: bool = False  # in place of words, for a child

    def rule_overrides(self, rules: HouseRules, seats: int) -> dict[str, RuleValue]:
        """The rules that differ from the preset for this many seats."""
        usual = self.preset(seats).as_dict()
        return {name: value for name, value in rules.as_dict().items() if value != usual[name]}

    def check_seat_count(self, count: int) -> None:
        seats = self.game_type.seat_counts
        if count not in seats:
            raise InputError(f"{self.name} is for {seats[0]} to {seats[-1]} players, not {count}")


VARIANTS = {
    game.name: game
    for game in (
        Variant(
            "pairs",
            "Go Fish: Pairs",
            "Ask for cards to make pairs.",
            GO_FISH,
            gofish_rules.pairs_preset,
        ),
        Variant(
            "books",
            "Go Fish: Books",
            "Collect all four of a kind.",
            GO_FISH,
            gofish_rules.books_preset,
        ),
        Variant("war", "War", "High card wins. Two to four.", WAR, war_rules.quick_preset),
        Variant(
            "war-classic",
            "War: Classic",
            "The long one, with 52 cards.",
            WAR,
            war_rules.classic_preset,
        ),
        Variant(
            "junior",
            "Go Fish: Junior",
            "Pictures, for a first game.",
            GO_FISH,
            gofish_rules.junior_preset,
            default_opponent="gentle",
            is_hands_on=True,
            has_pictures=True,
        ),
    )
}


def find_variant(name: str) -> Variant:
    try:
        return VARIANTS[str(name).strip().lower()]
    except KeyError:
        raise InputError(
            f"there is no game {quoted(name)}: use {join_words([*VARIANTS], 'or')}"
        ) from None
