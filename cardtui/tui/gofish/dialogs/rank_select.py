"""The dialog for choosing an ask: first a rank, and then the player to ask."""

from textual.binding import Binding

from cardtui.core.cards import Rank
from cardtui.core.sentences import RANK_SPELLINGS
from cardtui.core.text import pluralise
from cardtui.games.gofish.asking import legal_asks_for_rank
from cardtui.games.gofish.model import Ask, View
from cardtui.session.lobby.lobby import cycle_value
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.gofish.keys import ANY_RANK, RANK_KEYS
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.screens.choice_dialog import SELECTION_KEYS, BarDialog
from cardtui.tui.screens.dialog import AreaFunction
from cardtui.tui.widgets.button_row import Choice

MAX_NAME_WIDTH = 10
# The width that each opponent's button needs in order to show a card count as well as a name.
WIDTH_WITH_CARD_COUNT = 26


class RankSelectScreen(BarDialog[Ask]):
    """The dialog for choosing a rank to ask for, and then a player to ask if there are several.

    The arrow keys move a highlight along the hand itself, so only the players need buttons.
    """

    BINDINGS = [
        Binding("enter,space", "choose_selected", "ask", tooltip="ask for the highlighted card"),
        Binding("right", "move_selection(1)", "select", key_display="←→", tooltip="select another"),
        Binding(
            "escape,backspace",
            "back",
            "cancel",
            key_display="Esc",
            tooltip="cancel (Backspace too)",
        ),
        Binding(ANY_RANK, "ask_for_selected_rank", key_display="2-A", tooltip="ask for that rank"),
        *(Binding(str(number), f"ask_by_number({number})") for number in range(10)),
        *RANK_KEYS,
        *SELECTION_KEYS,
    ]
    SHARED_ACTIONS = ("hint", "undo", "notes", "app.menu", "app.change_speed", "slow_down")

    def __init__(
        self, area_for: AreaFunction, view: View, scene: GoFishScene, asks: list[Ask]
    ) -> None:
        """Make the dialog.

        `asks` holds the legal moves for the chosen rank, one for each opponent. If no rank has been
        chosen yet, `asks` is empty and the dialog starts by offering the ranks.
        """
        super().__init__(area_for)
        self._view = view
        self._scene = scene
        self._ranks = sorted({ask.rank for ask in view.legal})
        self._opened_with_rank = bool(asks)
        # The asks that have a button, one for each player. Empty while a rank is being chosen.
        self._offered_asks: list[Ask] = []
        self._rank = self._ranks[0]
        if scene.selected_rank in self._ranks:
            self._rank = scene.selected_rank
        self._offer_players(asks)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether an action can run. Choosing a player needs a rank to be chosen first."""
        if action in ("ask_by_number", "ask_seat"):
            return bool(self._offered_asks)
        if action == "ask_for_selected_rank":
            return not self._offered_asks
        return True

    async def action_choose_selected(self) -> None:
        """Accept the selected player or, if a rank is being chosen, the selected rank."""
        if self._offered_asks:
            await super().action_choose_selected()
        else:
            self.action_ask_for_selected_rank()

    def action_ask_for_selected_rank(self) -> None:
        self.action_ask(self._rank)

    def action_ask(self, rank: int) -> None:
        """Choose a rank. Close if only one player can be asked, or else offer the players."""
        asks = legal_asks_for_rank(self._view, Rank(rank))
        if len(asks) == 1:
            self.dismiss(asks[0])
        else:
            self._offer_players(asks)

    def action_ask_by_number(self, number: int) -> None:
        """Ask the player who has this number on their button.

        A number that is on no button changes the rank instead, if the player holds that rank.
        """
        player_count = len(self._offered_asks)
        rank = RANK_SPELLINGS.get(str(number))
        if 1 <= number <= player_count:
            self.dismiss(self._offered_asks[number - 1])
        elif rank in self._ranks:
            self.action_ask(rank)
        else:
            wanted = self._rank.plural
            self.app.status_message = f"Press 1 to {player_count} to ask someone for {wanted}."

    def action_ask_seat(self, seat: int) -> None:
        """Ask the player whose seat panel was clicked, if that player can be asked."""
        for ask in self._offered_asks:
            if ask.target == seat:
                self.dismiss(ask)

    def action_back(self) -> None:
        """Go back from choosing a player to choosing a rank, or else close the dialog.

        A dialog that was opened with the rank already chosen always closes.
        """
        if self._offered_asks and not self._opened_with_rank:
            self._offer_players([])
        else:
            self.dismiss()

    def action_move_selection(self, step: int) -> None:
        """Select the next (1) or previous (-1) player or rank."""
        if self._offered_asks:
            self.buttons.move_selection(step)
        else:
            self._rank = cycle_value(self._ranks, self._rank, step)
        self._show_selection()

    def after_close(self) -> None:
        self._scene.selected_rank = None
        self._scene.selected_target = None

    def _offer_players(self, asks: list[Ask]) -> None:
        """Show a button for the player whom each ask is put to. With no asks, offer the ranks.

        A player who is already highlighted on the board, as by a hint, starts out selected.
        """
        self._offered_asks = asks
        self.buttons.choices = tuple(
            Choice(str(number), self._target_label(ask), f"ask_by_number({number})")
            for number, ask in enumerate(asks, start=1)
        )
        targets = [ask.target for ask in asks]
        if self._scene.selected_target in targets:
            self.buttons.selected_index = targets.index(self._scene.selected_target)
        else:
            self.buttons.selected_index = 0
        self._show_selection()

    def _show_selection(self) -> None:
        """Highlight the selected rank and player on the board, and put the rank in the question."""
        if self._offered_asks:
            ask = self._offered_asks[self.buttons.selected_index or 0]
            self._rank = ask.rank
            self._scene.selected_target = ask.target
            self.question = f"Who do you want to ask for {ask.rank.plural}?"
        else:
            self._scene.selected_target = None
            self.question = f"←  Ask for {self._rank.plural}?  →"
        self._scene.selected_rank = self._rank

    def _target_label(self, ask: Ask) -> str:
        """Return the name of an ask's target, with their number of cards if there is room."""
        name = fit_text(self._scene.player_names.by_seat[ask.target], MAX_NAME_WIDTH)
        if len(self._offered_asks) > self.app.size.width // WIDTH_WITH_CARD_COUNT:
            return name
        return f"{name}, {pluralise(self._view.counts[ask.target], 'card')}"
