"""The dialog of the coin toss: calling the coin, watching it land, and choosing who starts."""

import math
from dataclasses import replace
from typing import Self

from textual import events
from textual.binding import ActiveBinding, Binding
from textual.containers import Container

from cardtui.core.sentences import PlayerNames
from cardtui.games.gofish.model import Call, Choose, Side, Tossed
from cardtui.tui.animator import Animator, Pause, Script
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.gofish.dialogs.coin import Coin
from cardtui.tui.screens.choice_dialog import SELECTION_KEYS, ChoiceDialog, choices_from_bindings
from cardtui.tui.screens.dialog import AreaFunction
from cardtui.tui.widgets.button_row import ButtonRow, Choice
from cardtui.tui.widgets.text_lines import TextLines

SPIN_SECONDS = 0.8
HALF_TURNS_PER_SPIN = 6
WON_TOSS_SECONDS = 0.6  # How long a won toss is announced, before the winner is asked who starts.
LOST_TOSS_SECONDS = 1.0  # How long a lost toss is announced, along with who starts.
MAX_NAME_WIDTH = 10

CALL_KEYS = [Binding("h", "call('heads')", "heads"), Binding("t", "call('tails')", "tails")]


class CoinTossScreen(ChoiceDialog[Call | Choose]):
    """A coin above a caption and any buttons. It is opened once for each step of the toss.

    `for_call` and `for_choice_of_starter` make the two steps that return a move. Between them, a
    dialog with no buttons runs `spin`.
    """

    DEFAULT_CSS = """
    CoinTossScreen {
        .box { align-vertical: middle; }
        Coin { height: 1fr; max-height: 10; }
        TextLines { text-style: bold; }
        /* The row stays reserved while the coin spins, so that the coin keeps its size. */
        ButtonRow { min-height: 1; }
    }
    """

    BINDINGS = [
        *CALL_KEYS,
        Binding("y", "start(0)"),
        Binding("c", "start(1)"),
        *(Binding(str(seat), f"start({seat})") for seat in range(1, 6)),
        Binding("enter,space", "choose_selected", "select", tooltip="take the highlighted choice"),
        *SELECTION_KEYS,
    ]
    SHARED_ACTIONS = ("undo", "app.menu", "app.change_speed")

    def __init__(
        self, area_for: AreaFunction, caption: str = "", choices: tuple[Choice, ...] = ()
    ) -> None:
        self._coin = Coin()
        self._caption = TextLines()
        self._caption.text = caption
        buttons = ButtonRow(choices)
        box = Container(self._coin, self._caption, buttons, classes="box")
        super().__init__(box, buttons, area_for)

    @classmethod
    def for_call(cls, area_for: AreaFunction, player_names: PlayerNames) -> Self:
        """Return the dialog in which the player in seat 0 calls heads or tails."""
        if player_names.viewer_seat == 0:
            caption = "Heads or tails?"
        else:
            caption = f"{player_names.name(0)}: heads or tails?"
        return cls(area_for, caption, choices_from_bindings(CALL_KEYS))

    @classmethod
    def for_choice_of_starter(
        cls, area_for: AreaFunction, player_names: PlayerNames, tossed: Tossed
    ) -> Self:
        """Return the dialog in which the winner of the toss chooses which seat starts."""
        seat_count = len(player_names.by_seat)
        # The keys that choose who starts: "y" picks you and "c" picks the computer. With several
        # opponents, each opponent has a digit instead of "c".
        keys = "yc" if seat_count == 2 else "y12345"
        choices = tuple(
            Choice(keys[seat], fit_text(player_names.name(seat), MAX_NAME_WIDTH), f"start({seat})")
            for seat in range(seat_count)
        )
        screen = cls(area_for, f"{tossed.coin.title()}! Who starts?", choices)
        screen._coin.visible_side = tossed.coin
        return screen

    def spin(self, tossed: Tossed, player_names: PlayerNames, animator: Animator) -> Script:
        """Animate the coin until it lands, and then say who won the toss or who starts."""
        self._caption.text = f"{player_names.with_verb(0, 'call')} {tossed.call}…"

        coin = self._coin
        other_side: Side = "tails" if tossed.coin == "heads" else "heads"
        for progress, pause in animator.animation_steps(SPIN_SECONDS):
            eased_progress = 1 - (1 - progress) ** 2  # The spin slows down towards the end.
            coin.angle = math.pi * HALF_TURNS_PER_SPIN * eased_progress
            half_turns = round(coin.angle / math.pi)
            coin.visible_side = other_side if half_turns % 2 else tossed.coin
            yield pause
        coin.angle = 0.0
        coin.visible_side = tossed.coin

        is_call_right = tossed.coin == tossed.call
        if is_call_right:
            outcome = f"{player_names.with_verb(0, 'win')} the toss"
        else:
            outcome = player_names.with_verb(1, "start")
        self._caption.text = f"{tossed.coin.title()}. {outcome}."
        yield Pause(WON_TOSS_SECONDS if is_call_right else LOST_TOSS_SECONDS)

    def update_widgets(self) -> None:
        self.label_border("Coin toss")

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The active key bindings, with each key that picks who starts named after its player."""
        bindings = super().active_bindings
        for key, name, _ in self.buttons.choices:
            if not bindings[key].binding.description:
                labelled = replace(bindings[key].binding, description=name, show=True)
                bindings[key] = bindings[key]._replace(binding=labelled)
        return bindings

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether an action can run. A key that gives an answer needs a button for it."""
        if action in ("call", "start"):
            offered_actions = [choice.action for choice in self.buttons.choices]
            return f"{action}({parameters[0]!r})" in offered_actions
        if action in ("choose_selected", "move_selection"):
            return bool(self.buttons.choices)
        return True

    def action_call(self, side: Side) -> None:
        """Close the dialog with a call of heads or tails as its result."""
        self.dismiss(Call(side))

    def action_start(self, seat: int) -> None:
        """Close the dialog with the choice of this seat to start as its result."""
        self.dismiss(Choose(seat))

    def handle_unbound_key(self, event: events.Key) -> None:
        """Say that a key does nothing or, while the coin spins, let the game screen skip ahead."""
        if self.buttons.choices:
            super().handle_unbound_key(event)
        else:
            self.screen_below.handle_unbound_key(event)

    def handle_unbound_click(self) -> None:
        """While the coin spins, let the game screen skip ahead."""
        if not self.buttons.choices:
            self.screen_below.handle_unbound_click()
