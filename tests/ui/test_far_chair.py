"""The real table screens need nothing of a game but what can be sent to a chair as bytes."""

import pytest

from cardtui.club.club import Club
from cardtui.games.catalog import GAMES
from cardtui.table.bots import Bots
from cardtui.table.dealer import Dealer, Keeper
from cardtui.table.lineup import Lineup
from tests.table.far_chair import FarChair, Line
from tests.table.helpers import decide, next_decision
from tests.ui.driver import new_game, running


@pytest.mark.parametrize("game", GAMES)
async def test_each_game_is_played_through_a_chair_that_has_only_bytes(game):
    family = GAMES[game].family
    async with running(lambda club: FarChair(Line(new_game(game)(club)).call)) as player:
        for _ in range(4):
            await player.take_a_step()
        await player.press(*(["h", "n", "u"] if family.has_choices else ["w", "e"]))
        await player.play_to_the_end()
        (stored,) = Club().history.listing().entries
        assert player.chair.cast.verdict(stored.heading.result) in player.text
        assert stored.heading.assisted == family.has_choices
        await player.press("s")  # for which the record has to have come across
        assert player.record.deal == Club().history.load(stored.id).deal


async def test_an_onlookers_chair_follows_a_game_on_the_table_screen_and_shows_no_hand():
    dealer = Dealer(Lineup("books").start("Ben", 1), Bots(), Keeper())
    ben = dealer.chair(0)
    async with running(lambda club: FarChair(Line(dealer.chair(None)).call)) as player:
        await player.sees("Ben is thinking")
        decide(ben, view := next_decision(ben))
        await player.sees("Ben asks for")
        assert not any(card.rank.label + card.suit.symbol in player.text for card in view.hand)
