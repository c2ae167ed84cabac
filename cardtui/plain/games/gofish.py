"""Go Fish in lines."""

import time
from functools import partial
from itertools import groupby

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame
from cardtui.core.errors import InputError
from cardtui.core.sentences import PlayerNames, card_name, describe_ranks
from cardtui.core.text import capitalise_first, join_words, pluralise
from cardtui.games.gofish import narration
from cardtui.games.gofish.bots.coach import RankNote, describe_chance
from cardtui.games.gofish.manual_steps import ManualStep
from cardtui.games.gofish.model import Ask, Asked, Call, Choose, Dealt, Drew, TurnBegan, View
from cardtui.plain.announcer import Announcer
from cardtui.plain.console import Console, frame_lines
from cardtui.plain.games.ask_parser import HOW_TO_ASK, match_seats, numbered_names, parse_ask
from cardtui.plain.games.manual_steps import prompt_manual_step
from cardtui.plain.xray import XRAY_WORDS
from cardtui.session.clients.hot_seat import HAND_OVER_QUIET_SECONDS, HotSeatClient
from cardtui.session.interface import GameClient
from cardtui.session.steps import Decide, GameOver, HandOver, Show, Wait

BLANK_PAGE = 100  # lines; enough to push the last hand off a tall window


def play(console: Console, client: GameClient, announcer: Announcer) -> GameOver:
    is_watched = False  # by people who may not see this seat's cards
    while not isinstance(step := client.next_step(), GameOver):
        match step:
            case Show(frame):
                console.narrate(client, [frame], client.position)
                if isinstance(dealt := frame.event, Dealt) and _may_have_to_wait(dealt):
                    console.say(f"Your hand: {describe_ranks(dealt.hand)}.")
                if isinstance(frame.event, TurnBegan) and client.controls_seat(frame.event.seat):
                    console.ring_bell()
            case HandOver(seat, again):
                if not (is_watched := again):
                    _wait_for_privacy(console, client.player_names.by_seat[seat])
                client.hand_over(seat)
            case ManualStep():
                with announcer.interrupt_when(lambda: client.has_update):
                    _play_by_hand(console, client, announcer, step)
            case Decide(view):
                with announcer.interrupt_when(lambda: client.has_update):
                    _decide(
                        console,
                        client,
                        announcer,
                        view,
                        is_watched or client.game_info.seat is None,
                    )
            case Wait(seat):
                announcer.wait_for_seat(client, seat)
    return step


def _may_have_to_wait(dealt: Dealt) -> bool:
    """Whoever starts hears their hand with their turn, and an onlooker has none."""
    return bool(dealt.hand) and (dealt.seat != 0 or dealt.rules.first == "random")


def _play_by_hand(
    console: Console, client: GameClient, announcer: Announcer, manual_step: ManualStep
) -> None:
    story = list(client.shown_frames)

    def tell(word: str) -> list[str]:
        return _information(
            console, client, story, story[-1].view, word
        ) or announcer.handle_command(word)

    prompt_manual_step(console, manual_step, story[-1].view, tell)
    client.confirm_manual_step()


def _wait_for_privacy(console: Console, name: str) -> None:
    prompt = f"Pass the keyboard to {name}. {name}, press Enter when only you can see."
    while True:
        asked_at = time.monotonic()
        if console.ask(prompt):
            console.say("Enter alone shows the cards.")
        elif console.is_interactive and time.monotonic() - asked_at < HAND_OVER_QUIET_SECONDS:
            console.say("That Enter came too soon. Swap seats, then press it once.")
        else:
            return


def _decide(
    console: Console, client: GameClient, announcer: Announcer, view: View, is_watched: bool
) -> None:
    """Take lines until one is a move or an undo. While others watch, a hand must be asked for."""
    if not is_watched:
        _show_hand(console, client, view)
    has_looked = not is_watched
    tell = partial(_information, console, client, list(client.shown_frames), view)
    while True:
        typed = console.ask(_prompt(view, client.player_names, is_watched))
        word = typed.lower()
        try:
            if word in ("undo", "u"):
                client.undo()
                console.reset_xray(client)
                console.say("Back to your previous decision.")
                return
            if is_watched and not typed and view.stage == "ask":
                is_watched = False
                _show_hand(console, client, view)
            elif _is_a_starter(view, client.player_names, word):
                move = _read_move(console, view, client.player_names, typed)
                break
            elif (
                answer := tell(word)
                or _advice(client, view, word)
                or announcer.handle_command(typed)
            ):
                console.say(*answer)
            else:
                move = _read_move(console, view, client.player_names, typed)
                break
            has_looked = True
        except InputError as error:
            console.say(capitalise_first(error))
    if has_looked and isinstance(client, HotSeatClient):
        console.say(*[""] * BLANK_PAGE)
    client.play(move)


def _is_a_starter(view: View, player_names: PlayerNames, word: str) -> bool:
    """Whether a word with another use answers "Who starts?", as x does if Xavier is there."""
    is_open = view.stage == "choose" and word in ("computer", "last", "pond", "link", *XRAY_WORDS)
    return is_open and bool(match_seats(word, list(range(len(player_names.by_seat))), player_names))


def _show_hand(console: Console, client: GameClient, view: View) -> None:
    if isinstance(client, HotSeatClient):  # The moves were told with nobody's draws in them.
        lately = _since_own_ask(list(client.shown_frames), view.seat)
        drawn = [card for event, _ in lately if isinstance(event, Drew) for card in event.cards]
        console.say(*([f"You drew {describe_ranks(drawn)}."] if drawn else []))
    console.say(f"Your hand: {describe_ranks(view.hand)}.")


def _since_own_ask(story: list[AnyFrame], seat: int) -> list[AnyFrame]:
    """The story from this seat's latest ask on or, before its first, from the deal."""
    asks = [n for n, (it, _) in enumerate(story) if isinstance(it, Asked) and it.seat == seat]
    return story[max(asks, default=0) :]


def describe_hand(hand: tuple[Card, ...]) -> str:
    return join_words([card_name(card) for card in hand]) or "no cards"


def _prompt(view: View, player_names: PlayerNames, is_watched: bool) -> str:
    name = player_names.by_seat[view.seat]
    if view.stage == "call":
        return f"{f'{name}, call' if is_watched else 'Call'} the coin: heads or tails?"
    if view.stage == "choose":
        everyone = numbered_names(list(range(len(player_names.by_seat))), player_names)
        return f"{player_names.name(view.seat)} won the toss. Who starts? {everyone}."
    if is_watched:
        return f"{name}, which card? Enter alone shows your cards."
    return "Your turn."


def _read_move(
    console: Console, view: View, player_names: PlayerNames, typed: str
) -> Ask | Call | Choose:
    word = typed.lower()
    if view.stage == "ask":
        return parse_ask(console, view, player_names, typed)
    if view.stage == "call":
        if word in ("h", "head", "heads", "t", "tail", "tails"):
            return Call("heads" if word[0] == "h" else "tails")
        raise InputError("Type heads or tails.")
    seats = list(range(len(player_names.by_seat)))
    named = [view.seat] if word in ("y", "me", "i") else match_seats(word, seats, player_names)
    if len(named) == 1:
        return Choose(named[0])
    raise InputError("Type me, or the name or number of who starts.")


def _information(
    console: Console, client: GameClient, told: list[AnyFrame], view: View, word: str
) -> list[str]:
    """The answer to a word that only asks for something; empty if it is no such word."""
    if word == "hand":
        return [f"Your hand: {describe_hand(view.hand)}."]
    if word in ("score", "pond"):
        return table_lines(view, client.player_names)[0 if word == "score" else -1 :]
    if word == "last":
        lately = _since_own_ask(told, view.seat)
        pairs = zip(lately, [None, *(it.event for it in lately)], strict=False)
        return [said for pair in pairs for said in frame_lines(client, *pair)]
    if word in ("help", "?", "rules"):
        return [*client.game_info.describe_rules(), HOW_TO_ASK, _other_words(client)]
    if word in XRAY_WORDS:
        return console.run_xray_command(
            client, word, len(told), len(_since_own_ask(told, view.seat))
        )
    return []


def _other_words(client: GameClient) -> str:
    helps = (
        "hint, notes, undo, " * client.game_info.allows_help + "xray, steps, " * client.allows_xray
    )
    return f"Other words: hand, last, pond, score, {helps}help, menu, quit."


def _advice(client: GameClient, view: View, word: str) -> list[str]:
    if word == "notes":
        held = {card.rank for card in view.hand}
        return _note_lines(
            [it for it in client.coach().notes(view) if it.rank in held], client.player_names
        )
    if word == "hint" and view.stage != "ask":
        return ["Either call is as good, and it is best to start."]
    if word == "hint" or (word == "h" and view.stage == "ask"):
        hint = client.coach().hint(view, client.player_names)
        return [f"{narration.describe_hint(hint.ask, client.player_names)} {hint.reason}"]
    return []


def table_lines(view: View, player_names: PlayerNames) -> list[str]:
    lines = [
        f"{player_names.with_verb(seat, 'have')} {pluralise(count, 'card')} and "
        f"{pluralise(view.scores[seat], view.rules.set_name)}"
        + (f": {narration.describe_sets(view, seat)}." if view.sets[seat] else ".")
        for seat, count in enumerate(view.counts)
    ]
    return [*lines, f"The pond has {pluralise(view.pond, 'card')}."]


def _note_lines(notes: list[RankNote], player_names: PlayerNames) -> list[str]:
    def said(note: RankNote) -> str:
        certain = {"has": "for certain", "none": "none"}
        return f"{note.rank.plural} {certain.get(note.known, describe_chance(note.chance))}"

    by_seat = groupby(notes, lambda note: note.target)
    return [f"{player_names.by_seat[seat]}: {', '.join(map(said, own))}." for seat, own in by_seat]
