"""War in lines."""

from functools import partial

from cardtui.core.engine import AnyFrame
from cardtui.core.text import listed
from cardtui.games.war import narration
from cardtui.games.war.model import View
from cardtui.games.war.play_modes import Goal, Pace
from cardtui.plain.announcer import Announcer
from cardtui.plain.console import Console, Interrupted
from cardtui.plain.games.ask_parser import seats_named
from cardtui.plain.xray import XRAY_WORDS
from cardtui.session.interface import Chair
from cardtui.session.steps import Decide, Over, Show

HELP = (
    "Enter turns a card, war skips to the next war, end skips to the end, and all tells every "
    "round that is left. Other words: score, {}help, menu, quit."
)
GOALS: dict[str, Goal] = {"": "round", "w": "war", "war": "war", "e": "end", "end": "end"}
GOALS |= {"a": "all", "all": "all", "auto": "all"}


def play(console: Console, chair: Chair, announcer: Announcer) -> Over:
    """While skipping, only the latest round is kept, to be told when the skip ends."""
    pace, held_back = Pace(), list[AnyFrame]()
    while not isinstance(step := chair.next_step(), Over):
        if isinstance(step, Show):
            if narration.opens_round(*step.frame):
                held_back.clear()
            held_back.append(step.frame)
            pace.follow(step.frame.event)
            if pace.goal == "all" or not (pace.skipping or chair.is_far_behind):
                console.narrate(chair, held_back, chair.position)
                held_back.clear()
        elif isinstance(step, Decide):
            with announcer.until(lambda: chair.has_news):
                if pace.goal == "round":
                    pace.goal = _read_goal(console, chair, announcer, step.view)
                chair.play(pace.move())
        elif pace.goal != "round" and chair.table.is_host:
            chair.move_on(pace.move())
        else:
            announcer.wait_at(chair, 0, partial(_take_goal, chair, pace))
    return step


def _take_goal(chair: Chair, pace: Pace, word: str) -> list[str]:
    """A host can skip ahead while waiting for the others."""
    if not (word and word in GOALS and chair.table.is_host):
        return []
    pace.goal = GOALS[word]
    chair.move_on(pace.move())
    return ["Skipping ahead."]


def _read_goal(console: Console, chair: Chair, announcer: Announcer, view: View) -> Goal:
    score = narration.score(view.counts, view.rules, chair.cast)
    alone = "With several people here, a name turns only that person's card."
    answers = {
        "score": [score],
        "hand": [f"In War nobody sees a hand. {score}"],
        "undo": ["War has no decisions to undo."],
        **dict.fromkeys(("help", "?", "rules"), (*chair.seating.describe(), HELP, alone)),
    }
    has_cards = any(view.counts[seat] for seat in chair.own_seats)
    prompt = f"Enter {'to turn a card' if has_cards else 'for the next round'}, or war, or end."
    while (word := console.ask(prompt).lower()) not in GOALS:
        if word in XRAY_WORDS:
            console.say(*console.use_xray(chair, word, chair.position))
        else:
            said = answers.get(word) or announcer.tell(word) or _turn_alone(console, chair, word)
            console.say(*said or [HELP.format("xray, steps, " * chair.has_xray)])
    return GOALS[word]


def _turn_alone(console: Console, chair: Chair, word: str) -> list[str]:
    """One of several people at a keyboard turns their own card, by name or number."""
    seats = seats_named(word, chair.own_seats, chair.cast)
    if len(seats) != 1 or len(chair.own_seats) < 2 or not console.at_keyboard:
        return []
    chair.turn(seats[0])
    if chair.has_news:
        raise Interrupted
    return [f"Waiting for {listed([chair.cast.names[seat] for seat in chair.waiting.seats])}."]
