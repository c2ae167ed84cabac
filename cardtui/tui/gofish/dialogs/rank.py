"""Choosing an ask: the rank, and then whom to ask if there is a choice."""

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

ANY_RANK = "any_rank"  # No keyboard has this key: it lets the bar and help list the ranks as one.
RANK_KEYS = [
    *(Binding(key, ask_action(rank)) for key, rank in RANK_SPELLINGS.items() if len(key) == 1),
    Binding("1", "start_ten"),
]
CAPS = {0: "2-A", 2: "1-2", 3: "1-3", 4: "1-4", 5: "1-5"}  # by how many seats are on offer


def pick_ask(
    app: BaseApp,
    view: View,
    rank: int | None,
    area: AreaFunction,
    scene: GoFishScene,
    then: Callable[[Ask], None],
) -> None:
    """Make an ask of a rank, with the dialog for whatever is still to be picked."""
    asks = legal_asks_for_rank(view, Rank(rank)) if rank else []
    if len(asks) == 1:
        then(asks[0])
    else:
        app.open_screen(RankDialog(area, view, scene, asks), then)


class RankDialog(BarDialog[Ask]):
    """It offers only ranks that you hold, and lifts the picked one in the hand below it."""

    BINDINGS = [
        Binding("enter,space", "take_pick", "ask", tooltip="ask for the one that is picked"),
        Binding("right", "pick(1)", "pick", key_display="←→", tooltip="pick another"),
        *(
            Binding(ANY_RANK, f"at_once({n})", "at once", key_display=cap)
            for n, cap in CAPS.items()
        ),
        Binding(
            "escape,backspace", "back", "close", key_display="Esc", tooltip="close (Backspace too)"
        ),
        *(Binding(str(number), f"whom({number})") for number in range(10)),
        *RANK_KEYS,
        *PICK_KEYS,
    ]
    SHARED_ACTIONS = ("hint", "undo", "notes", "app.menu", "app.change_speed", "slow_down")

    def __init__(
        self, area_for: AreaFunction, view: View, scene: GoFishScene, asks: list[Ask]
    ) -> None:
        """With `asks`, the rank is settled and it begins by asking whom."""
        super().__init__(area_for)
        self._view, self._scene = view, scene
        self._ranks = sorted({ask.rank for ask in view.legal})
        self._began_with_rank = bool(asks)
        self._offer(asks)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "at_once":
            return parameters[0] == len(self._asks)
        return bool(self._asks) or action not in ("whom", "point_at")

    def action_ask(self, rank: int) -> None:
        asks = legal_asks_for_rank(self._view, Rank(rank))
        if len(asks) == 1:
            self.dismiss(asks[0])
        else:
            self._offer(asks)

    def action_whom(self, number: int) -> None:
        if 1 <= number <= len(self._asks):
            self.dismiss(self._asks[number - 1])
        else:
            self.app.status_message = f"Press 1 to {len(self._asks)} to say whom."

    def action_point_at(self, seat: int) -> None:
        for ask in self._asks:
            if ask.target == seat:
                self.dismiss(ask)

    def action_back(self) -> None:
        if self._asks and not self._began_with_rank:
            self._offer([])
        else:
            self.dismiss()

    def action_pick(self, step: int) -> None:
        super().action_pick(step)
        self._point_at_table()

    async def action_at_once(self, seats: int) -> None:
        await self.action_take_pick()

    def after_close(self) -> None:
        self._scene.selected_rank = self._scene.selected_target = None

    def _offer(self, asks: list[Ask]) -> None:
        """Offer the seats that these asks are of or, given none, the ranks."""
        self._asks, scene = asks, self._scene
        if asks:
            numbered = enumerate(asks, start=1)
            self.choices = [Choice(str(n), self._label(ask), f"whom({n})") for n, ask in numbered]
            self.picked = next(
                (n for n, ask in enumerate(asks) if ask.target == scene.selected_target), 0
            )
        else:
            self.choices = [Choice("", rank.label, ask_action(rank)) for rank in self._ranks]
            self.picked = (
                self._ranks.index(scene.selected_rank) if scene.selected_rank in self._ranks else 0
            )
        self._point_at_table()

    def _point_at_table(self) -> None:
        scene, picked = self._scene, self.picked or 0
        if self._asks:
            scene.selected_rank, scene.selected_target = (
                self._asks[picked].rank,
                self._asks[picked].target,
            )
            self.heading = f"Ask whom for {scene.selected_rank.plural}?"
        else:
            scene.selected_rank, scene.selected_target = self._ranks[picked], None
            self.heading = f"Ask for {scene.selected_rank.plural}?"

    def _label(self, ask: Ask) -> str:
        name = fit_text(self._scene.player_names.by_seat[ask.target], 10)
        has_room = len(self._asks) <= self.app.size.width // 26
        return f"{name}, {pluralise(self._view.counts[ask.target], 'card')}" if has_room else name
