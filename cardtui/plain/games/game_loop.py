"""Games played out in lines, from the deal to "Play again?"."""

from contextlib import suppress

from cardtui.core.errors import SessionLost
from cardtui.core.text import join_words
from cardtui.plain.announcer import Announcer
from cardtui.plain.console import Console, ReturnToMenu
from cardtui.plain.games import gofish, war
from cardtui.plain.games.replay import run_review
from cardtui.session.interface import GameClient, PlayAgainAnswer, Session
from cardtui.session.lobby.game_config import next_level
from cardtui.session.playback import Playback
from cardtui.session.steps import GameOver

RECAP = 8  # frames told again when a game is resumed
PLAY = {
    "gofish": gofish.play,
    "war": war.play,
}
FIRST_STEP = {"gofish": "On your turn, type one of your cards.", "war": "Press Enter to turn one."}


def play_games(console: Console, opening: GameClient | Session | None) -> None:
    """Play this game and any that follow it, until the person wants the menu."""
    if opening is None:
        return
    table = opening.session if isinstance(opening, GameClient) else opening
    announcer = _announcer_for(console, table)
    try:
        with suppress(ReturnToMenu):
            while opening:
                if isinstance(opening, GameClient):
                    opening = _sit(console, opening, announcer)
                else:
                    opening = announcer.wait_for_game()
    finally:
        console.say(
            *filter(
                None,
                [
                    console.app_state.leave_network_session(),
                    *console.app_state.data_dir.take_messages(),
                ],
            )
        )


def _announcer_for(console: Console, table: Session) -> Announcer:
    if not (table.link and table.is_host):
        return Announcer(console, table)
    from cardtui.plain.host_announcer import HostAnnouncer  # which loads aiohttp

    return HostAnnouncer(console, table)


def _sit(console: Console, client: GameClient, announcer: Announcer) -> GameClient | Session | None:
    try:
        return _play_again(console, client, announcer, _play_one(console, client, announcer))
    except SessionLost:
        return client.session  # which has the next game, or says why there is none
    finally:
        client.leave()


def _play_one(console: Console, client: GameClient, announcer: Announcer) -> GameOver:
    game = client.game_info.variant
    console.reset_xray(client)
    console.say(
        "", f"{game.title}, {client.game_info.deal_name}. Type help for the rules, or quit."
    )
    if client.game_info.allows_help and not client.assisted:
        console.say("Hints, notes, undo and xray mark the game as assisted.")
    if console.app_state.game_store.is_empty():
        console.say(
            f"{game.game_type.describe_goal(client.game_info.rules)} "
            f"{FIRST_STEP[game.game_type.name]}"
        )
    if client.shown_frames:
        console.say("Where you left off:")
        console.narrate(client, list(client.shown_frames)[-RECAP:], client.position)
    name = client.game_info.deal_name
    over = PLAY[game.game_type.name](console, client, announcer)
    if client.game_info.deal_name != name:
        console.say(f"That was {client.game_info.deal_name}.")
    return over


def _play_again(
    console: Console, client: GameClient, announcer: Announcer, over: GameOver
) -> GameClient | Session | None:
    console.say(f"Wins this sitting: {client.tally.describe(client.player_names)}.")
    if line := console.app_state.keep_share_line(over):
        console.say("To share:", line)
    announcer.announce_changes()
    console.say(*filter(None, [client.session.next_game_summary]))
    while (answer := _answer(console, client, announcer, over)) is None or answer == "review":
        if answer:
            run_review(console, Playback(over.record))
    return console.app_state.play_again(client.session, over, answer)


def _answer(
    console: Console, client: GameClient, announcer: Announcer, over: GameOver
) -> PlayAgainAnswer | None:
    """None if the question has to be put again, as what can be answered has changed."""
    table = client.session
    words, is_dealt = table.play_again_answers(over), table.has_next_game
    same = " Same means the same deal." if "same" in words else ""
    harder = f" Harder is against {next_level(over.record)}." if "harder" in words else ""
    dealt = " The next game has begun, and yes joins it." if is_dealt else ""
    prompt = f"Play again? Type {join_words(words, 'or')}.{same}{harder}{dealt}"

    def tell(word: str) -> list[str]:
        if word == "steps" and console.app_state.wants_xray:
            return console.run_xray_command(client, word, client.position)
        return announcer.handle_command(word)

    with announcer.interrupt_when(
        lambda: (table.play_again_answers(over), table.has_next_game) != (words, is_dealt)
    ):
        return console.choose(prompt, {it: it for it in words}, tell)
    return None
