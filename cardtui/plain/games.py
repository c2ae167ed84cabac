"""Games played out in lines, from the deal to "Play again?"."""

from contextlib import closing, suppress

from cardtui.core.errors import InputError
from cardtui.core.words import Line, listed
from cardtui.games.catalog import GAMES
from cardtui.games.war import text as war_text
from cardtui.games.war.model import Ended, Tied, View
from cardtui.plain import gofish
from cardtui.plain.console import Console, ToMenu
from cardtui.plain.past import review
from cardtui.record.model import Record
from cardtui.session.base import Decide, HandOver, Over, Session, Show, Think
from cardtui.session.gofish import GoFishSession
from cardtui.session.war import WarSession
from cardtui.table.bots import BotError
from cardtui.table.lineup import next_deal, same_deal

WAR_HELP = (
    "Enter turns a card, war skips to the next war, end skips to the end, and all tells every "
    "round that is left. Other words: score, help, menu, quit."
)
RECAP = 8  # frames told again when a game is resumed


def play(console: Console, session: Session) -> None:
    """Play this game and any that follow it, until the person wants the menu."""
    with suppress(ToMenu):
        while True:
            with closing(session):
                _play_one(console, session)
            session = console.sitting.open(_play_again(console, session))


def _play_one(console: Console, session: Session) -> None:
    deal = "a stacked deal" if session.stacked else f"deal {session.seed}"
    console.say("", f"{session.game.title}, {deal}. Type help for the rules, or quit.")
    if session.story:
        console.say("Where you left off:")
        for frame in list(session.story)[-RECAP:]:
            console.tell(session.lines(frame))
    try:
        if isinstance(session, GoFishSession):
            _go_fish(console, session)
        elif isinstance(session, WarSession):
            _war(console, session)
    except BotError as error:
        raise BotStopped(console.sitting.bot_report(session, error)) from None


class BotStopped(InputError):
    """A bot's fault ends the program, so that its report is the last thing on the screen."""


def _go_fish(console: Console, session: GoFishSession) -> None:
    while True:
        match session.next_step():
            case Show(frame):
                console.tell(session.lines(frame))
            case Think(seat):
                session.think(seat)
            case HandOver(seat):
                gofish.hand_over(console, session, seat)
            case Decide(view):
                gofish.decide(console, session, view)
            case Over():
                return


def _war(console: Console, session: WarSession) -> None:
    """While skipping, only the latest round is kept, to be told when the skip ends."""
    goal, held_back = "round", list[Line]()
    while not isinstance(step := session.next_step(), Over):
        if isinstance(step, Show):
            event, view = step.frame
            if war_text.opens_round(event, view):
                held_back.clear()
            held_back += session.lines(step.frame)
            if isinstance(event, Ended) or (goal == "war" and isinstance(event, Tied)):
                goal = "round"
            if goal in ("round", "all"):
                console.tell(held_back)
                held_back.clear()
        elif isinstance(step, Decide):
            goal = _war_goal(console, session, step.view) if goal == "round" else goal
            session.turn() if goal == "round" else session.skip(to_next_war=goal == "war")


def _war_goal(console: Console, session: WarSession, view: View) -> str:
    goals = {"": "round", "w": "war", "war": "war", "e": "end", "end": "end"}
    goals |= dict.fromkeys(("a", "all", "auto"), "all")
    score = war_text.score(view.counts, view.rules, session.cast)
    answers = {
        "score": [score],
        "hand": [f"In War nobody sees a hand. {score}"],
        "undo": ["War has no decisions to undo."],
        **dict.fromkeys(("help", "?", "rules"), (*session.describe(), WAR_HELP)),
    }
    while (word := console.ask("Enter to turn a card, or war, or end.").lower()) not in goals:
        console.say(*answers.get(word, [WAR_HELP]))
    return goals[word]


def _play_again(console: Console, session: Session) -> Record:
    record = session.record()
    console.say(f"Wins this sitting: {console.sitting.tally(session)}.")
    words = ["yes", "no", "same"] + ["review"] * (not GAMES[record.game].is_war)
    prompt = f"Play again? Type {listed(words, 'or')}. Same means the same deal."
    while True:
        answer = console.choose(prompt, {word: word for word in words})
        if answer == "no":
            raise ToMenu
        if answer == "same":
            return same_deal(record)
        if answer == "yes":
            return next_deal(record)
        review(console, record)
