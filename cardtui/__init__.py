"""Go Fish, War and other card games for the terminal.

The names exported by this module and by each game's package, such as `cardtui.games.gofish`, are
the public API, and will keep working in later releases. Everything else is internal.
"""

from cardtui.api import level, new_game, play
from cardtui.core.cards import Card, Rank, Suit
from cardtui.core.errors import IllegalMove, RecordError
from cardtui.core.pile import Node, Pile
from cardtui.games.record.model import Record
from cardtui.session.runner.match import replay

__version__ = "2.0.0"

__all__ = [
    "Card",
    "IllegalMove",
    "Node",
    "Pile",
    "Rank",
    "Record",
    "RecordError",
    "Suit",
    "level",
    "new_game",
    "play",
    "replay",
]
