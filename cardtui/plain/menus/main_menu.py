"""The menu in lines, with the history and the statistics behind it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cardtui.app import menu_items, reports
from cardtui.app.config_editor import Editor
from cardtui.app.past_games import PastGame, past_games
from cardtui.app.profile import Page
from cardtui.core.errors import GameStopped, InputError
from cardtui.core.text import YOU, as_sentence, counted, quoted
from cardtui.plain.console import Console, ToMenu
from cardtui.plain.games.game_loop import play
from cardtui.plain.games.replay import review, watch
from cardtui.plain.menus import people
from cardtui.plain.menus.set_up import set_up

PAGE = 10
Action = Callable[[], None]


def menu(console: Console) -> None:
    while True:
        console.club.wants_xray = False
        actions = _offer(console)
        try:
            _pick(console, actions)()
        except ToMenu:
            continue
        except GameStopped:
            raise
        except InputError as error:
            console.say(as_sentence(error))


def _offer(console: Console) -> dict[str, Action]:
    """Read the menu out, and return what each answer does."""
    actions: dict[str, Action] = {}
    club = console.club
    club.people.reload()
    playing = "" if club.person.name == YOU else f" {club.person.name} is playing."
    console.say("", f"cardtui: Go Fish and War.{playing}")
    if own := menu_items.open_game(club, club.person):
        console.say(f"resume: {own.blurb}")
    if offer := own or menu_items.open_game(club, None):  # A script may have begun it under --name.
        actions["resume"] = actions["r"] = partial(_take, console, offer)
    for number, offer in _numbered(console).items():
        assert offer.lineup
        against = reports.lineup_summary(offer.lineup)
        console.say(f"{number}, {offer.name}: {offer.blurb} You play {against}.")
        actions[number] = partial(_take, console, offer)
        actions.setdefault(offer.name.lower(), actions[number])
    daily = menu_items.daily_deal(console.club)
    console.say(f"daily: {daily.blurb}")
    console.say("To play together on several devices: host, join.")
    if last := menu_items.last_table(console.club):
        console.say(f"rejoin: {last.blurb}")
        actions.setdefault("rejoin", partial(_join, console, last.name))
    console.say("To change who's playing: who, name, face.")
    console.say("Also: setup, page, history, stats, quit.")
    others = {"setup": _set_up, "history": _history, "stats": _stats, "name": people.name}
    later = {"host": _host, "join": _join, "who": people.who, "face": people.face, "page": _page}
    for word, action in later.items():  # unless a set-up has that name
        actions.setdefault(word, partial(action, console))
    actions.setdefault("daily", partial(_take, console, daily))
    return actions | {word: partial(action, console) for word, action in others.items()}


def _numbered(console: Console) -> dict[str, menu_items.Offer]:
    games = menu_items.new_games(console.club)
    return {str(number): offer for number, offer in enumerate(games, start=1)}


def _pick(console: Console, actions: dict[str, Action]) -> Action:
    while (typed := console.ask("Which? Type its number or name.").lower()) not in actions:
        if typed in ("help", "?"):
            raise ToMenu
        console.say(f"{quoted(typed)} is not on the menu. Type help to hear it again.")
    return actions[typed]


def _take(console: Console, offer: menu_items.Offer) -> None:
    play(console, offer.take() if offer.take else None)


def _set_up(console: Console) -> None:
    numbered = _numbered(console)
    named = {offer.name: offer for offer in numbered.values() if not offer.saved_as}
    offer = console.choose(f"Set up which game? {', '.join(named)}.", named | numbered)
    assert offer.lineup
    editor = Editor(console.club, offer.lineup, offer.saved_as)
    set_up(console, editor)
    play(console, console.club.start(editor.lineup))


def _host(console: Console) -> None:
    play(console, console.club.host())


def _join(console: Console, link: str = "") -> None:
    link = link or console.ask("What is the link on the host's screen?")
    name = console.club.name_at(link)
    if not name and console.at_keyboard:
        name = console.ask("What is your name?")
    play(console, console.club.join(link, name))


def _page(console: Console) -> None:
    page = Page(console.club, console.club.person)
    console.say(*page.problems, *page.in_words())


def _stats(console: Console) -> None:
    stats, skills, problems = reports.stats_of(console.club)
    console.say(*problems, f"{counted(stats.games, 'finished game')}.")
    for row in stats.rows:
        hits = "" if row.hit_share is None else f" {row.hit_share:.0%} of asks hit."
        console.say(
            f"{reports.stats_group(row)}, {row.game} against {row.opponent}: won {row.won}, "
            f"drawn {row.drawn}, lost {row.lost}. Winning streak {row.streak}, best "
            f"{row.best_streak}.{hits} {reports.stats_records(row)}"
        )
    for skill in skills.values():
        console.say(*reports.skill_lines(skill))


def _history(console: Console) -> None:
    games, problems = past_games(console.club)
    console.say(*problems, *([] if games or problems else ["No games yet."]))
    answers: dict[str, PastGame | None] = {"": None}
    for first in range(0, len(games), PAGE):
        for number, game in enumerate(games[first : first + PAGE], start=first + 1):
            _, when, name, against, result = game.row
            whose = "" if game.is_own else f"{game.heading.seats[game.heading.own_seat].name}, "
            console.say(f"{number}: {whose}{name} against {against}, {result}, {when}.")
            answers[str(number)] = game
        onwards = "for more" if first + PAGE < len(games) else "for the menu"
        if chosen := console.choose(f"Which number? Enter {onwards}.", answers):
            _past_game(console, chosen)
            return


def _past_game(console: Console, game: PastGame) -> None:
    actions: dict[str, Action] = {
        "resume": lambda: play(console, game.resume()),
        "replay": lambda: watch(console, game.playback()),
        "review": lambda: review(console, game.playback()),
        "same": lambda: play(console, game.same_deal()),
        "delete": lambda: _delete(console, game),
    }
    del actions["review" if game.is_open else "resume"]
    with suppress(ToMenu):
        console.choose(f"What now? {', '.join(actions)} or menu.", actions)()


def _delete(console: Console, game: PastGame) -> None:
    if console.confirm("Delete it for good?"):
        game.delete()
        console.say("Deleted.")
