"""Games played out in lines, from the deal to "Play again?"."""

from collections.abc import Callable
from contextlib import suppress

from cardtui.club.club import answers_after
from cardtui.core.words import listed
from cardtui.plain import gofish, war
from cardtui.plain.console import Console, ToMenu
from cardtui.plain.past import review
from cardtui.table.chair import Chair, Over
from cardtui.table.playback import Playback

RECAP = 8  # frames told again when a game is resumed
PLAY: dict[str, Callable[[Console, Chair], Over]] = {"gofish": gofish.play, "war": war.play}


def play(console: Console, chair: Chair | None) -> None:
    """Play this game and any that follow it, until the person wants the menu."""
    with suppress(ToMenu):
        while chair:
            try:
                over = _play_one(console, chair)
            finally:
                chair.leave()
            chair = _play_again(console, chair, over)


def _play_one(console: Console, chair: Chair) -> Over:
    game = chair.seating.game
    console.say("", f"{game.title}, {chair.seating.deal_name}. Type help for the rules, or quit.")
    if chair.story:
        console.say("Where you left off:")
        console.narrate(chair, list(chair.story)[-RECAP:])
    name = chair.seating.deal_name
    over = PLAY[game.family.name](console, chair)
    if chair.seating.deal_name != name:
        console.say(f"That was {chair.seating.deal_name}.")
    return over


def _play_again(console: Console, chair: Chair, over: Over) -> Chair | None:
    console.say(f"Wins this sitting: {console.club.tally(chair)}.")
    words = answers_after(chair.seating.game)
    prompt = f"Play again? Type {listed(words, 'or')}. Same means the same deal."
    while (answer := console.choose(prompt, {word: word for word in words})) == "review":
        review(console, Playback(over.record))
    return console.club.play_again(over, answer)
