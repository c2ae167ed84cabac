"""Named, repeatable states of the real app, for the snapshot tests and the pictures in assets/.

A scene is a start function and the keys to press after the app has opened. A start function takes
the app state, and returns what the app opens on: a game, a lobby, a screen, or None for the menu.
"""

from contextlib import ExitStack, asynccontextmanager
from datetime import UTC, date, datetime, timedelta
from functools import cache
from unittest.mock import patch

from msgspec import structs

from cardtui.app import people
from cardtui.classroom.check.marking import check_file
from cardtui.net.link import DEFAULT_PORT, Link
from cardtui.session.playback import Playback
from cardtui.storage.files import write_atomically
from cardtui.tui.screens.check_failure import FailureScreen
from tests.classroom.helpers import ROOT
from tests.games.helpers import fixture_deal
from tests.net.helpers import start_hosting
from tests.session.helpers import play_moves, play_unsaved_game
from tests.tui.driver import new_game, running

TODAY = date(2026, 3, 12)
# The five computer opponents in a game of six players.
FIVE_OPPONENTS = ["random", "forgetful", "memory", "random", "memory"]
# A number of moves that is large enough to finish any game.
WHOLE_GAME = 10**6
DOUBLE_WAR = "JC 4D AH 10D 2S KS 5D 2C 3D\nJD 9H 6C 10S QH 3C KC 4S 7H"
THIRTEEN_RANKS_DEAL = """\
2C 2D 2H 3C 4C 5C 6C 7C 8C 9C 9D 9H 10C 10D JC QC KC AC AD AH
3D 3H 4D
7D 8D JD
KD 4H 5H
8H 10H JH
2S 3S 4S"""
LUCKY_FISH_DEAL = (ROOT / "assets/deals/lucky-fish.txt").read_text()


def under_way(variant, move_count, **options):
    """Return a start function for a game in which the player has made `move_count` moves."""

    def start(app_state):
        client = new_game(variant, **options)(app_state)
        play_moves(client, move_count)
        return client

    return start


@cache
def swapped_pile_report():
    """Return the report of `cardtui check` on the faulty list in assets/swapped_pile.py."""
    return check_file(str(ROOT / "assets/swapped_pile.py"))


@cache
def past_games():
    """Return the records of eleven finished games and one unfinished game."""
    records = [play_unsaved_game("books", WHOLE_GAME, seed=seed) for seed in range(9)]
    records.append(play_unsaved_game("war", WHOLE_GAME, seed=1))
    records.append(play_unsaved_game("pairs", WHOLE_GAME, seed=2))
    records.append(play_unsaved_game("pairs", 9, seed=3))
    return records


def menu_with_past_games(app_state):
    """Store some games and open on the menu.

    The games' ids and local times are fixed, so that the history screen always looks the same.
    """
    for number, record in enumerate(past_games()):
        local_time = datetime(2026, 3, 1, 18, 30) + timedelta(days=number)
        record = structs.replace(record, id=f"{number:010}", updated=local_time.astimezone(UTC))
        write_atomically(app_state.game_store.path(record.id), record.to_json().encode())


@cache
def mias_games():
    """Return the records of Mia's games by id: against three levels, Leo, and the daily deal."""
    matches = [("junior", "gentle"), ("pairs", "random"), ("junior", "forgetful")] * 2
    matches += [("junior", "human:Leo")] * 3
    records = {}
    for seed, (variant, opponent) in enumerate(matches):
        records[f"{seed:010}"] = play_unsaved_game(variant, vs=(opponent,), seed=seed, name="Mia")

    daily_record = play_unsaved_game("books", vs=("expert",), name="Mia")
    for days_ago in (1, 2, 5):
        records[f"daily-{TODAY - timedelta(days=days_ago)}"] = daily_record
    return records


def as_mia(then=lambda app_state: None):
    """Return a start function that adds Mia, Leo and Mia's past games to the data directory.

    Mia is the current person. The app opens on what the start function `then` returns.
    """

    def start(app_state):
        people.rename(app_state, app_state.current_person, "Mia")
        people.add(app_state, "Leo", "frog")
        for game_id, record in mias_games().items():
            record = structs.replace(record, id=game_id)
            write_atomically(app_state.game_store.path(game_id), record.to_json().encode())
        return then(app_state)

    return start


def game_with_manual_steps(app_state):
    """Start a game of pairs in which the player answers asks and draws cards by hand."""
    app_state.settings.values.hands_on = "on"
    return new_game("pairs", vs=["expert"], deal=FIRST_ASKS_DEAL, first="first-seat")(app_state)


class FixedDate(date):
    """A replacement for `datetime.date` whose `today()` always returns the same day."""

    @classmethod
    def today(cls):
        return TODAY


def replaying(variant):
    """Return a start function that opens the replay of a finished game."""
    return lambda app_state: Playback(play_unsaved_game(variant, seed=5))


def finished_daily_deal(app_state):
    """Play the daily deal of a fixed date to its end, and return the game's client."""
    client = app_state.start_daily(date(2026, 3, 1))
    play_moves(client)
    return client


def empty_lobby(app_state):
    """Host a game on 127.0.0.1, and replace the link on screen with a fixed example."""
    session = start_hosting(app_state, "pairs", vs=())
    session.link = Link("192.168.1.20", DEFAULT_PORT, "KX7M4P")
    return session


BOOKS = under_way("books", 15, seed=95, vs=["memory"])
FOUR_HANDS_DEAL = "9C 2C 3C 7C 3H 4C AC 5C\n8D AD KD\n9H 2H 6H 7H 3D 5H 10H JH\n9S 2S 4S 6S KS"
FOUR_AT_WAR = new_game("war", vs=FIVE_OPPONENTS[:3], deal=FOUR_HANDS_DEAL, until="last-one")
FIRST_ASKS_DEAL = "2C 5C 7C 8H\n2H 6D\npond: 3C 4C 6C 8C 8D"
JUNIOR = new_game("junior", vs=["expert"], deal=FIRST_ASKS_DEAL, name="Mia")
EIGHTS = under_way("crazy-eights", 3, seed=3, vs=["expert"])
EIGHTS_FOR_SIX = new_game("crazy-eights", seed=5, vs=["random"] * 5, specials="on")
TWENTY_CARDS = new_game("crazy-eights", deal=fixture_deal("twenty-cards"))
# Each scene's start function (None for the menu) and keys to press, by the scene's name.
SCENES = {
    "menu": (None, []),
    "go-fish": (BOOKS, []),
    "thirteen-ranks": (new_game("books", vs=FIVE_OPPONENTS, deal=THIRTEEN_RANKS_DEAL), []),
    "rank": (BOOKS, ["enter", "right"]),
    "notes": (BOOKS, ["n", "n"]),
    "help": (BOOKS, ["?"]),
    "toss": (new_game("pairs", seed=2), []),
    "play-again": (under_way("pairs", WHOLE_GAME, seed=4), []),
    "first-turn": (new_game("pairs", seed=3, first="first-seat"), []),
    "draw": (game_with_manual_steps, ["5"]),
    "answer": (game_with_manual_steps, ["5", "enter", "g"]),
    "junior-choose": (as_mia(under_way("junior", 5, vs=["gentle"], seed=3, name="Mia")), []),
    "junior-draw": (as_mia(JUNIOR), ["5"]),
    "junior-give": (as_mia(JUNIOR), ["5", "enter"]),
    "junior-fish": (as_mia(JUNIOR), ["2", "5", "enter"]),
    "junior-whom": (
        as_mia(new_game("junior", vs=FIVE_OPPONENTS[:3], seed=3, name="Mia")),
        ["enter"],
    ),
    "junior-pass": (as_mia(new_game("junior", vs=["human:Leo"], seed=3, name="Mia")), []),
    "junior-result": (
        as_mia(under_way("junior", WHOLE_GAME, vs=["gentle"], seed=3, name="Mia")),
        [],
    ),
    "family-menu": (as_mia(), []),
    "people": (as_mia(), ["w"]),
    "face": (as_mia(), ["w", "f"]),
    "keyboard": (as_mia(), ["k", "enter"]),
    "daily": (finished_daily_deal, []),
    "who-starts": (new_game("pairs", seed=2, vs=FIVE_OPPONENTS[:3]), ["t"]),
    "faces": (under_way("pairs", 6, seed=1, vs=["forgetful"]), []),
    "six-seats": (under_way("pairs", 3, seed=3, vs=FIVE_OPPONENTS), []),
    "six-seats-whom": (under_way("pairs", 3, seed=3, vs=FIVE_OPPONENTS), ["enter", "enter"]),
    "six-seats-result": (under_way("books", WHOLE_GAME, seed=3, vs=FIVE_OPPONENTS), []),
    "lobby": (empty_lobby, ["c", "c"]),
    "hand-over": (new_game("books", name="Ben", vs=["human:Ana"]), []),
    "war": (under_way("war-classic", 70, seed=4), ["enter"]),
    "war-three": (under_way("war", 8, seed=5, vs=FIVE_OPPONENTS[:2], pickup="pile"), ["enter"]),
    "war-four": (new_game("war", vs=FIVE_OPPONENTS[:3], seed=5), ["enter"]),
    "war-out": (FOUR_AT_WAR, ["enter"] * 6),
    "war-result": (under_way("war", WHOLE_GAME, seed=5, vs=FIVE_OPPONENTS[:3]), []),
    "battle-four": (FOUR_AT_WAR, ["enter"] * 2),
    "battle": (new_game("war", deal=DOUBLE_WAR), ["enter"] * 2),
    "spoils": (new_game("war", deal=DOUBLE_WAR), ["enter"] * 3),
    "eights": (EIGHTS, ["right"]),
    "eights-suit": (TWENTY_CARDS, ["8", "enter"]),
    "eights-twenty": (TWENTY_CARDS, []),
    "eights-six-seats": (EIGHTS_FOR_SIX, ["d"]),
    "eights-result": (under_way("crazy-eights", WHOLE_GAME, seed=5, vs=["random"] * 3), []),
    "old-maid": (new_game("old-maid", seed=3, vs=["random"] * 2), ["right", "right"]),
    "old-maid-thirteen": (new_game("old-maid", deal=fixture_deal("thirteen-on-offer")), ["left"]),
    "queues": (new_game("war", deal=DOUBLE_WAR.replace("JC", "QC")), ["x", "x", *["right"] * 6]),
    "sevens": (new_game("books", deal=LUCKY_FISH_DEAL), ["x", "x", "right", "7", *["right"] * 9]),
    "swapped": (lambda app_state: FailureScreen(swapped_pile_report()), ["down"]),
    "set-up": (None, ["down", "down", "s", "down", "down", "enter", *"Mia", "enter", "enter"]),
    "more-rules": (None, ["down", "down", "s", "end", *["up"] * 3, "enter"]),
    "name": (None, ["o", "enter"]),
    "settings": (None, ["o", "down"]),
    "history": (menu_with_past_games, ["h"]),
    "delete": (menu_with_past_games, ["h", "d"]),
    "page": (as_mia(), ["t"]),
    "empty-page": (None, ["t"]),
    "replay": (replaying("books"), [*["down"] * 9, "f"]),
    "summary": (replaying("books"), ["r"]),
    "review": (replaying("books"), ["r", "n"]),
}
# The scenes that show creatures, faces or a chart. Each has extra snapshots, in a large window
# and in ASCII.
SCENES_WITH_PICTURES = [name for name in SCENES if name.startswith("junior")]
SCENES_WITH_PICTURES += [
    "eights",
    "eights-suit",
    "old-maid",
    "family-menu",
    "people",
    "face",
    "keyboard",
    "page",
    "faces",
    "review",
    "summary",
]


@asynccontextmanager
async def scene(name, size=(80, 24), ascii_only=False):
    """Run the app, bring it to the named scene, and yield the driver that controls the app."""
    start, keys = SCENES[name]
    with ExitStack() as stack:
        for module in ("app.profile", "app.menu_items", "tui.screens.menus.profile"):
            stack.enter_context(patch(f"cardtui.{module}.date", FixedDate))
        stack.enter_context(patch("cardtui.session.clients.hot_seat.HAND_OVER_QUIET_SECONDS", 0))
        stack.enter_context(patch("cardtui.tui.junior.dialogs.RESULT_DELAY_SECONDS", 0))
        stack.enter_context(patch("cardtui.tui.screens.game.play_again.ENTER_DELAY_SECONDS", 0))
        async with running(start, size=size, ascii_only=ascii_only) as player:
            await player.press_in_burst(*keys)
            yield player
