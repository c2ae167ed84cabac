"""Sessions played with no screen."""

from cardtui.games.gofish import Call, Choose
from cardtui.session.base import Decide, HandOver, Over, Think
from cardtui.session.sitting import Sitting
from cardtui.table.lineup import Lineup


def start(game, *, vs=("random",), seed=1, name="You", sitting=None, **rules):
    return (sitting or Sitting()).open(Lineup(game, tuple(vs), rules).start(name, seed))


def next_decision(session):
    """Go on until a person is needed, and return their view; None once the game is over."""
    while True:
        match session.next_step():
            case Think(seat):
                session.think(seat)
            case HandOver(seat):
                session.sit_down(seat)
            case Decide(view):
                return view
            case Over():
                return None


def decide(session, view):
    if session.game.is_war:
        session.turn()
    elif view.stage == "ask":
        session.play(view.legal[len(session.record().moves) % len(view.legal)])
    else:
        session.play(Call("heads") if view.stage == "call" else Choose(0))


def play_out(session, decisions=10**6):
    """Make that many decisions, or all of them, and return the record."""
    while (view := next_decision(session)) and decisions:
        decide(session, view)
        decisions -= 1
    return session.record()


def store(game, decisions=10**6, **options):
    """Leave a game on disk, as an earlier run of the program would have."""
    session = start(game, **options)
    record = play_out(session, decisions)
    session.close()
    return record
