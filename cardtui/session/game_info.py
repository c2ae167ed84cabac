"""The facts about a game that a client is given before the first frame."""

from msgspec import Struct, field

from cardtui.core.engine import AnyFrame, Seat
from cardtui.core.house_rules import HouseRules, RuleValue
from cardtui.core.pictures import load_pictures
from cardtui.core.sentences import PlayerNames, Sentence
from cardtui.core.text import YOU
from cardtui.games.base.game_type import Variant
from cardtui.games.base.layout_game_type import AnyLayoutGameType, LayoutGameType
from cardtui.games.record.model import Record
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.game_config import deal_name


class GameInfo(Struct, frozen=True, kw_only=True, tag="Seating"):
    """A game's variant, rules and players, as told to one client. No card is included.

    A `GameInfo` is sent to guests, so its tag and JSON keys are part of the network protocol.
    It is immutable, and any thread may read it.
    """

    # The name of the variant, such as "books".
    game_name: str
    # The value of every house rule, by the rule's name.
    house_rules: dict[str, RuleValue]
    seats: tuple[Seat, ...]
    # The client's own seat, or None for a spectator.
    seat: int | None
    # The deal's name as shown to the player, such as "deal 42" or "a secret deal".
    deal_name: str
    # Whether the cards came from a deal file instead of a shuffle.
    stacked: bool = False
    # Whether the game is already marked as assisted: played with help, such as a hint or an undo.
    assisted: bool = False
    # Whether the player may use undo, hints and the coach's notes on who holds which ranks.
    allows_help: bool = False
    # The players' card counts from early rounds whose frames have been dropped to save memory.
    # War's chart of card counts needs them to show the whole game.
    dropped_card_counts: bytes = field(default=b"", name="earlier_leads")

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.game_name]

    @property
    def layout_game_type(self) -> AnyLayoutGameType:
        """The game's type, for a generic table. Only a game that those tables show has one."""
        game_type = self.variant.game_type
        assert isinstance(game_type, LayoutGameType)
        return game_type

    @property
    def rules(self) -> HouseRules:
        return self.variant.preset(len(self.seats)).with_overrides(self.house_rules)

    @property
    def has_pictures(self) -> bool:
        """Whether each rank is shown as a picture of a creature, as in the Junior variant.

        Junior does without pictures if its deck has more ranks than there are pictures.
        """
        rank_count = self.house_rules.get("ranks", 0)
        return self.variant.has_pictures and int(rank_count) <= len(load_pictures().creatures)

    @property
    def faces(self) -> list[str]:
        """The name of each seat's picture."""
        return [seat.face for seat in self.seats]

    def player_names(self, viewer_seat: int | None) -> PlayerNames:
        """Return the players' names for narration, with `viewer_seat` addressed as "you".

        If `viewer_seat` is None, the player with the default name, "You", is addressed as "you".
        """
        names = tuple(seat.name for seat in self.seats)
        if viewer_seat is None and YOU in names:
            viewer_seat = names.index(YOU)
        return PlayerNames(names, viewer_seat)

    def narrate(self, frame: AnyFrame, player_names: PlayerNames) -> list[Sentence]:
        """Return the sentences that describe a frame's event."""
        return self.variant.game_type.narrate(frame.event, frame.view, player_names)

    def describe_rules(self) -> list[str]:
        """Return the rules in force as a list of paragraphs."""
        paragraphs = self.variant.game_type.describe_rules(self.rules, len(self.seats))
        if self.stacked:
            paragraphs.append("This deal is stacked: the hands come from a deal file.")
        return paragraphs


def game_info_for(record: Record, seat: int | None) -> GameInfo:
    """Return a record's `GameInfo` for one seat, or for a spectator if `seat` is None."""
    return GameInfo(
        game_name=record.game,
        house_rules=record.rules.as_dict(),
        seats=record.seats,
        seat=seat,
        deal_name=deal_name(record),
        stacked=record.stacked,
        assisted=record.assisted,
    )
