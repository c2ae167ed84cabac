"""Plain mode's main menu, and the history, statistics and profile that it leads to."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cardtui.app import joining, menu_items, reports
from cardtui.app.config_editor import ConfigEditor
from cardtui.app.menu_items import MenuItem
from cardtui.app.past_games import PastGame, list_past_games
from cardtui.app.profile import Profile
from cardtui.core.errors import GameStopped, InputError
from cardtui.core.text import capitalise_first, join_words, pluralise, quoted
from cardtui.plain.console import Console, ReturnToMenu
from cardtui.plain.games.game_loop import play_games
from cardtui.plain.games.replay import run_replay
from cardtui.plain.gofish.review import run_review
from cardtui.plain.menus import people
from cardtui.plain.menus.set_up import run_set_up
from cardtui.session.interface import GameClient, Session

GAMES_PER_HISTORY_PAGE = 10
COMMANDS_HELP = (
    "To choose the players and the rules, type setup.",
    "To play on several devices, type host or join.",
    "To change who is playing, type who. To change your name or animal, type name or face.",
    "For your own results, type page. For everyone's, type history or stats. To leave, type quit.",
)
Action = Callable[[], None]


class Menu(NamedTuple):
    """The main menu, or a part of it."""

    lines: list[str]
    actions: dict[str, Action]  # The action for each answer that the user can type.


def run_menu(console: Console) -> None:
    """Run the user's choices from the main menu, until the user quits.

    The menu takes long to read aloud, so it is printed again only after a game or a replay, when
    the user asks for it, or when its text has changed.
    """
    printed_lines: list[str] = []
    while True:
        console.app_state.wants_xray = False
        menu = _build_menu(console)
        if menu.lines != printed_lines:
            console.say("", *menu.lines)
            printed_lines = menu.lines

        try:
            action = _choose_action(console, menu.actions)
            action()
        except ReturnToMenu:
            printed_lines = []
        except GameStopped:
            raise
        except InputError as error:
            console.say(capitalise_first(error))


def _build_menu(console: Console) -> Menu:
    """Return the main menu for the current person."""
    app_state = console.app_state
    app_state.refresh()
    title = "cardtui: Go Fish, War and more."
    if not app_state.current_person.is_unnamed:
        title += f" {app_state.current_person.name} is playing."

    game_lines, actions = _build_game_items(console)
    daily_item = menu_items.daily_deal_item(app_state)
    lines = [title, *game_lines, f"daily: {daily_item.description}"]
    if rejoin_item := menu_items.rejoin_item(app_state):
        lines.append("rejoin: Go back to the table that you left.")
        actions.setdefault("rejoin", partial(_join, console, rejoin_item.name))
    lines += COMMANDS_HELP

    # The user may have saved a game config under a name such as "host". `setdefault` leaves that
    # name starting the saved game config, rather than running the command.
    actions.setdefault("host", partial(_host, console))
    actions.setdefault("join", partial(_join, console))
    actions.setdefault("who", partial(people.choose_person, console))
    actions.setdefault("face", partial(people.choose_face, console))
    actions.setdefault("page", partial(_show_profile, console))
    actions.setdefault("daily", partial(_play_item, console, daily_item))

    # Typing one of these words always runs the menu command, even if the user has saved a game
    # config under the same name.
    actions["setup"] = partial(_set_up_and_play, console)
    actions["history"] = partial(_browse_history, console)
    actions["stats"] = partial(_show_stats, console)
    actions["name"] = partial(people.ask_name, console)
    return Menu(lines, actions)


def _build_game_items(console: Console) -> Menu:
    """Return the part of the main menu that resumes and starts games."""
    app_state = console.app_state
    lines = []
    actions: dict[str, Action] = {}

    resume_item = menu_items.resume_item(app_state, app_state.current_person)
    if resume_item:
        lines.append(f"resume: {resume_item.description}")
    else:
        # The current person has no game to resume, so the menu does not list "resume". The command
        # still works, on anyone's latest game, so that a script which started a game with --name
        # can resume it without giving the name again.
        resume_item = menu_items.resume_item(app_state, None)
    if resume_item:
        actions["resume"] = actions["r"] = partial(_play_item, console, resume_item)

    for number, item in _new_game_items_by_number(console).items():
        assert item.config
        opponents = reports.describe_config(item.config)
        lines.append(f"{number}, {item.name}: {item.description} You play {opponents}.")
        actions[number] = partial(_play_item, console, item)
        actions.setdefault(item.name.lower(), actions[number])
    return Menu(lines, actions)


def _new_game_items_by_number(console: Console) -> dict[str, MenuItem]:
    items = menu_items.new_game_items(console.app_state)
    return {str(number): item for number, item in enumerate(items, start=1)}


def _choose_action(console: Console, actions: dict[str, Action]) -> Action:
    """Ask until the user types a key of `actions`, and return that action.

    "help" raises `ReturnToMenu`, which makes the menu print again.
    """
    while True:
        answer = console.ask("Choose from the menu, or type help to list it.").lower()
        if answer in actions:
            return actions[answer]
        if answer in ("help", "?"):
            raise ReturnToMenu
        if answer:
            console.say(f"{quoted(answer)} is not on the menu.")


def _play(console: Console, target: GameClient | Session | None) -> None:
    """Play a game and any that follow it. Then raise `ReturnToMenu`, so that the menu prints."""
    play_games(console, target)
    raise ReturnToMenu


def _replay(console: Console, game: PastGame) -> None:
    """Replay a stored game. Then raise `ReturnToMenu`, so that the menu prints."""
    run_replay(console, game.playback())
    raise ReturnToMenu


def _play_item(console: Console, item: MenuItem) -> None:
    """Start or resume a menu item's game, and play it."""
    if item.config:
        people.ask_name_before_game(console, item.config)
    if item.start:
        _play(console, item.start())


def _set_up_and_play(console: Console) -> None:
    """Ask which game to set up, let the user edit its players and rules, and then play it."""
    items_by_number = _new_game_items_by_number(console)
    items_by_variant = {
        item.name: item for item in items_by_number.values() if not item.config_name
    }
    prompt = f"Which game do you want to set up? Type {join_words(list(items_by_variant), 'or')}."
    item = console.choose(prompt, items_by_variant | items_by_number)
    assert item.config

    editor = ConfigEditor(console.app_state, item.config, item.config_name)
    run_set_up(console, editor)
    people.ask_name_before_game(console, editor.config)
    _play(console, console.app_state.start_game(editor.config))


def _host(console: Console) -> None:
    """Open a lobby for guests on other devices, and play the games that follow."""
    people.ask_name_if_unnamed(console)
    _play(console, console.app_state.host())


def _join(console: Console, link: str = "") -> None:
    """Join a host's session and play its games, first asking for a link and a name if needed."""
    link = link or console.ask("What is the link on the host's screen?")
    if joining.needs_name_to_join(console.app_state, link):
        people.ask_name_if_unnamed(console)
    _play(console, joining.join(console.app_state, link))


def _show_profile(console: Console) -> None:
    profile = Profile(console.app_state, console.app_state.current_person)
    console.say(*profile.problems, *profile.describe())


def _show_stats(console: Console) -> None:
    """Print everyone's statistics as sentences, followed by each person's skill."""
    stats, skills, problems = reports.collect_stats(console.app_state)
    console.say(*problems, f"{pluralise(stats.games, 'finished game')}.")

    for row in stats.rows:
        sentences = [
            f"{reports.stats_group_title(row)}, {row.game} against {row.opponent_names}: "
            f"won {row.won}, drawn {row.drawn}, lost {row.lost}.",
            f"Wins in a row: {row.streak} now, {row.best_streak} at best.",
        ]
        if row.hit_share is not None:
            sentences.append(f"{row.hit_share:.0%} of asks got a card.")
        sentences.append(reports.describe_best_figures(row))
        console.say(" ".join(sentences))

    for lines in reports.skill_paragraphs(skills):
        console.say(*lines)


def _browse_history(console: Console) -> None:
    """List the stored games a page at a time, and let the user choose a game to act on."""
    games, problems = list_past_games(console.app_state)
    console.say(*problems)
    if not games and not problems:
        console.say("No games yet.")

    choices: dict[str, PastGame | None] = {"": None}
    for page_start in range(0, len(games), GAMES_PER_HISTORY_PAGE):
        page_end = page_start + GAMES_PER_HISTORY_PAGE
        for number, game in enumerate(games[page_start:page_end], start=page_start + 1):
            console.say(f"{number}: {_describe_past_game(game)}")
            choices[str(number)] = game

        enter_hint = "for more games" if page_end < len(games) else "to go back"
        prompt = f"Type a game's number, or press Enter {enter_hint}."
        if chosen_game := console.choose(prompt, choices):
            _act_on_past_game(console, chosen_game)
            return


def _describe_past_game(game: PastGame) -> str:
    """Return a game's line in the history. Another person's game begins with that person's name."""
    _, when, variant_name, opponents, result = game.row
    description = f"{variant_name} against {opponents}, {result}, {when}."
    if game.is_in_own_history:
        return description
    owner = game.header.seats[game.header.own_seat]
    return f"{owner.name}, {description}"


def _act_on_past_game(console: Console, game: PastGame) -> None:
    """Ask what to do with a stored game, such as replaying or deleting it, and do that."""
    actions: dict[str, Action] = {
        "resume": lambda: _play(console, game.resume()),
        "replay": lambda: _replay(console, game),
        "review": lambda: run_review(console, game.playback()),
        "same": lambda: _play(console, game.play_same_deal()),
        "delete": lambda: _confirm_and_delete(console, game),
    }
    if game.is_unfinished:
        del actions["review"]
    else:
        del actions["resume"]

    prompt = f"Type {join_words([*actions, 'menu'], 'or')}. For these cards again, type same."
    action = console.choose(prompt, actions)
    action()


def _confirm_and_delete(console: Console, game: PastGame) -> None:
    if console.confirm("Delete this game permanently?"):
        game.delete()
        console.say("The game is deleted.")
