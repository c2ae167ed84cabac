"""Playing War in plain mode."""

from functools import partial

from cardtui.core.engine import AnyFrame
from cardtui.core.text import join_words
from cardtui.games.war import narration
from cardtui.games.war.model import View
from cardtui.games.war.play_modes import PlayMode, PlayModeState
from cardtui.plain.announcer import Announcer
from cardtui.plain.console import Console, Interrupted, describe_commands
from cardtui.plain.typed_text import match_seats
from cardtui.plain.xray import XRAY_COMMANDS
from cardtui.session.interface import GameClient
from cardtui.session.steps import Decide, GameOver, Show

FIRST_GAME_HINT = "You have no choices to make, so just keep pressing Enter."
HOW_TO_PLAY = (
    "Press Enter to turn a card. Type war to skip to the next war, end to skip to the end, "
    "or all to play and describe every remaining round."
)
TURN_ONE_CARD_HELP = "Type a person's name to turn only that person's card."
PLAY_MODE_BY_COMMAND: dict[str, PlayMode] = {
    "": "round",
    "w": "war",
    "war": "war",
    "e": "end",
    "end": "end",
    "a": "all",
    "all": "all",
    "auto": "all",
}


def play(console: Console, client: GameClient, announcer: Announcer) -> GameOver:
    """Play a game of War to its end.

    When the user skips ahead, only the round at which the skip ends is narrated.
    """
    mode_state = PlayModeState()
    pending_frames: list[AnyFrame] = []

    while True:
        step = client.next_step()
        if isinstance(step, GameOver):
            return step

        if isinstance(step, Show):
            frame = step.frame
            if narration.starts_round(frame.event, frame.view):
                pending_frames.clear()
            pending_frames.append(frame)
            mode_state.observe(frame.event)
            if mode_state.mode == "all" or not (mode_state.is_skipping or client.is_far_behind):
                console.narrate(client, pending_frames, client.position)
                pending_frames.clear()
        elif isinstance(step, Decide):
            with announcer.interrupt_when(lambda: client.has_update):
                if mode_state.mode == "round":
                    mode_state.mode = _read_play_mode(console, client, announcer, step.view)
                client.play(mode_state.next_move())
        elif mode_state.mode != "round" and client.session.is_host:
            # The host has chosen to fast-forward this game of War, so play on without waiting for
            # the other players to turn over their cards.
            client.stop_waiting(mode_state.next_move())
        else:
            handle_command = partial(_handle_skip_command, client, mode_state)
            # `wait_for_seat` needs a seat number, so pass a dummy 0. Everyone turns a card at once
            # in War, so there is no single seat to wait for.
            announcer.wait_for_seat(client, 0, handle_command)


def _handle_skip_command(client: GameClient, mode_state: PlayModeState, command: str) -> list[str]:
    """Handle a command to skip rounds, such as "end", that the host types while waiting for others.

    Return the lines of the reply, or [] for any other text or if the user is not the host.
    """
    is_skip_command = command != "" and command in PLAY_MODE_BY_COMMAND
    if not is_skip_command or not client.session.is_host:
        return []
    mode_state.mode = PLAY_MODE_BY_COMMAND[command]
    client.stop_waiting(mode_state.next_move())
    return ["Skipping ahead."]


def _read_play_mode(
    console: Console, client: GameClient, announcer: Announcer, view: View
) -> PlayMode:
    """Prompt until the user says how far to play, such as one round or to the end of the game.

    Return that choice. Other commands, such as "score", are answered meanwhile.
    """
    if any(view.counts[seat] for seat in client.own_seats):
        prompt = "Press Enter to turn a card. To skip ahead, type war or end."
    else:
        prompt = "Press Enter for the next round. To skip ahead, type war or end."

    while True:
        command = console.ask(prompt).lower()
        if command in PLAY_MODE_BY_COMMAND:
            return PLAY_MODE_BY_COMMAND[command]

        if command in XRAY_COMMANDS:
            reply = console.run_xray_command(client, command, client.position)
        else:
            reply = (
                _run_info_command(console, client, view, command)
                or announcer.handle_command(command)
                or _turn_one_card(console, client, command)
                or _describe_commands(console, client)
            )
        console.say(*reply)


def _run_info_command(console: Console, client: GameClient, view: View, command: str) -> list[str]:
    """Return the reply to "score", "hand", "undo" or "help" in War, or [] for any other text."""
    score = narration.describe_score(view.counts, view.rules, client.player_names)
    if command == "score":
        return [score]
    if command == "hand":
        return [f"In War, you cannot look at your cards. {score}"]
    if command == "undo":
        return ["You cannot undo a round of War."]
    if command in ("help", "?", "rules"):
        return [*client.game_info.describe_rules(), *_describe_commands(console, client)]
    return []


def _describe_commands(console: Console, client: GameClient) -> list[str]:
    """Return the lines of help that say what the user can type in this game of War."""
    lines = [HOW_TO_PLAY]
    if _can_turn_one_card(console, client):
        lines.append(TURN_ONE_CARD_HELP)

    return [*lines, describe_commands(client, ["score"])]


def _can_turn_one_card(console: Console, client: GameClient) -> bool:
    """Return whether several people are typing at this keyboard, and so may each turn a card."""
    return len(client.own_seats) > 1 and console.is_interactive


def _turn_one_card(console: Console, client: GameClient, text: str) -> list[str]:
    """In War at a shared keyboard, turn over the card of the player whose name or number is `text`.

    Return a line that says who has yet to turn a card, or [] if `text` names nobody. Raise
    `Interrupted` if everyone has now turned a card.
    """
    if not _can_turn_one_card(console, client):
        return []
    matching_seats = match_seats(text, client.own_seats, client.player_names)
    if len(matching_seats) != 1:
        return []

    client.turn_card(matching_seats[0])
    if client.has_update:
        raise Interrupted
    names = [client.player_names.by_seat[seat] for seat in client.waiting.seats]
    return [f"Waiting for {join_words(names)}."]
