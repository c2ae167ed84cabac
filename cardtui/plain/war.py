"""War in lines."""

from cardtui.core.contract import AnyFrame
from cardtui.games.war import text
from cardtui.games.war.model import View
from cardtui.games.war.pace import Goal, Pace
from cardtui.plain.console import Console
from cardtui.plain.together import Announcer
from cardtui.plain.xray import XRAY_WORDS
from cardtui.table.chair import Chair, Decide, Over, Show

HELP = (
    "Enter turns a card, war skips to the next war, end skips to the end, and all tells every "
    "round that is left. Other words: score, xray, steps, help, menu, quit."
)
GOALS: dict[str, Goal] = {"": "round", "w": "war", "war": "war", "e": "end", "end": "end"}
GOALS |= {"a": "all", "all": "all", "auto": "all"}


def play(console: Console, chair: Chair, announcer: Announcer) -> Over:
    """While skipping, only the latest round is kept, to be told when the skip ends."""
    pace, held_back = Pace(), list[AnyFrame]()
    while not isinstance(step := chair.next_step(), Over):
        if isinstance(step, Show):
            if text.opens_round(*step.frame):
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
        else:
            announcer.wait_at(chair)
    return step


def _read_goal(console: Console, chair: Chair, announcer: Announcer, view: View) -> Goal:
    score = text.score(view.counts, view.rules, chair.cast)
    answers = {
        "score": [score],
        "hand": [f"In War nobody sees a hand. {score}"],
        "undo": ["War has no decisions to undo."],
        **dict.fromkeys(("help", "?", "rules"), (*chair.seating.describe(), HELP)),
    }
    while (word := console.ask("Enter to turn a card, or war, or end.").lower()) not in GOALS:
        if word in XRAY_WORDS:
            console.say(*console.use_xray(chair, word, chair.position))
        else:
            console.say(*answers.get(word) or announcer.tell(word) or [HELP])
    return GOALS[word]
