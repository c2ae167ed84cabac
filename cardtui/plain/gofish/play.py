"""Playing Go Fish in plain mode."""

from collections.abc import Iterable
from itertools import groupby

from cardtui.core.cards import Card, Rank
from cardtui.core.engine import AnyFrame
from cardtui.core.errors import InputError
from cardtui.core.sentences import PlayerNames, RankNames, describe_hand
from cardtui.core.text import capitalise_first, pluralise
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.gofish import narration
from cardtui.games.gofish.bots.coach import Coach, RankNote, describe_chance
from cardtui.games.gofish.model import Ask, Asked, Call, Choose, Dealt, Drew, TurnBegan, View
from cardtui.plain.announcer import Announcer
from cardtui.plain.console import Console, describe_commands, frame_lines, narration_names
from cardtui.plain.gofish.ask_parser import how_to_ask, parse_ask
from cardtui.plain.gofish.manual_steps import prompt_manual_step
from cardtui.plain.hand_over import wait_for_privacy
from cardtui.plain.typed_text import match_seats, numbered_names
from cardtui.plain.xray import XRAY_COMMANDS
from cardtui.session.clients.hot_seat import HotSeatClient
from cardtui.session.interface import GameClient
from cardtui.session.steps import Decide, GameOver, HandOver, Show, Wait

FIRST_GAME_HINT = "On your turn, type one of your cards to ask for its match."
# Commands that could also be the start of a player's name, as "x" is of Xavier. At the "Who
# starts?" prompt, such a word is taken as the name if a player matches.
NAME_LIKE_COMMANDS = ("computer", "last", "pond", "link", *XRAY_COMMANDS)


def play(console: Console, client: GameClient, announcer: Announcer) -> GameOver:
    """Play a game of Go Fish to its end, narrating each event and prompting for each move."""
    # True when people share the keyboard and the same person moves twice running. There is no pause
    # for the others to look away, so the hand is then printed only on request.
    is_going_again = False

    while True:
        step = client.next_step()
        match step:
            case GameOver():
                return step
            case Show(frame):
                _show_frame(console, client, frame)
            case HandOver(seat, is_same_player):
                is_going_again = is_same_player
                if not is_same_player:
                    wait_for_privacy(console, client.player_names.by_seat[seat])
                client.hand_over(seat)
            case ManualStep():
                with announcer.interrupt_when(lambda: client.has_update):
                    _take_manual_step(console, client, announcer, step)
            case Decide(view):
                with announcer.interrupt_when(lambda: client.has_update):
                    hides_hand = is_going_again or client.game_info.seat is None
                    _take_turn(console, client, announcer, view, hides_hand)
            case Wait(seat):
                announcer.wait_for_seat(client, seat)


def assistance_warning(client: GameClient) -> str:
    """Return the sentence that lists the commands which mark a game as assisted."""
    return "If you use hint, notes, undo or xray, the game is marked as assisted."


def _show_frame(console: Console, client: GameClient, frame: AnyFrame) -> None:
    """Describe a game event, and ring the bell if it begins the user's turn.

    After the deal, also print the user's hand, unless their first prompt is about to show it.
    """
    console.narrate(client, [frame], client.position)

    event = frame.event
    if isinstance(event, Dealt) and _should_show_dealt_hand(event):
        console.say(f"Your hand: {narration_names(client).ranks.describe(event.hand)}.")
    if isinstance(event, TurnBegan) and client.controls_seat(event.seat):
        console.ring_bell()


def _should_show_dealt_hand(dealt: Dealt) -> bool:
    """Return whether to print the user's hand straight after the deal.

    Skip it for a spectator, who has no hand. Also skip it for seat 0, whose opening prompt is about
    to show the hand, unless the starting player is chosen at random.
    """
    return bool(dealt.hand) and (dealt.seat != 0 or dealt.rules.first == "random")


def _take_manual_step(
    console: Console, client: GameClient, announcer: Announcer, manual_step: ManualStep
) -> None:
    """Have the user answer an ask or draw a card by hand, then tell the client that it is done."""
    shown_frames = list(client.shown_frames)
    view = shown_frames[-1].view

    def handle_command(command: str) -> list[str]:
        reply = _run_info_command(console, client, shown_frames, view, command)
        return reply or announcer.handle_command(command)

    prompt_manual_step(console, manual_step, view, narration_names(client).ranks, handle_command)
    client.confirm_manual_step()


def _take_turn(
    console: Console, client: GameClient, announcer: Announcer, view: View, hides_hand: bool
) -> None:
    """Answer the user's commands until they type a move or "undo", and then carry that out.

    With `hides_hand`, other people may be looking, so the hand is printed only on request. In
    hot-seat play, anything private is hidden afterwards, even if the user quits instead of moving.
    """
    may_have_shown_cards = not hides_hand
    move = None
    try:
        if not hides_hand:
            _show_hand(console, client, view)

        while move is None:
            text = console.ask(_turn_prompt(view, client.player_names, hides_hand))
            try:
                if text.lower() in ("undo", "u"):
                    client.undo()
                    break
                if hides_hand and not text and view.stage == "ask":
                    hides_hand = False
                    _show_hand(console, client, view)
                elif reply := _run_turn_command(console, client, announcer, view, text):
                    console.say(*reply)
                else:
                    move = _parse_move(console, view, narration_names(client), text)
            except InputError as error:
                console.say(capitalise_first(error))

            if move is None:
                # Any reply may be private, even an error such as "You have no kings."
                may_have_shown_cards = True
    finally:
        if may_have_shown_cards and isinstance(client, HotSeatClient):
            console.hide_earlier_output()

    if move is None:
        console.reset_xray(client)
        console.say("Your last move is undone.")
    else:
        client.play(move)


def _run_turn_command(
    console: Console, client: GameClient, announcer: Announcer, view: View, text: str
) -> list[str]:
    """Return the reply to a command typed on the user's turn, or [] if the text is no command."""
    command = text.lower()
    if _names_starting_player(view, client.player_names, command):
        return []
    return (
        _run_info_command(console, client, list(client.shown_frames), view, command)
        or _run_coach_command(client, view, command)
        or announcer.handle_command(text)
    )


def _names_starting_player(view: View, player_names: PlayerNames, command: str) -> bool:
    """Return whether a word that is normally a command is really an answer to "Who starts?".

    For example, "x" means Xavier, not the x-ray, if Xavier is playing.
    """
    if view.stage != "choose" or command not in NAME_LIKE_COMMANDS:
        return False
    return bool(match_seats(command, _all_seats(player_names), player_names))


def _all_seats(player_names: PlayerNames) -> list[int]:
    return list(range(len(player_names.by_seat)))


def _show_hand(console: Console, client: GameClient, view: View) -> None:
    """Print the hand of the player to move and, in hot-seat play, the cards that they last drew."""
    rank_names = narration_names(client).ranks
    if isinstance(client, HotSeatClient):
        # Everyone reads the narration in hot-seat play, so it does not name drawn cards. Tell the
        # player here, in private.
        drawn_cards: list[Card] = []
        for frame in _frames_since_last_ask(list(client.shown_frames), view.seat):
            if isinstance(frame.event, Drew):
                drawn_cards.extend(frame.event.cards)
        if drawn_cards:
            console.say(f"You drew {rank_names.describe(drawn_cards)}.")

    console.say(f"Your hand: {rank_names.describe(view.hand)}.")


def _frames_since_last_ask(frames: list[AnyFrame], seat: int) -> list[AnyFrame]:
    """Return the game's events since `seat` last asked for a card, including that ask.

    Return them all if the seat has not asked yet.
    """
    start = 0
    for index, frame in enumerate(frames):
        if isinstance(frame.event, Asked) and frame.event.seat == seat:
            start = index
    return frames[start:]


def creature_number_lines(ranks: Iterable[Rank], rank_names: RankNames) -> list[str]:
    """Return a line that gives the number of each rank's creature, or [] if there are no creatures.

    The rules, the coach and the review call the ranks by their numbers even in Junior.
    """
    if not rank_names.uses_creatures:
        return []
    numbers = ", ".join(f"{rank_names.singular(rank)} {rank.label}" for rank in sorted(ranks))
    return [f"Each creature has a number: {numbers}."]


def _turn_prompt(view: View, player_names: PlayerNames, hides_hand: bool) -> str:
    """Return the prompt for calling the coin toss, choosing who starts, or asking for a card."""
    name = player_names.by_seat[view.seat]
    if view.stage == "call":
        if hides_hand:
            return f"{name}, call the coin: heads or tails?"
        return "Call the coin: heads or tails?"
    if view.stage == "choose":
        everyone = numbered_names(_all_seats(player_names), player_names)
        return f"{player_names.name(view.seat)} won the toss. Who starts? Type {everyone}."
    if hides_hand:
        return f"{name}, ask for another card, or press Enter to see your hand."
    return "Your turn."


def _parse_move(
    console: Console, view: View, player_names: PlayerNames, text: str
) -> Ask | Call | Choose:
    """Return the move that a typed line means at this stage of the game, or raise `InputError`."""
    if view.stage == "ask":
        return parse_ask(console, view, player_names, text)

    answer = text.lower()
    if view.stage == "call":
        if answer in ("h", "head", "heads"):
            return Call("heads")
        if answer in ("t", "tail", "tails"):
            return Call("tails")
        raise InputError("Type heads or tails.")

    if answer in ("y", "me", "i"):
        return Choose(view.seat)
    matching_seats = match_seats(answer, _all_seats(player_names), player_names)
    if len(matching_seats) == 1:
        return Choose(matching_seats[0])
    raise InputError("Type me to start, or type another player's name or number.")


def _run_info_command(
    console: Console, client: GameClient, shown_frames: list[AnyFrame], view: View, command: str
) -> list[str]:
    """Return the reply to a request for information, such as "hand", or [] for any other text."""
    names = narration_names(client)
    if command == "hand":
        return [f"Your hand: {describe_hand(view.hand, names.ranks)}."]
    if command == "score":
        return [*_describe_seats(view, names), _describe_pond(view)]
    if command == "pond":
        return [_describe_pond(view)]
    if command == "last":
        return _narrate_again(client, _frames_since_last_ask(shown_frames, view.seat))
    if command in ("help", "?", "rules"):
        return [
            *client.game_info.describe_rules(),
            *creature_number_lines(view.rules.ranks_in_deck, names.ranks),
            how_to_ask(view, names),
            _describe_commands(client),
        ]
    if command in XRAY_COMMANDS:
        recent_frames = _frames_since_last_ask(shown_frames, view.seat)
        return console.run_xray_command(
            client, command, position=len(shown_frames), frame_count=len(recent_frames)
        )
    return []


def _narrate_again(client: GameClient, frames: list[AnyFrame]) -> list[str]:
    """Return the sentences that describe some past game events, for printing a second time."""
    return [line for frame in frames for line in frame_lines(client, frame)]


def _describe_commands(client: GameClient) -> str:
    """Return the line of help that lists the commands available in a game."""
    commands = ["hand", "last (the last moves)", "pond", "score"]
    if client.game_info.allows_help:
        commands += ["hint", "notes (who has what)", "undo"]
    return describe_commands(client, commands)


def _describe_seats(view: View, player_names: PlayerNames) -> list[str]:
    """Return a sentence for each seat, giving its number of cards and its completed sets."""
    lines = []
    for seat, card_count in enumerate(view.counts):
        cards = pluralise(card_count, "card")
        sets = pluralise(view.scores[seat], view.rules.set_name)
        if view.sets[seat]:
            sets += f": {narration.describe_sets(view, seat, player_names)}"
        lines.append(f"{player_names.with_verb(seat, 'have')} {cards} and {sets}.")
    return lines


def _describe_pond(view: View) -> str:
    return f"The pond has {pluralise(view.pond, 'card')}."


def _run_coach_command(client: GameClient, view: View, command: str) -> list[str]:
    """Return advice for the typed command "hint" or "notes", or an empty list for any other text.

    "hint" suggests a move. "notes" estimates which ranks the opponents hold.
    """
    names = narration_names(client)
    held_ranks = {card.rank for card in view.hand}
    if command == "notes":
        notes = [note for note in client.coach(Coach).notes(view) if note.rank in held_ranks]
        return _note_lines(notes, names)

    # "h" means "hint" only on a turn to ask for a card, because at the coin toss it means heads.
    if view.stage == "ask" and command in ("hint", "h"):
        hint = client.coach(Coach).hint(view, client.player_names)
        advice = f"{narration.describe_hint(hint.ask, names)} {hint.reason}"
        return [advice, *creature_number_lines(held_ranks, names.ranks)]
    if command == "hint":
        return ["Heads and tails are equally likely. If you win the toss, choose to start."]
    return []


def _note_lines(notes: list[RankNote], player_names: PlayerNames) -> list[str]:
    """Return a line for each opponent, with the coach's estimates of which ranks they hold."""
    lines = []
    for seat, seat_notes in groupby(notes, lambda note: note.target):
        estimates = ", ".join(_describe_note(note, player_names.ranks) for note in seat_notes)
        lines.append(f"{player_names.by_seat[seat]}: {estimates}.")
    return lines


def _describe_note(note: RankNote, rank_names: RankNames) -> str:
    """Return the chance that an opponent holds a rank, as text such as "tens about 40%"."""
    plural = rank_names.plural(note.rank)
    if note.known == "has":
        return f"{plural} for certain"
    if note.known == "none":
        return f"no {plural}"
    return f"{plural} {describe_chance(note.chance)}"
