"""Which page shows what. Each is imported when first wanted, to keep the launch short."""

from cardtui.session.gofish import GoFishSession
from cardtui.session.opening import Opening
from cardtui.session.playback import Playback
from cardtui.session.war import WarSession
from cardtui.ui.page import Page


def page_for(opening: Opening) -> Page:
    if isinstance(opening, GoFishSession):
        from cardtui.ui.screens.gofish import GoFishTable

        return GoFishTable(opening)
    if isinstance(opening, WarSession):
        from cardtui.ui.screens.war import WarTable

        return WarTable(opening)
    if isinstance(opening, Playback):
        from cardtui.ui.screens.replay import ReplayScreen

        return ReplayScreen(opening)
    from cardtui.ui.screens.menu import MenuScreen

    return MenuScreen()
