"""Plain mode's loop over the games of a session, from each deal to "Play again?"."""

from contextlib import suppress
from types import ModuleType

from cardtui.core.errors import SessionLost
from cardtui.core.text import join_words
from cardtui.games.base.levels import CHARACTERS
from cardtui.plain.announcer import Announcer
from cardtui.plain.console import Console, ReturnToMenu
from cardtui.plain.generic import play as generic
from cardtui.plain.gofish import play as gofish
from cardtui.plain.gofish.review import run_review
from cardtui.plain.war import play as war
from cardtui.session.interface import GameClient, PlayAgainAnswer, Session
from cardtui.session.lobby.game_config import next_level
from cardtui.session.playback import Playback
from cardtui.session.steps import GameOver

# The number of recent frames that are narrated again when a game is resumed.
RECAP_FRAMES = 8
# The modules of the games that have tables of their own, by the name of the game type. Each has
# `play`, the `FIRST_GAME_HINT` that is printed in a user's very first game and, if the game offers
# help, `assistance_warning`.
OWN_TABLES = {"gofish": gofish, "war": war}


def play_games(console: Console, target: GameClient | Session | None) -> None:
    """Play a game and any that follow it, until the user asks for the menu or the session ends.

    `target` is a game's client, or a session whose next game must be waited for, or None to play
    nothing. Any network session is closed before this function returns.
    """
    if target is None:
        return
    session = target.session if isinstance(target, GameClient) else target
    announcer = _create_announcer(console, session)

    try:
        with suppress(ReturnToMenu):
            while target:
                if isinstance(target, GameClient):
                    target = _play_and_offer_another(console, target, announcer)
                else:
                    target = announcer.wait_for_game()
    finally:
        closing_message = console.app_state.leave_network_session()
        messages = [closing_message, *console.app_state.data_dir.take_messages()]
        console.say(*(message for message in messages if message))


def _create_announcer(console: Console, session: Session) -> Announcer:
    """Return a `HostAnnouncer` if this computer hosts guests, or else an ordinary `Announcer`."""
    if not (session.link and session.is_host):
        return Announcer(console, session)

    # The host's announcer is imported only when needed, because it loads aiohttp, which is slow.
    from cardtui.plain.host_announcer import HostAnnouncer

    return HostAnnouncer(console, session)


def _play_and_offer_another(
    console: Console, client: GameClient, announcer: Announcer
) -> GameClient | Session | None:
    """Play one game and ask "Play again?".

    Return the next game's client, or the session in which to wait for a game, or None to stop.
    """
    try:
        game_over = _play_game(console, client, announcer)
        return _offer_another_game(console, client, announcer, game_over)
    except SessionLost:
        # The host has left, or has moved on from this game. Return the session so that the caller
        # can wait on it, either for a new game or to learn why the session ended.
        return client.session
    finally:
        client.leave()


def _play_game(console: Console, client: GameClient, announcer: Announcer) -> GameOver:
    """Introduce a game and play it to its end."""
    console.reset_xray(client)
    _introduce_game(console, client)

    deal_name_at_start = client.game_info.deal_name
    game_over: GameOver = _table_for(client).play(console, client, announcer)

    # The number that identifies a shuffle would reveal every card, so it may have been hidden
    # during the game. If it was, print it now.
    if client.game_info.deal_name != deal_name_at_start:
        console.say(f"That was {client.game_info.deal_name}.")
    return game_over


def _table_for(client: GameClient) -> ModuleType:
    """Return the module that plays a client's game: its own table, or else the generic one."""
    return OWN_TABLES.get(client.game_info.variant.game_type.name, generic)


def _introduce_game(console: Console, client: GameClient) -> None:
    """Print a game's title, any advice for beginners and, for a resumed game, the latest moves."""
    game_info = client.game_info
    variant = game_info.variant
    console.say(
        "", f"{variant.title}, {game_info.deal_name}. Type help for the rules and commands."
    )

    if game_info.allows_help and not client.assisted:
        console.say(_table_for(client).assistance_warning(client))
    if console.app_state.game_store.is_empty():
        goal = variant.game_type.describe_goal(game_info.rules)
        console.say(f"{goal} {_table_for(client).FIRST_GAME_HINT}")
    if client.shown_frames:
        console.say("Where you left off:")
        console.narrate(client, list(client.shown_frames)[-RECAP_FRAMES:], client.position)


def _offer_another_game(
    console: Console, client: GameClient, announcer: Announcer, game_over: GameOver
) -> GameClient | Session | None:
    """Print the win tally, ask "Play again?", and return what `AppState.play_again` returns."""
    console.say(f"Games won so far: {client.tally.describe(client.player_names)}.")
    if share_line := console.app_state.record_share_line(game_over):
        console.say("Here is your result, to copy and share:", share_line)
    announcer.announce_changes()
    if next_game_summary := client.session.next_game_summary:
        console.say(next_game_summary)

    while True:
        answer = _ask_play_again(console, client, announcer, game_over)
        if answer == "review":
            run_review(console, Playback(game_over.record))
        elif answer is not None:
            return console.app_state.play_again(client.session, game_over, answer)


def _ask_play_again(
    console: Console, client: GameClient, announcer: Announcer, game_over: GameOver
) -> PlayAgainAnswer | None:
    """Ask "Play again?" once and return the answer.

    Return None if the choices change before the user answers, so that the caller asks again.
    """
    session = client.session
    answers = session.play_again_answers(game_over)
    had_next_game = session.has_next_game

    prompt = f"Play again? Type {join_words(answers, 'or')}."
    if "same" in answers:
        prompt += " For these cards again, type same."
    if "harder" in answers and (level := next_level(game_over.record)):
        prompt += f" Harder plays against {CHARACTERS[level].name} ({level})."
    if had_next_game:
        prompt += " The next game has begun. Type yes to join it."

    def handle_command(command: str) -> list[str]:
        if command == "steps" and console.app_state.wants_xray:
            return console.run_xray_command(client, command, client.position)
        return announcer.handle_command(command)

    def is_prompt_outdated() -> bool:
        have_answers_changed = session.play_again_answers(game_over) != answers
        return have_answers_changed or session.has_next_game != had_next_game

    with announcer.interrupt_when(is_prompt_outdated):
        return console.choose(prompt, {answer: answer for answer in answers}, handle_command)
    return None
