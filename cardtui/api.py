"""`play`, the way to run a whole game from Python."""

from collections.abc import Mapping, Sequence

from cardtui.core.contract import Seat
from cardtui.core.deal_file import parse_deal
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules
from cardtui.core.words import clean_name
from cardtui.games.catalog import find_game
from cardtui.record.model import Record
from cardtui.table.bots import BotError, BotMaker, load_bot
from cardtui.table.lineup import COMPUTER, computer_seat, name_seats, new_record
from cardtui.table.match import Match


def play(
    game: str,
    bots: Sequence[str | BotMaker] | None = None,
    *,
    seed: int | None = None,
    rules: Mapping[str, int | str] | HouseRules | None = None,
    deal: str | None = None,
) -> Record:
    """Play one game, computer against computer, and return its record.

    `bots` has a level's name or a bot class for each seat of Go Fish, `rules` changes house
    rules by name, and `deal` is the text of a deal file. A bad argument raises `ValueError`,
    an illegal ask raises `IllegalMove`, and whatever a bot raises is passed on.

    >>> play("war", deal="AH 2H\\nKS 3S\\n", rules={"rounds": 1}).result.winners
    (0,)
    """
    kind = find_game(game)
    family = kind.family
    if bots and not family.has_choices:
        raise InputError(f"{kind.title} has no choices to make, so it takes no bots")
    if isinstance(bots, str):
        raise InputError('give the bots as a list, as in ["expert", "random"]')
    players: list[str | BotMaker] = []
    seats = [Seat("", COMPUTER)] * 2
    if family.has_choices:
        players = ["random", "random"] if bots is None else list(bots)
        seats = [_seat(player) for player in players]
    kind.check_seats(len(seats))
    changes = rules.as_dict() if isinstance(rules, HouseRules) else rules or {}
    stacked = None if deal is None else parse_deal(deal, len(seats), pond=family.has_pond)
    in_force = kind.preset(len(seats)).changed(changes)
    record = new_record(kind, in_force, name_seats(seats), seed, stacked)
    makers = [load_bot(player) if isinstance(player, str) else player for player in players]
    match = Match(record, dict(enumerate(makers)))
    try:
        match.play_out()
    except BotError as error:
        failure = error.__cause__ or error
    else:
        return match.record()
    raise failure  # outside the handler, so that it keeps its own cause and context


def _seat(player: str | BotMaker) -> Seat:
    if isinstance(player, str):
        return computer_seat(player)
    if not callable(player):
        raise InputError("give a bot's class, not an instance: each game makes its own")
    return Seat(clean_name(getattr(player, "__name__", "")), "bot")
