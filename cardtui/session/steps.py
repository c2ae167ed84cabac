"""The steps that `GameClient.next_step` returns. Each step tells a front end what to do next.

Steps are immutable, so any thread may read them. `Decide`, `Wait` and `Waiting` are also sent to
guests, so their tags and field names are part of the network protocol.
"""

from typing import Any, Generic

from msgspec import Struct

from cardtui.core.engine import EventT, Frame, Result, ViewT
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.record.model import Record


class Show(Struct, Generic[EventT, ViewT], frozen=True, tag="Show"):
    """A step that tells the front end to show one frame."""

    frame: Frame[EventT, ViewT]


class Decide(Struct, Generic[ViewT], frozen=True, tag="Decide"):
    """A step that tells the front end to get a move from the player and call `GameClient.play`."""

    view: ViewT


class Wait(Struct, frozen=True, tag=True):
    """A step that tells the front end to call `GameClient.wait` while another seat acts.

    The other seat may take any length of time.
    """

    seat: int


class HandOver(Struct, frozen=True):
    """A step in hot-seat play that tells the front end to pass the keyboard to a seat's player.

    The front end shows no hand until that player alone is looking, and then calls
    `GameClient.hand_over`.
    """

    seat: int
    # Whether the same player made the previous decision, and so already has the keyboard.
    is_same_player: bool


class HideHand(Struct, frozen=True):
    """A step in hot-seat play, after a move that showed a card only to the player who made it.

    The front end lets that player look for as long as they like, and then calls
    `GameClient.hide_hand`.
    """


class GameOver(Struct, frozen=True):
    """The last step of a game, with the result and the record.

    The record is withheld until this step because it holds the deal and the seed.
    """

    record: Record
    result: Result


class Waiting(Struct, frozen=True):
    """The seats that a game is waiting on to answer or draw by hand or, in War, to turn a card."""

    # The seats that have yet to answer, draw or turn a card by hand.
    seats: tuple[int, ...] = ()
    # In War, the seats that have already turned a card for the next round.
    turned: tuple[int, ...] = ()


# A prompt is the step that a seat gets once the seat has been shown all of its frames.
Prompt = Decide[Any] | ManualStep | Wait | GameOver
Step = Show[Any, Any] | HandOver | HideHand | Prompt
