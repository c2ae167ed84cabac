"""Playing a game at plain mode's generic table."""

from cardtui.core.engine import AnyFrame
from cardtui.core.errors import InputError
from cardtui.core.text import capitalise_first
from cardtui.games.base.layout import Layout, Option
from cardtui.games.base.layout_game_type import LayoutView
from cardtui.games.base.turn_engine import TurnBegan
from cardtui.plain.announcer import Announcer
from cardtui.plain.console import Console, describe_commands, frame_lines
from cardtui.plain.generic.descriptions import (
    describe_face_up_piles,
    describe_options,
    describe_own_hand,
    describe_table,
)
from cardtui.plain.generic.move_parser import parse_option
from cardtui.plain.hand_over import wait_for_privacy, wait_to_hide_hand
from cardtui.plain.xray import XRAY_COMMANDS
from cardtui.session.clients.hot_seat import HotSeatClient
from cardtui.session.interface import GameClient
from cardtui.session.steps import Decide, GameOver, HandOver, HideHand, Show, Wait

FIRST_GAME_HINT = "On your turn, you are told what you can type."
SHORT_FORMS_HELP = (
    "You can shorten a card to 7h, or to 7 if only one seven can be played. "
    "If you have only one move, press Enter to make it."
)


def play(console: Console, client: GameClient, announcer: Announcer) -> GameOver:
    """Play a game to its end, narrating each event and prompting for each move."""
    while True:
        step = client.next_step()
        match step:
            case GameOver():
                return step
            case Show(frame):
                console.narrate(client, [frame], client.position)
                if isinstance(frame.event, TurnBegan) and client.controls_seat(frame.event.seat):
                    console.ring_bell()
            case HandOver(seat):
                wait_for_privacy(console, client.player_names.by_seat[seat])
                client.hand_over(seat)
                console.say(*_lines_since_last_turn(client))
            case HideHand():
                wait_to_hide_hand(console)
                client.hide_hand()
            case Decide(view):
                with announcer.interrupt_when(lambda: client.has_update):
                    _take_turn(console, client, announcer, view)
            case Wait(seat):
                announcer.wait_for_seat(client, seat)


def assistance_warning(client: GameClient) -> str:
    """Return the sentence that lists the commands which mark a game as assisted."""
    hint = "hint, " if client.game_info.layout_game_type.has_hints else ""
    return f"If you use {hint}undo or xray, the game is marked as assisted."


def _take_turn(
    console: Console, client: GameClient, announcer: Announcer, view: LayoutView
) -> None:
    """Describe the user's choice, and make the move or the undo that they type.

    In hot-seat play, their hand is hidden afterwards unless they move again, even if they quit.
    """
    layout = client.game_info.layout_game_type.layout(view, client.player_names)
    is_still_private = False
    try:
        if not layout.is_choosing_from_pile:
            console.say(*describe_face_up_piles(layout))
        console.say(describe_own_hand(layout))
        option = _read_option_or_undo(console, client, announcer, view, layout)
        if option:
            client.play(option.move)
        else:
            console.reset_xray(client)
            console.say("Your last move is undone.")
        is_still_private = client.game_info.seat is not None
    finally:
        if isinstance(client, HotSeatClient) and not is_still_private:
            console.hide_earlier_output()


def _read_option_or_undo(
    console: Console, client: GameClient, announcer: Announcer, view: LayoutView, layout: Layout
) -> Option | None:
    """Answer the user's commands until they type an option, or else undo a move and return None."""
    prompt = f"Your turn. {layout.prompt} {describe_options(layout)}"
    while True:
        text = console.ask(prompt)
        command = text.lower()
        prompt = "Your turn."
        try:
            if command in ("undo", "u"):
                client.undo()
                return None
            if not text and len(layout.options) == 1:
                return layout.options[0]

            reply = _run_command(console, client, view, layout, command)
            reply = reply or announcer.handle_command(text)
            if not reply:
                return parse_option(console, layout, text)
            console.say(*reply)
        except InputError as error:
            console.say(capitalise_first(error))


def _run_command(
    console: Console, client: GameClient, view: LayoutView, layout: Layout, command: str
) -> list[str]:
    """Return the reply to a command such as "hand" or "hint", or [] for any other text."""
    if command in ("hand", "cards", "my cards", "my hand"):
        return [describe_own_hand(layout)]
    if command in ("table", "score", "pile", "top"):
        return describe_table(layout, client.player_names)
    if command in ("last", "repeat"):
        return _lines_since_last_turn(client)
    if command in ("hint", "h"):
        move = client.hint(view)
        reason = client.game_info.layout_game_type.explain_hint(move, view)
        return [f"{layout.option_for_move(move).label}. {reason}".strip()]
    if command in ("help", "?", "rules"):
        return _help_lines(client, layout)
    if command in XRAY_COMMANDS:
        frame_count = len(_frames_since_last_turn(client))
        return console.run_xray_command(client, command, client.position, frame_count)
    return []


def _help_lines(client: GameClient, layout: Layout) -> list[str]:
    """Return the rules, and what the user can type."""
    game_info = client.game_info
    lines = [*game_info.describe_rules(), describe_options(layout)]
    if any(option.card for option in layout.options):
        lines.append(SHORT_FORMS_HELP)

    commands = ["hand", "last (the last moves)", "table (the numbers of cards)"]
    if game_info.allows_help:
        commands += ["hint", "undo"] if game_info.layout_game_type.has_hints else ["undo"]
    return [*lines, describe_commands(client, commands)]


def _frames_since_last_turn(client: GameClient) -> list[AnyFrame]:
    """Return the frames since the user's last turn began, or all of them in their first turn."""
    frames = list(client.shown_frames)
    turn_starts = [
        index
        for index, (event, _) in enumerate(frames)
        if isinstance(event, TurnBegan) and event.seat == client.game_info.seat
    ]
    # The latest turn to start is the present one.
    return frames[turn_starts[-2] :] if len(turn_starts) > 1 else frames


def _lines_since_last_turn(client: GameClient) -> list[str]:
    """Return the narration since the user's last turn began, with the cards that they saw."""
    return [
        line for frame in _frames_since_last_turn(client) for line in frame_lines(client, frame)
    ]
