"""Set scenes of the real app, for the snapshots and for the pictures in assets/."""

from contextlib import ExitStack, asynccontextmanager
from datetime import UTC, date, datetime, timedelta
from functools import cache
from unittest.mock import patch

from msgspec import structs

from cardtui.app import people
from cardtui.classroom.check.checker import check_file
from cardtui.net.link import DEFAULT_PORT, Link
from cardtui.session.playback import Playback
from cardtui.storage.files import write_atomically
from cardtui.tui.screens.check_failure import FailureScreen
from tests.classroom.helpers import ROOT
from tests.net.helpers import open_table
from tests.session.helpers import play_out, unsaved
from tests.tui.driver import new_game, running

TODAY = date(2026, 3, 12)
SIX = ["random", "forgetful", "memory", "random", "memory"]
DOUBLE_WAR = "JC 4D AH 10D 2S KS 5D 2C 3D\nJD 9H 6C 10S QH 3C KC 4S 7H"
LUCKY_FISH = (ROOT / "assets/deals/lucky-fish.txt").read_text()


def under_way(game, decisions, **options):
    def opening(app_state):
        client = new_game(game, **options)(app_state)
        play_out(client, decisions)
        return client

    return opening


@cache
def swapped_report():
    return check_file(str(ROOT / "assets/swapped_pile.py"))


@cache
def past_games():
    games = [("books", seed, 10**6) for seed in range(9)]
    games += [("war", 1, 10**6), ("pairs", 2, 10**6), ("pairs", 3, 9)]
    return [unsaved(game, decisions, seed=seed) for game, seed, decisions in games]


def with_a_past(app_state):
    """Some stored games, under fixed ids and local times so that the picture is fixed too."""
    for number, record in enumerate(past_games()):
        when = (datetime(2026, 3, 1, 18, 30) + timedelta(days=number)).astimezone(UTC)
        record = structs.replace(record, id=f"{number:010}", updated=when)
        write_atomically(app_state.game_store.path(record.id), record.to_json().encode())


@cache
def family_games():
    """Mia's, by id: against three levels, against Leo, and daily deals."""
    tables = [("junior", "gentle"), ("pairs", "random"), ("junior", "forgetful")] * 2
    tables += [("junior", "human:Leo")] * 3
    games = {
        f"{seed:010}": unsaved(game, vs=(vs,), seed=seed, name="Mia")
        for seed, (game, vs) in enumerate(tables)
    }
    daily = unsaved("books", vs=("expert",), name="Mia")
    return games | {f"daily-{TODAY - timedelta(back)}": daily for back in (1, 2, 5)}


def as_mia(then=lambda app_state: None):
    """A way to open in a home that Mia shares with Leo."""

    def opening(app_state):
        people.rename(app_state, "You", "Mia")
        app_state.people.add("Leo", "frog")
        for name, record in family_games().items():
            record = structs.replace(record, id=name)
            write_atomically(app_state.game_store.path(name), record.to_json().encode())
        return then(app_state)

    return opening


def by_hand(app_state):
    app_state.settings.values.hands_on = "on"
    return new_game("pairs", vs=["expert"], deal=FIRST_ASKS, first="first-seat")(app_state)


class Today(date):
    @classmethod
    def today(cls):
        return TODAY


def replaying(game):
    return lambda app_state: Playback(unsaved(game, seed=5))


def daily_played(app_state):
    client = app_state.start_daily(date(2026, 3, 1))
    play_out(client)
    return client


def lobby(app_state):
    hosting = open_table(app_state, "pairs", vs=())
    hosting.link = Link("192.168.1.20", DEFAULT_PORT, "KX7M4P")
    return hosting


BOOKS = under_way("books", 15, seed=95, vs=["memory"])
FOUR_HANDS = "9C 2C 3C 7C 3H 4C AC 5C\n8D AD KD\n9H 2H 6H 7H 3D 5H 10H JH\n9S 2S 4S 6S KS"
FOUR_AT_WAR = new_game("war", vs=SIX[:3], deal=FOUR_HANDS, until="last-one")
FIRST_ASKS = "2C 5C 7C 8H\n2H 6D\npond: 3C 4C 6C 8C 8D"
JUNIOR = new_game("junior", vs=["expert"], deal=FIRST_ASKS, name="Mia")
SCENES = {
    "menu": (None, []),
    "go-fish": (BOOKS, []),
    "rank": (BOOKS, ["enter", "right"]),
    "notes": (BOOKS, ["n"]),
    "help": (BOOKS, ["?"]),
    "toss": (new_game("pairs", seed=2), []),
    "play-again": (under_way("pairs", 10**6, seed=4), []),
    "first-turn": (new_game("pairs", seed=3, first="first-seat"), []),
    "draw": (by_hand, ["5"]),
    "answer": (by_hand, ["5", "enter", "g"]),
    "junior-choose": (as_mia(under_way("junior", 5, vs=["gentle"], seed=3, name="Mia")), []),
    "junior-draw": (as_mia(JUNIOR), ["5"]),
    "junior-give": (as_mia(JUNIOR), ["5", "enter"]),
    "junior-fish": (as_mia(JUNIOR), ["2", "5", "enter"]),
    "junior-whom": (as_mia(new_game("junior", vs=SIX[:3], seed=3, name="Mia")), ["enter"]),
    "junior-pass": (as_mia(new_game("junior", vs=["human:Leo"], seed=3, name="Mia")), []),
    "junior-result": (as_mia(under_way("junior", 10**6, vs=["gentle"], seed=3, name="Mia")), []),
    "family-menu": (as_mia(), []),
    "people": (as_mia(), ["w"]),
    "face": (as_mia(), ["w", "f"]),
    "keyboard": (as_mia(), ["k", "enter"]),
    "daily": (daily_played, []),
    "who-starts": (new_game("pairs", seed=2, vs=SIX[:3]), ["t"]),
    "faces": (under_way("pairs", 6, seed=1, vs=["forgetful"]), []),
    "six-seats": (under_way("pairs", 3, seed=3, vs=SIX), []),
    "six-seats-whom": (under_way("pairs", 3, seed=3, vs=SIX), ["enter", "enter"]),
    "six-seats-result": (under_way("books", 10**6, seed=3, vs=SIX), []),
    "lobby": (lobby, ["c", "c"]),
    "hand-over": (new_game("books", name="Ben", vs=["human:Ana"]), []),
    "war": (under_way("war-classic", 70, seed=4), ["enter"]),
    "war-three": (under_way("war", 8, seed=5, vs=SIX[:2], pickup="pile"), ["enter"]),
    "war-four": (new_game("war", vs=SIX[:3], seed=5), ["enter"]),
    "war-out": (FOUR_AT_WAR, ["enter"] * 6),
    "war-result": (under_way("war", 10**6, seed=5, vs=SIX[:3]), []),
    "battle-four": (FOUR_AT_WAR, ["enter"] * 2),
    "battle": (new_game("war", deal=DOUBLE_WAR), ["enter"] * 2),
    "spoils": (new_game("war", deal=DOUBLE_WAR), ["enter"] * 3),
    "queues": (new_game("war", deal=DOUBLE_WAR.replace("JC", "QC")), ["x", *["right"] * 6]),
    "sevens": (new_game("books", deal=LUCKY_FISH), ["x", "right", "7", *["right"] * 9]),
    "swapped": (lambda app_state: FailureScreen(swapped_report()), ["down"]),
    "set-up": (None, ["down", "down", "s", "down", "down", "enter", *"Mia", "enter", "enter"]),
    "more-rules": (None, ["down", "down", "s", "end", *["up"] * 3, "enter"]),
    "name": (None, ["o", "enter"]),
    "settings": (None, ["o", "down"]),
    "history": (with_a_past, ["h"]),
    "delete": (with_a_past, ["h", "d"]),
    "page": (as_mia(), ["t"]),
    "empty-page": (None, ["t"]),
    "replay": (replaying("books"), [*["down"] * 9, "f"]),
    "summary": (replaying("books"), ["r"]),
    "review": (replaying("books"), ["r", "n"]),
}
# These have creatures, faces or a chart, and so snapshots when large and in ASCII too.
PICTURED = [name for name in SCENES if name.startswith("junior")]
PICTURED += ["family-menu", "people", "face", "keyboard", "page", "faces", "review", "summary"]


@asynccontextmanager
async def scene(name, size=(80, 24), ascii_only=False):
    opening, keys = SCENES[name]
    with ExitStack() as stack:
        for module in ("app.profile", "app.menu_items", "tui.screens.menus.profile"):
            stack.enter_context(patch(f"cardtui.{module}.date", Today))
        stack.enter_context(patch("cardtui.session.clients.hot_seat.HAND_OVER_QUIET_SECONDS", 0))
        stack.enter_context(patch("cardtui.tui.junior.dialogs.TIME_TO_LOOK", 0))
        async with running(opening, size=size, ascii_only=ascii_only) as player:
            await player.mash(*keys)
            yield player
