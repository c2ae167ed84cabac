"""What a chair is told of its game before the first frame."""

from msgspec import Struct, structs

from cardtui.core.engine import AnyFrame, Seat
from cardtui.core.house_rules import HouseRules, Value
from cardtui.core.pictures import pictures
from cardtui.core.sentences import Cast, Sentence
from cardtui.core.text import YOU
from cardtui.games.record.model import Record
from cardtui.games.registry import GAMES, Game
from cardtui.session.lobby.game_config import DAILY_DEAL, deal_name, in_character


class Seating(Struct, frozen=True, kw_only=True, tag=True):
    """Who and what is at the table, and what it allows. `seat` is None for an onlooker."""

    game_name: str
    house_rules: dict[str, Value]
    seats: tuple[Seat, ...]
    seat: int | None
    deal_name: str
    stacked: bool = False
    assisted: bool = False
    allows_help: bool = False  # undo, hints and notes
    earlier_leads: bytes = b""  # all that is kept of frames too old for the story

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    @property
    def rules(self) -> HouseRules:
        return self.game.preset(len(self.seats)).changed(self.house_rules)

    @property
    def is_daily(self) -> bool:
        return self.deal_name.startswith(DAILY_DEAL)

    @property
    def has_pictures(self) -> bool:
        """Junior is played in pictures, unless its deck has more ranks than there are creatures."""
        ranks = self.house_rules.get("ranks", 0)
        return self.game.has_pictures and int(ranks) <= len(pictures().creatures)

    def cast(self, you: int | None) -> Cast:
        """A seat that has no better name than "You" is always spoken to as such."""
        names = tuple(seat.name for seat in self.seats)
        return Cast(names, names.index(YOU) if you is None and YOU in names else you)

    def in_character(self) -> "Seating":
        return structs.replace(self, seats=in_character(self.seats))

    def narrate(self, frame: AnyFrame, cast: Cast) -> list[Sentence]:
        return self.game.family.narrate(frame.event, frame.view, cast)

    def describe(self) -> list[str]:
        """The rules in force, a paragraph each."""
        paragraphs = self.game.family.describe(self.rules, len(self.seats))
        if self.stacked:
            paragraphs.append("This deal is stacked, so the hands are as its file gave them.")
        return paragraphs


def seating_of(record: Record, seat: int | None) -> Seating:
    return Seating(
        game_name=record.game,
        house_rules=record.rules.as_dict(),
        seats=record.seats,
        seat=seat,
        deal_name=deal_name(record),
        stacked=record.stacked,
        assisted=record.assisted,
    )
