"""The menu in lines, with the history and the statistics behind it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cardtui.app import menu_items, reports
from cardtui.app.config_editor import ConfigEditor
from cardtui.app.past_games import PastGame, list_past_games
from cardtui.app.profile import Profile
from cardtui.core.errors import GameStopped, InputError
from cardtui.core.text import YOU, capitalise_first, pluralise, quoted
from cardtui.plain.console import Console, ReturnToMenu
from cardtui.plain.games.game_loop import play_games
from cardtui.plain.games.replay import run_replay, run_review
from cardtui.plain.menus import people
from cardtui.plain.menus.set_up import run_set_up

PAGE = 10
Action = Callable[[], None]


def run_menu(console: Console) -> None:
    while True:
        console.app_state.wants_xray = False
        actions = _offer(console)
        try:
            _pick(console, actions)()
        except ReturnToMenu:
            continue
        except GameStopped:
            raise
        except InputError as error:
            console.say(capitalise_first(error))


def _offer(console: Console) -> dict[str, Action]:
    """Read the menu out, and return what each answer does."""
    actions: dict[str, Action] = {}
    app_state = console.app_state
    app_state.people.reload()
    playing = (
        ""
        if app_state.current_person.name == YOU
        else f" {app_state.current_person.name} is playing."
    )
    console.say("", f"cardtui: Go Fish and War.{playing}")
    if own := menu_items.resume_item(app_state, app_state.current_person):
        console.say(f"resume: {own.description}")
    if offer := own or menu_items.resume_item(
        app_state, None
    ):  # A script may have begun it under --name.
        actions["resume"] = actions["r"] = partial(_take, console, offer)
    for number, offer in _numbered(console).items():
        assert offer.config
        against = reports.describe_config(offer.config)
        console.say(f"{number}, {offer.name}: {offer.description} You play {against}.")
        actions[number] = partial(_take, console, offer)
        actions.setdefault(offer.name.lower(), actions[number])
    daily = menu_items.daily_deal_item(console.app_state)
    console.say(f"daily: {daily.description}")
    console.say("To play together on several devices: host, join.")
    if last := menu_items.rejoin_item(console.app_state):
        console.say(f"rejoin: {last.description}")
        actions.setdefault("rejoin", partial(_join, console, last.name))
    console.say("To change who's playing: who, name, face.")
    console.say("Also: setup, page, history, stats, quit.")
    others = {"setup": _set_up, "history": _history, "stats": _stats, "name": people.ask_name}
    later = {
        "host": _host,
        "join": _join,
        "who": people.choose_person,
        "face": people.choose_face,
        "page": _page,
    }
    for word, action in later.items():  # unless a set-up has that name
        actions.setdefault(word, partial(action, console))
    actions.setdefault("daily", partial(_take, console, daily))
    return actions | {word: partial(action, console) for word, action in others.items()}


def _numbered(console: Console) -> dict[str, menu_items.MenuItem]:
    games = menu_items.new_game_items(console.app_state)
    return {str(number): offer for number, offer in enumerate(games, start=1)}


def _pick(console: Console, actions: dict[str, Action]) -> Action:
    while (typed := console.ask("Which? Type its number or name.").lower()) not in actions:
        if typed in ("help", "?"):
            raise ReturnToMenu
        console.say(f"{quoted(typed)} is not on the menu. Type help to hear it again.")
    return actions[typed]


def _take(console: Console, offer: menu_items.MenuItem) -> None:
    play_games(console, offer.start() if offer.start else None)


def _set_up(console: Console) -> None:
    numbered = _numbered(console)
    named = {offer.name: offer for offer in numbered.values() if not offer.saved_as}
    offer = console.choose(f"Set up which game? {', '.join(named)}.", named | numbered)
    assert offer.config
    editor = ConfigEditor(console.app_state, offer.config, offer.saved_as)
    run_set_up(console, editor)
    play_games(console, console.app_state.start_game(editor.config))


def _host(console: Console) -> None:
    play_games(console, console.app_state.host())


def _join(console: Console, link: str = "") -> None:
    link = link or console.ask("What is the link on the host's screen?")
    name = console.app_state.name_for_link(link)
    if not name and console.is_interactive:
        name = console.ask("What is your name?")
    play_games(console, console.app_state.join(link, name))


def _page(console: Console) -> None:
    page = Profile(console.app_state, console.app_state.current_person)
    console.say(*page.problems, *page.describe())


def _stats(console: Console) -> None:
    stats, skills, problems = reports.collect_stats(console.app_state)
    console.say(*problems, f"{pluralise(stats.games, 'finished game')}.")
    for row in stats.rows:
        hits = "" if row.hit_share is None else f" {row.hit_share:.0%} of asks hit."
        console.say(
            f"{reports.stats_group_title(row)}, {row.game} against {row.opponent}: won {row.won}, "
            f"drawn {row.drawn}, lost {row.lost}. Winning streak {row.streak}, best "
            f"{row.best_streak}.{hits} {reports.describe_best_figures(row)}"
        )
    for skill in skills.values():
        console.say(*reports.skill_lines(skill))


def _history(console: Console) -> None:
    games, problems = list_past_games(console.app_state)
    console.say(*problems, *([] if games or problems else ["No games yet."]))
    answers: dict[str, PastGame | None] = {"": None}
    for first in range(0, len(games), PAGE):
        for number, game in enumerate(games[first : first + PAGE], start=first + 1):
            _, when, name, against, result = game.row
            whose = "" if game.is_own else f"{game.header.seats[game.header.own_seat].name}, "
            console.say(f"{number}: {whose}{name} against {against}, {result}, {when}.")
            answers[str(number)] = game
        onwards = "for more" if first + PAGE < len(games) else "for the menu"
        if chosen := console.choose(f"Which number? Enter {onwards}.", answers):
            _past_game(console, chosen)
            return


def _past_game(console: Console, game: PastGame) -> None:
    actions: dict[str, Action] = {
        "resume": lambda: play_games(console, game.resume()),
        "replay": lambda: run_replay(console, game.playback()),
        "review": lambda: run_review(console, game.playback()),
        "same": lambda: play_games(console, game.play_same_deal()),
        "delete": lambda: _delete(console, game),
    }
    del actions["review" if game.is_unfinished else "resume"]
    with suppress(ReturnToMenu):
        console.choose(f"What now? {', '.join(actions)} or menu.", actions)()


def _delete(console: Console, game: PastGame) -> None:
    if console.confirm("Delete it for good?"):
        game.delete()
        console.say("Deleted.")
