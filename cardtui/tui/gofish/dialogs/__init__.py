"""Go Fish's dialogs: the coin toss, choosing an ask, and answering or drawing by hand.

Each dialog is imported when it is first needed, to keep start-up fast.
"""

from collections.abc import Callable

from textual.geometry import Region, Size

from cardtui.core.cards import Rank
from cardtui.games.gofish.asking import legal_asks_for_rank
from cardtui.games.gofish.model import Ask, View
from cardtui.tui.base_app import BaseApp
from cardtui.tui.gofish.scene import GoFishScene


def pick_ask(
    app: BaseApp,
    view: View,
    rank: int | None,
    area_for: Callable[[Size], Region],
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
        from cardtui.tui.gofish.dialogs.rank_select import RankSelectScreen

        app.open_screen(RankSelectScreen(area_for, view, scene, asks), on_picked)
