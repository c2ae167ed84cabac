"""The screen on which a game is played at the generic table: its keys and its status line."""

from msgspec import structs
from textual import events
from textual.binding import Binding

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import card_name, card_symbol, make_sentence, parse_rank
from cardtui.games.base.layout import Option
from cardtui.games.base.layout_game_type import LayoutView
from cardtui.games.base.turn_engine import TurnBegan
from cardtui.session.interface import GameClient
from cardtui.tui.animator import Script, WaitForInput
from cardtui.tui.drawing.card_labels import key_for_rank
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.generic.board import GenericBoard
from cardtui.tui.generic.cards import key_for_option, pile_option
from cardtui.tui.generic.suit_dialog import SuitSelectScreen
from cardtui.tui.keys import GUESTS_KEY, HOST_KEYS, MENU_KEY, SCROLL_KEYS, SPEED_KEYS
from cardtui.tui.screens.game.board_screen import STEPPING_HINT, XRAY_KEY, XRAY_KEYS
from cardtui.tui.screens.game.turn_screen import HINT_KEY, SKIP_KEY, UNDO_KEY, TurnScreen
from cardtui.tui.widgets.card import CardWidget

HOW_TO_CHOOSE = (
    "To choose a card, press the key shown under it, or click it. A button shows its key too."
)


class GenericScreen(TurnScreen):
    """The screen for any game that describes its table as a `Layout`.

    The keys that take options come from the layout, so they are handled as unbound keys.
    """

    BINDINGS = [
        *XRAY_KEYS,
        Binding("right", "select(1)", "choose", key_display="←→", tooltip="choose a move"),
        Binding("down,tab", "select(1)"),
        Binding("left,up,shift+tab", "select(-1)"),
        Binding("enter,space", "take_selected", "play", tooltip="make the chosen move"),
        HINT_KEY,
        UNDO_KEY,
        *HOST_KEYS,
        MENU_KEY,
        GUESTS_KEY,
        *SPEED_KEYS,
        XRAY_KEY,
        SKIP_KEY,
        *SCROLL_KEYS,
    ]
    BOARD = GenericBoard
    board: GenericBoard

    def __init__(self, client: GameClient) -> None:
        super().__init__(client)
        self.scene = self.board.scene
        # What the player can see of the game while it waits for their move. None at other times.
        self._view: LayoutView | None = None
        # The option that the latest hint gave, until the player moves.
        self._hinted: Option | None = None

    # Showing the game, and getting the player's moves

    def show_frame(self, frame: AnyFrame) -> Script:
        """Animate a game event. If it begins the player's turn, ring any bell."""
        yield from self.animate_frame(frame)
        event = frame.event
        own_turn_began = isinstance(event, TurnBegan) and self.client.controls_seat(event.seat)
        if own_turn_began and self.app.settings.bell == "on":
            self.app.bell()

    def decide(self, view: LayoutView) -> Script:
        """Offer the player their options, wait until one is taken, and play its move."""
        scene = self.scene
        self._view = view
        scene.layout = self.board.game_type.layout(view, self.board.player_names)
        scene.highlights_keys = self.is_first_turn
        if len(self._choices) == 1:
            scene.selected = self._choices[0]
        if self.is_first_turn:
            goal = self.board.game_type.describe_goal(view.rules)
            self.board.log.write([make_sentence(goal, tone="good")])
            self.is_first_turn = False

        option: Option = yield WaitForInput()

        self._withdraw_options()
        self.play(option.move)

    def _withdraw_options(self) -> None:
        """Stop waiting for the player's move, and show no card or button as one to press."""
        self._view = None
        self._hinted = None
        self.scene.selected = None
        self.scene.layout = structs.replace(self.scene.layout, options=())

    def cancel_prompt(self) -> None:
        """Close any dialog that offers a choice, and stop waiting for the player's move."""
        super().cancel_prompt()
        self._withdraw_options()

    def handle_session_change(self) -> None:
        """React to a change in a network game, and label the seats whose players are absent."""
        super().handle_session_change()
        self.scene.absence_labels = self.absence_labels

    def step_game(self) -> None:
        """Advance the game by one event, for the right arrow key in the linked-list x-ray."""
        if self._view:
            self.app.status_message = "Make a move first. Then you can step through it."
        self.animator.skip()

    def help_text(self) -> tuple[str, list[str]]:
        """Return the game's title and rules, and how to choose a card."""
        title, paragraphs = super().help_text()
        return title, [*paragraphs, HOW_TO_CHOOSE]

    @property
    def _choices(self) -> list[Option]:
        """One option for each card or button that can be pressed, in the arrow keys' order."""
        layout = self.scene.layout
        return [
            option
            for option in layout.options
            if option.card is None or option == layout.options_for_card(option.card)[0]
        ]

    # Keys and clicks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Return True if an action can run now, False to hide its key, or None to disable its key.

        A disabled key stays in the key bar, and pressing the key only skips the animation.
        """
        allows_help = self.client.game_info.allows_help
        if action == "hint" and not (allows_help and self.board.game_type.has_hints):
            return False
        if action == "undo" and not (allows_help and self._has_made_a_move):
            return False
        if action in ("select", "take_selected") and not self.client.own_seats:
            return False

        if action in ("select", "take_selected", "take_option", "hint"):
            return True if self._view else None
        if action == "undo":
            return True if self.animator.is_waiting_for_input else None
        return super().check_action(action, parameters)

    @property
    def _has_made_a_move(self) -> bool:
        """Whether any event has followed a view in which the player at the keyboard could move."""
        earlier_frames = list(self.client.shown_frames)[:-1]
        return any(frame.view.legal for frame in earlier_frames)

    def action_select(self, step: int) -> None:
        """Select the next (1) or previous (-1) card or button, wrapping round at the ends."""
        self._select_among(self._choices, step)

    def _select_among(self, choices: list[Option], step: int) -> None:
        """Select the choice `step` places after the selected one, or else the first or last."""
        if self.scene.selected in choices:
            index = choices.index(self.scene.selected) + step
        else:
            index = 0 if step > 0 else -1
        self.scene.selected = choices[index % len(choices)]

    def action_take_selected(self) -> None:
        """Take the selected option. If none is selected, only select the first."""
        if self.scene.selected:
            self._take(self.scene.selected)
        else:
            self.action_select(1)

    def action_take_option(self, index: int) -> None:
        """Take the option of a card or button that was clicked."""
        options = self.scene.layout.options
        if index < len(options):
            self._take(options[index])

    def _take(self, option: Option) -> None:
        """Make an option's move, first asking for a suit if its card has an option for each."""
        layout = self.scene.layout
        options = layout.options_for_card(option.card) if option.card else [option]
        if len(options) == 1:
            self.animator.send_input(option)
            return

        self.scene.selected = option
        suggested = self._hinted if self._hinted in options else layout.likeliest_suit(options)
        dialog = SuitSelectScreen(self.board.result_area, options, suggested)
        self.app.open_screen(dialog, self.animator.send_input)

    def action_hint(self) -> None:
        """Select the expert's move, and write it in the log with the reason for it."""
        assert self._view
        if not self.confirm_assistance("A hint", key=HINT_KEY.key):
            return

        layout = self.scene.layout
        hinted = layout.option_for_move(self.client.hint(self._view))
        self._hinted = hinted
        self.scene.selected = layout.options_for_card(hinted.card)[0] if hinted.card else hinted
        self.show_hint(
            f"{hinted.label}.", self.board.game_type.explain_hint(hinted.move, self._view)
        )

    def handle_unbound_key(self, event: events.Key) -> None:
        """Take the option whose key was pressed. Of several cards with that key, select one."""
        if not self._view or not event.is_printable or event.character is None:
            super().handle_unbound_key(event)
            return

        key = event.character.lower()
        rank = parse_rank(key)
        keys = {key, key_for_rank(rank).lower()} if rank else {key}
        choices = [choice for choice in self._choices if key_for_option(choice).lower() in keys]
        held_cards = [card for card in self.scene.layout.hand if card.rank == rank]
        if len(choices) == 1:
            self._take(choices[0])
        elif choices:
            self._select_among(choices, step=1)
            self.app.status_message = first_that_fits(
                self.app.size.width - 2,
                f"Press Enter for the {self._selected_card_text}, or {key} again for another.",
                f"Enter: {self._selected_card_text}. {key}: another.",
            )
        elif held_cards and not self.scene.layout.is_choosing_from_pile:
            self._refuse_card(held_cards[0])
        elif event.key == UNDO_KEY.key and self.client.game_info.allows_help:
            self.app.status_message = "There is nothing to undo yet."
        else:
            self._explain_keys()

    def _explain_keys(self) -> None:
        """Answer a key that makes no move now, by saying what the player can press."""
        layout = self.scene.layout
        buttons = [option for option in layout.options if option.is_button]
        how = " ".join(f"To {button.label.lower()}, press {button.key}." for button in buttons)
        how = how or "Press the key under a card."
        self.app.status_message = first_that_fits(
            self.app.size.width - 2, f"{layout.prompt} {how}", how
        )

    @property
    def _selected_card_text(self) -> str:
        """The selected card's symbol, such as "7♥"."""
        assert self.scene.selected
        assert self.scene.selected.card
        return card_symbol(self.scene.selected.card)

    def _refuse_card(self, card: Card) -> None:
        """Say that a card in the hand makes no move now, and what the player can do instead."""
        layout = self.scene.layout
        refusal = (
            "That one is yours."
            if layout.is_choosing_from_pile
            else f"Not the {card_symbol(card)}."
        )
        self.app.status_message = first_that_fits(
            self.app.size.width - 2, f"{refusal} {layout.prompt}", layout.prompt
        )

    def action_refuse_card(self, label: str) -> None:
        """Respond to a click on a card in the hand that makes no move."""
        self._refuse_card(Card.parse(label))

    def _option_at(self, card_widget: CardWidget) -> Option | None:
        """Return the option that a card on the table stands for, or None."""
        board = self.board
        if card_widget in board.top_cards:
            return pile_option(self.scene, board.top_cards.index(card_widget), position=None)
        for card in card_widget.cards:
            return next(iter(self.scene.layout.options_for_card(card)), None)
        return None

    def card_action(self, card_widget: CardWidget) -> str:
        """Return the action that takes a clicked card's option, or says that it has none."""
        if option := self._option_at(card_widget):
            return self.scene.action_for(option)
        if self._view and card_widget.cards and card_widget in self.board.hand.card_widgets:
            return f"refuse_card('{card_widget.cards[0]}')"
        return ""

    def handle_unbound_click(self) -> None:
        """Respond to a click on nothing, by skipping any animation."""
        if not self._view:
            self.animator.skip()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Select the card under the mouse pointer, to show that the card can be clicked."""
        if not isinstance(event.widget, CardWidget) or not self.is_active:
            return
        option = self._option_at(event.widget)
        if option and option != self.scene.selected:
            self.scene.selected = option
            self.redraw()

    # The status line

    def status_text(self, width: int) -> str:
        """Return the text of the status line: a message, a prompt, or whose turn is being shown."""
        # Leave the status message out while a dialog is open, because the dialog shows it.
        message = self.app.status_message if self.is_active else ""
        message = message or self.network_status_text(width)

        if self.is_paused_by_xray:
            return message or STEPPING_HINT
        if not self._view:
            return message or self.progress_text(width, self.scene.layout.turn)
        if message:
            return first_that_fits(width, f"Your turn. {message}", message)
        return first_that_fits(width, *self._prompts())

    def _prompts(self) -> list[str]:
        """Return wordings of the prompt for a move, from the longest to the shortest."""
        prompt = self.scene.layout.prompt
        selected = self.scene.selected
        if self.xray_cursor:
            # The x-ray hides the cards and their keys, and takes over the arrow keys.
            keys = dict.fromkeys(key_for_option(choice) for choice in self._choices)
            how = f"Keys: {' '.join(keys)}"
            return [f"Your turn. {prompt} {how}", how]
        if selected is None:
            return [f"Your turn. {prompt} Press a key, or click.", f"Your turn. {prompt}", prompt]
        if len(self._choices) == 1:
            return [f"Your turn. {prompt} Press Enter.", f"{prompt} Press Enter.", prompt]

        what = (
            f"for the {card_name(selected.card)}"
            if selected.card
            else f"to {selected.label.lower()}"
        )
        return [f"{prompt} Press Enter {what}.", f"Press Enter {what}.", "Press Enter."]
