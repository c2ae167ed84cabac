"""The keys and the dialog for choosing an ask: first a rank, and then the player to ask."""

from collections.abc import Callable

from textual.binding import Binding

from cardtui.core.cards import Rank
from cardtui.core.sentences import RANK_SPELLINGS
from cardtui.core.text import pluralise
from cardtui.games.gofish.asking import legal_asks_for_rank
from cardtui.games.gofish.model import Ask, View
from cardtui.tui.base_app import BaseApp
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.gofish.panels.hand import ask_action
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.screens.dialog import PICK_KEYS, AreaFunction, BarDialog, Choice

# The name of a key that no keyboard has. A binding for this name lets the key bar and the help
# list all the rank keys as a single entry.
ANY_RANK = "any_rank"
RANK_KEYS = [
    *(Binding(key, ask_action(rank)) for key, rank in RANK_SPELLINGS.items() if len(key) == 1),
    Binding("1", "start_ten"),
]
# The key bar's label for the shortcut keys of the dialog that picks a rank and a player to ask.
# Entry 0 is for picking a rank ("2-A"). Entry n is for picking one of n players, such as "1-3".
SHORTCUT_LABELS = {0: "2-A", 2: "1-2", 3: "1-3", 4: "1-4", 5: "1-5"}
MAX_NAME_WIDTH = 10
# The width that each opponent's button needs in order to show a card count as well as a name.
WIDTH_WITH_CARD_COUNT = 26


def pick_ask(
    app: BaseApp,
    view: View,
    rank: int | None,
    area_for: AreaFunction,
    scene: GoFishScene,
    on_picked: Callable[[Ask], None],
) -> None:
    """Work out whom to ask for a rank, and pass the resulting `Ask` move to `on_picked`.

    A dialog lets the player choose if `rank` is None, or if more than one opponent could be asked.
    Raise InputError if the player holds no card of the rank.
    """
    asks = legal_asks_for_rank(view, Rank(rank)) if rank else []
    if len(asks) == 1:
        on_picked(asks[0])
    else:
        app.open_screen(RankDialog(area_for, view, scene, asks), on_picked)


class RankDialog(BarDialog[Ask]):
    """The dialog for choosing a rank to ask for, and then a player to ask if there are several.

    The dialog offers only ranks that the player holds, and raises the picked rank in the hand.
    """

    BINDINGS = [
        Binding("enter,space", "choose_selected", "ask", tooltip="ask for the one that is picked"),
        Binding("right", "move_selection(1)", "pick", key_display="←→", tooltip="pick another"),
        *(
            Binding(ANY_RANK, f"shortcut_entry({target_count})", "at once", key_display=label)
            for target_count, label in SHORTCUT_LABELS.items()
        ),
        Binding(
            "escape,backspace", "back", "close", key_display="Esc", tooltip="close (Backspace too)"
        ),
        *(Binding(str(number), f"ask_by_number({number})") for number in range(10)),
        *RANK_KEYS,
        *PICK_KEYS,
    ]
    SHARED_ACTIONS = ("hint", "undo", "notes", "app.menu", "app.change_speed", "slow_down")

    def __init__(
        self, area_for: AreaFunction, view: View, scene: GoFishScene, asks: list[Ask]
    ) -> None:
        """Make a dialog for choosing which opponent to ask for a card.

        `asks` holds the legal moves for the chosen rank, one for each opponent. If no rank has been
        chosen yet, `asks` is empty and the dialog starts by offering the ranks.
        """
        super().__init__(area_for)
        self._view = view
        self._scene = scene
        self._ranks = sorted({ask.rank for ask in view.legal})
        self._opened_with_rank = bool(asks)
        self._set_choices(asks)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether an action can run. Choosing a player needs a rank to be chosen first."""
        if action == "shortcut_entry":
            return parameters[0] == len(self._offered_asks)
        if action in ("ask_by_number", "ask_seat"):
            return bool(self._offered_asks)
        return True

    def action_ask(self, rank: int) -> None:
        """Choose a rank. Close if only one player can be asked, or else offer the players."""
        asks = legal_asks_for_rank(self._view, Rank(rank))
        if len(asks) == 1:
            self.dismiss(asks[0])
        else:
            self._set_choices(asks)

    def action_ask_by_number(self, number: int) -> None:
        """Ask the player who has this number in the dialog's choices, counting from 1."""
        if 1 <= number <= len(self._offered_asks):
            self.dismiss(self._offered_asks[number - 1])
        else:
            self.app.status_message = f"Press 1 to {len(self._offered_asks)} to say whom."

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
            self._set_choices([])
        else:
            self.dismiss()

    def action_move_selection(self, step: int) -> None:
        """Pick the next or previous choice, and highlight the picked choice on the board."""
        super().action_move_selection(step)
        self._show_picked_choice()

    async def action_shortcut_entry(self, target_count: int) -> None:
        """Accept the selected rank or player when the key bar's list of shortcut keys is clicked.

        That list, such as "1-3" for three players, has a separate binding for each possible number
        of players. `target_count` is unused here: it lets `check_action` tell those bindings apart
        and enable the right one.
        """
        await self.action_choose_selected()

    def after_close(self) -> None:
        self._scene.selected_rank = None
        self._scene.selected_target = None

    def _set_choices(self, asks: list[Ask]) -> None:
        """Make a button for each opponent named in `asks`, or for each rank if `asks` is empty.

        The button of a player or rank that is already highlighted on the board starts out selected.
        """
        self._offered_asks = asks
        scene = self._scene
        self.selected_index = 0
        if asks:
            self.choices = [
                Choice(str(number), self._target_label(ask), f"ask_by_number({number})")
                for number, ask in enumerate(asks, start=1)
            ]
            targets = [ask.target for ask in asks]
            if scene.selected_target in targets:
                self.selected_index = targets.index(scene.selected_target)
        else:
            self.choices = [Choice("", rank.label, ask_action(rank)) for rank in self._ranks]
            if scene.selected_rank in self._ranks:
                self.selected_index = self._ranks.index(scene.selected_rank)
        self._show_picked_choice()

    def _show_picked_choice(self) -> None:
        """Highlight the chosen rank and player on the board, and put the rank in the heading."""
        scene = self._scene
        picked = self.selected_index or 0
        if self._offered_asks:
            ask = self._offered_asks[picked]
            scene.selected_rank = ask.rank
            scene.selected_target = ask.target
            self.heading = f"Ask whom for {ask.rank.plural}?"
        else:
            rank = self._ranks[picked]
            scene.selected_rank = rank
            scene.selected_target = None
            self.heading = f"Ask for {rank.plural}?"

    def _target_label(self, ask: Ask) -> str:
        """Return the name of an ask's target, with their number of cards if there is room."""
        name = fit_text(self._scene.player_names.by_seat[ask.target], MAX_NAME_WIDTH)
        if len(self._offered_asks) > self.app.size.width // WIDTH_WITH_CARD_COUNT:
            return name
        return f"{name}, {pluralise(self._view.counts[ask.target], 'card')}"
