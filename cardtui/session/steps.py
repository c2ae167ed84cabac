"""The steps that a chair gives its front end, one at a time."""

from typing import Any, Generic

from msgspec import Struct

from cardtui.core.engine import EventT, Frame, Result, ViewT
from cardtui.games.record.model import Record
from cardtui.games.registry import ManualStep


class Show(Struct, Generic[EventT, ViewT], frozen=True, tag="Show"):
    frame: Frame[EventT, ViewT]


class Decide(Struct, Generic[ViewT], frozen=True, tag="Decide"):
    """The game needs a move from this chair."""

    view: ViewT


class Wait(Struct, frozen=True, tag=True):
    """Another seat has something to do, and may take any time. `Chair.wait` waits for it."""

    seat: int


class HandOver(Struct, frozen=True):
    """Only at a shared keyboard: show no hand until this person alone is looking."""

    seat: int
    is_same_player: bool  # the keyboard is theirs already


class GameOver(Struct, frozen=True):
    """The record holds the deal and the seed, so it comes only now."""

    record: Record
    result: Result


class Waiting(Struct, frozen=True):
    """The seats that have yet to do something by hand and, in War, those that have turned."""

    seats: tuple[int, ...] = ()
    turned: tuple[int, ...] = ()


Prompt = Decide[Any] | ManualStep | Wait | GameOver
Step = Show[Any, Any] | HandOver | Prompt
