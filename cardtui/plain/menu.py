"""The menu in lines, with the history and the statistics behind it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cardtui.club import reports
from cardtui.core.errors import InputError
from cardtui.core.words import YOU, as_sentence, clean_name, counted, quoted
from cardtui.games.catalog import GAMES
from cardtui.plain.console import Console, ToMenu
from cardtui.plain.games import BotStopped, play
from cardtui.plain.past import review, watch
from cardtui.plain.set_up import set_up
from cardtui.session.playback import Playback
from cardtui.session.sitting import standing
from cardtui.table.lineup import Lineup, same_deal

PAGE = 10
Action = Callable[[], None]


def menu(console: Console) -> None:
    while True:
        actions = _offer(console)
        try:
            _pick(console, actions)()
        except ToMenu:
            continue
        except BotStopped:
            raise
        except InputError as error:
            console.say(as_sentence(error))


def _offer(console: Console) -> dict[str, Action]:
    """Read the menu out, and return what each answer does."""
    sitting = console.sitting
    settings = sitting.settings.values
    actions: dict[str, Action] = {}
    console.say("", "cardtui: Go Fish and War.")
    if record := sitting.history.last_unfinished():
        console.say(f"resume: {GAMES[record.game].title}. {standing(record)}.")
        actions["resume"] = actions["r"] = lambda: play(console, sitting.resume(record.id))
    offers = [(game.name, game.blurb, settings.lineup(game.name)) for game in GAMES.values()]
    offers += [(name, f"{GAMES[s.game].title}.", s) for name, s in settings.saved.items()]
    for number, (name, blurb, lineup) in enumerate(offers, start=1):
        console.say(f"{number}, {name}: {blurb} You play {reports.lineup_summary(lineup)}.")
        actions[str(number)] = partial(_start, console, lineup)
        actions.setdefault(name.lower(), actions[str(number)])
    console.say("Also: setup, history, stats, name, quit.")
    others = {"setup": _set_up, "history": _history, "stats": _stats, "name": _rename}
    return actions | {word: partial(action, console) for word, action in others.items()}


def _pick(console: Console, actions: dict[str, Action]) -> Action:
    while (typed := console.ask("Which? Type its number or name.").lower()) not in actions:
        if typed in ("help", "?"):
            raise ToMenu
        console.say(f"{quoted(typed)} is not on the menu. Type help to hear it again.")
    return actions[typed]


def _start(console: Console, lineup: Lineup) -> None:
    play(console, console.sitting.start(lineup))


def _set_up(console: Console) -> None:
    game = console.choose(f"Set up which game? {', '.join(GAMES)}.", GAMES)
    _start(console, set_up(console, console.sitting.settings.values.lineup(game.name)))


def _rename(console: Console) -> None:
    name = clean_name(console.ask("What is your name?")) or YOU
    console.sitting.settings.change("name", name)


def _stats(console: Console) -> None:
    listing = console.sitting.history.listing()
    stats = reports.stats_of(listing)
    console.say(*listing.problems, f"{counted(stats.games, 'finished game')}.")
    for row in stats.rows:
        hits = "" if row.hit_share is None else f" {row.hit_share:.0%} of asks hit."
        console.say(
            f"{reports.stats_group(row)}, {row.game} against {row.opponent}: won {row.won}, "
            f"drawn {row.drawn}, lost {row.lost}. Winning streak {row.streak}, best "
            f"{row.best_streak}.{hits} {reports.stats_records(row)}"
        )


def _history(console: Console) -> None:
    entries, problems = console.sitting.history.listing()
    console.say(*problems, *([] if entries else ["No games yet."]))
    ids: dict[str, str] = {}
    for first in range(0, len(entries), PAGE):
        for number, entry in enumerate(entries[first : first + PAGE], start=first + 1):
            _, when, game, against, result = reports.history_row(entry)
            console.say(f"{number}: {game} against {against}, {result}, {when}.")
            ids[str(number)] = entry.id
        onwards = "for more" if first + PAGE < len(entries) else "for the menu"
        if game_id := console.choose(f"Which number? Enter {onwards}.", {**ids, "": ""}):
            _past_game(console, game_id)
            return


def _past_game(console: Console, game_id: str) -> None:
    sitting = console.sitting
    record = sitting.history.load(game_id)
    actions: dict[str, Action] = {
        "resume": lambda: play(console, sitting.resume(game_id)),
        "replay": lambda: watch(console, Playback(record)),
        "review": lambda: review(console, record),
        "same": lambda: play(console, sitting.open(same_deal(record))),
        "delete": lambda: _delete(console, game_id),
    }
    del actions["resume" if record.result else "review"]
    with suppress(ToMenu):
        console.choose(f"What now? {', '.join(actions)} or menu.", actions)()


def _delete(console: Console, game_id: str) -> None:
    if console.choose("Delete it for good? Yes or no.", {"yes": True, "no": False}):
        console.sitting.history.delete(game_id)
        console.say("Deleted.")
