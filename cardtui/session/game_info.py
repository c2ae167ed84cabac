"""What a chair is told of its game before the first frame."""

from msgspec import Struct, structs

from cardtui.core.engine import AnyFrame, Seat
from cardtui.core.house_rules import HouseRules, RuleValue
from cardtui.core.pictures import load_pictures
from cardtui.core.sentences import PlayerNames, Sentence
from cardtui.core.text import YOU
from cardtui.games.record.model import Record
from cardtui.games.registry import VARIANTS, Variant
from cardtui.session.lobby.game_config import DAILY_DEAL, deal_name, with_character_names


class GameInfo(Struct, frozen=True, kw_only=True, tag="Seating"):
    """Who and what is at the table, and what it allows. `seat` is None for an onlooker."""

    game_name: str
    house_rules: dict[str, RuleValue]
    seats: tuple[Seat, ...]
    seat: int | None
    deal_name: str
    stacked: bool = False
    assisted: bool = False
    allows_help: bool = False  # undo, hints and notes
    earlier_leads: bytes = b""  # all that is kept of frames too old for the story

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.game_name]

    @property
    def rules(self) -> HouseRules:
        return self.variant.preset(len(self.seats)).with_overrides(self.house_rules)

    @property
    def is_daily(self) -> bool:
        return self.deal_name.startswith(DAILY_DEAL)

    @property
    def has_pictures(self) -> bool:
        """Junior is played in pictures, unless its deck has more ranks than there are creatures."""
        ranks = self.house_rules.get("ranks", 0)
        return self.variant.has_pictures and int(ranks) <= len(load_pictures().creatures)

    def player_names(self, you: int | None) -> PlayerNames:
        """A seat that has no better name than "You" is always spoken to as such."""
        names = tuple(seat.name for seat in self.seats)
        return PlayerNames(names, names.index(YOU) if you is None and YOU in names else you)

    def with_character_names(self) -> "GameInfo":
        return structs.replace(self, seats=with_character_names(self.seats))

    def narrate(self, frame: AnyFrame, player_names: PlayerNames) -> list[Sentence]:
        return self.variant.game_type.narrate(frame.event, frame.view, player_names)

    def describe_rules(self) -> list[str]:
        """The rules in force, a paragraph each."""
        paragraphs = self.variant.game_type.describe_rules(self.rules, len(self.seats))
        if self.stacked:
            paragraphs.append("This deal is stacked, so the hands are as its file gave them.")
        return paragraphs


def game_info_for(record: Record, seat: int | None) -> GameInfo:
    return GameInfo(
        game_name=record.game,
        house_rules=record.rules.as_dict(),
        seats=record.seats,
        seat=seat,
        deal_name=deal_name(record),
        stacked=record.stacked,
        assisted=record.assisted,
    )
