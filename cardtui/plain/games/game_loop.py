"""Games played out in lines, from the deal to "Play again?"."""

from contextlib import suppress

from cardtui.core.errors import TableLost
from cardtui.core.text import listed
from cardtui.plain.announcer import Announcer
from cardtui.plain.console import Console, ToMenu
from cardtui.plain.games import gofish, war
from cardtui.plain.games.replay import review
from cardtui.session.interface import Again, BaseTable, Chair
from cardtui.session.lobby.game_config import next_level
from cardtui.session.playback import Playback
from cardtui.session.steps import Over

RECAP = 8  # frames told again when a game is resumed
PLAY = {
    "gofish": gofish.play,
    "war": war.play,
}
FIRST_STEP = {"gofish": "On your turn, type one of your cards.", "war": "Press Enter to turn one."}


def play(console: Console, opening: Chair | BaseTable | None) -> None:
    """Play this game and any that follow it, until the person wants the menu."""
    if opening is None:
        return
    table = opening.table if isinstance(opening, Chair) else opening
    announcer = _announcer_for(console, table)
    try:
        with suppress(ToMenu):
            while opening:
                if isinstance(opening, Chair):
                    opening = _sit(console, opening, announcer)
                else:
                    opening = announcer.wait_for_game()
    finally:
        console.say(*filter(None, [console.club.leave_table(), *console.club.home.take_warnings()]))


def _announcer_for(console: Console, table: BaseTable) -> Announcer:
    if not (table.link and table.is_host):
        return Announcer(console, table)
    from cardtui.plain.host_announcer import HostAnnouncer  # which loads aiohttp

    return HostAnnouncer(console, table)


def _sit(console: Console, chair: Chair, announcer: Announcer) -> Chair | BaseTable | None:
    try:
        return _play_again(console, chair, announcer, _play_one(console, chair, announcer))
    except TableLost:
        return chair.table  # which has the next game, or says why there is none
    finally:
        chair.leave()


def _play_one(console: Console, chair: Chair, announcer: Announcer) -> Over:
    game = chair.seating.game
    console.turn_to(chair)
    console.say("", f"{game.title}, {chair.seating.deal_name}. Type help for the rules, or quit.")
    if chair.seating.allows_help and not chair.assisted:
        console.say("Hints, notes, undo and xray mark the game as assisted.")
    if console.club.history.is_empty():
        console.say(f"{game.family.goal(chair.seating.rules)} {FIRST_STEP[game.family.name]}")
    if chair.story:
        console.say("Where you left off:")
        console.narrate(chair, list(chair.story)[-RECAP:], chair.position)
    name = chair.seating.deal_name
    over = PLAY[game.family.name](console, chair, announcer)
    if chair.seating.deal_name != name:
        console.say(f"That was {chair.seating.deal_name}.")
    return over


def _play_again(
    console: Console, chair: Chair, announcer: Announcer, over: Over
) -> Chair | BaseTable | None:
    console.say(f"Wins this sitting: {chair.tally.in_words(chair.cast)}.")
    if line := console.club.keep_share_line(over):
        console.say("To share:", line)
    announcer.announce()
    console.say(*filter(None, [chair.table.next_game]))
    while (answer := _answer(console, chair, announcer, over)) is None or answer == "review":
        if answer:
            review(console, Playback(over.record))
    return console.club.play_again(chair.table, over, answer)


def _answer(console: Console, chair: Chair, announcer: Announcer, over: Over) -> Again | None:
    """None if the question has to be put again, as what can be answered has changed."""
    table = chair.table
    words, is_dealt = table.answers(over), table.has_dealt_again
    same = " Same means the same deal." if "same" in words else ""
    harder = f" Harder is against {next_level(over.record)}." if "harder" in words else ""
    dealt = " The next game has begun, and yes joins it." if is_dealt else ""
    prompt = f"Play again? Type {listed(words, 'or')}.{same}{harder}{dealt}"

    def tell(word: str) -> list[str]:
        if word == "steps" and console.club.wants_xray:
            return console.use_xray(chair, word, chair.position)
        return announcer.tell(word)

    with announcer.until(lambda: (table.answers(over), table.has_dealt_again) != (words, is_dealt)):
        return console.choose(prompt, {it: it for it in words}, tell)
    return None
