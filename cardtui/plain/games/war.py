"""War in lines."""

from functools import partial

from cardtui.core.engine import AnyFrame
from cardtui.core.text import join_words
from cardtui.games.war import narration
from cardtui.games.war.model import View
from cardtui.games.war.play_modes import PlayMode, PlayModeState
from cardtui.plain.announcer import Announcer
from cardtui.plain.console import Console, Interrupted
from cardtui.plain.games.ask_parser import match_seats
from cardtui.plain.xray import XRAY_WORDS
from cardtui.session.interface import GameClient
from cardtui.session.steps import Decide, GameOver, Show

HELP = (
    "Enter turns a card, war skips to the next war, end skips to the end, and all tells every "
    "round that is left. Other words: score, {}help, menu, quit."
)
GOALS: dict[str, PlayMode] = {"": "round", "w": "war", "war": "war", "e": "end", "end": "end"}
GOALS |= {"a": "all", "all": "all", "auto": "all"}


def play(console: Console, client: GameClient, announcer: Announcer) -> GameOver:
    """While skipping, only the latest round is kept, to be told when the skip ends."""
    pace, held_back = PlayModeState(), list[AnyFrame]()
    while not isinstance(step := client.next_step(), GameOver):
        if isinstance(step, Show):
            if narration.starts_round(*step.frame):
                held_back.clear()
            held_back.append(step.frame)
            pace.observe(step.frame.event)
            if pace.mode == "all" or not (pace.is_skipping or client.is_far_behind):
                console.narrate(client, held_back, client.position)
                held_back.clear()
        elif isinstance(step, Decide):
            with announcer.interrupt_when(lambda: client.has_update):
                if pace.mode == "round":
                    pace.mode = _read_goal(console, client, announcer, step.view)
                client.play(pace.next_move())
        elif pace.mode != "round" and client.session.is_host:
            client.stop_waiting(pace.next_move())
        else:
            announcer.wait_for_seat(client, 0, partial(_take_goal, client, pace))
    return step


def _take_goal(client: GameClient, pace: PlayModeState, word: str) -> list[str]:
    """A host can skip ahead while waiting for the others."""
    if not (word and word in GOALS and client.session.is_host):
        return []
    pace.mode = GOALS[word]
    client.stop_waiting(pace.next_move())
    return ["Skipping ahead."]


def _read_goal(console: Console, client: GameClient, announcer: Announcer, view: View) -> PlayMode:
    score = narration.describe_score(view.counts, view.rules, client.player_names)
    alone = "With several people here, a name turns only that person's card."
    answers = {
        "score": [score],
        "hand": [f"In War nobody sees a hand. {score}"],
        "undo": ["War has no decisions to undo."],
        **dict.fromkeys(("help", "?", "rules"), (*client.game_info.describe_rules(), HELP, alone)),
    }
    has_cards = any(view.counts[seat] for seat in client.own_seats)
    prompt = f"Enter {'to turn a card' if has_cards else 'for the next round'}, or war, or end."
    while (word := console.ask(prompt).lower()) not in GOALS:
        if word in XRAY_WORDS:
            console.say(*console.run_xray_command(client, word, client.position))
        else:
            said = (
                answers.get(word)
                or announcer.handle_command(word)
                or _turn_alone(console, client, word)
            )
            console.say(*said or [HELP.format("xray, steps, " * client.allows_xray)])
    return GOALS[word]


def _turn_alone(console: Console, client: GameClient, word: str) -> list[str]:
    """One of several people at a keyboard turns their own card, by name or number."""
    seats = match_seats(word, client.own_seats, client.player_names)
    if len(seats) != 1 or len(client.own_seats) < 2 or not console.is_interactive:
        return []
    client.turn_card(seats[0])
    if client.has_update:
        raise Interrupted
    names = [client.player_names.by_seat[seat] for seat in client.waiting.seats]
    return [f"Waiting for {join_words(names)}."]
