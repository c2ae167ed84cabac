"""Hands-on play in Go Fish, where a person answers asks and draws from the pond by hand.

The engine has already played the answer or the draw. The manual step only delays showing it.
"""

from msgspec import Struct, field

from cardtui.core.cards import Rank
from cardtui.core.sentences import ORDINARY_RANK_NAMES, RankNames
from cardtui.games.gofish.model import Drew, DrewLucky, Event, Gave, Missed


class ManualStep(Struct, frozen=True, tag="Gesture"):
    """A prompt for a person to answer an ask, or to draw from the pond, by hand.

    The prompt is not a move: it changes nothing in the game, and is not recorded. It is sent over
    the network under the type name "Gesture", so that name and the JSON keys must not change.
    """

    # The rank that an opponent asked this player for, or None if the player is being prompted to
    # draw a card instead.
    asked: Rank | None = None
    # The rank to hand over, or None if the right answer is "Go Fish!".
    rank_to_give: Rank | None = field(default=None, name="card")
    # The messages for a player who answers an ask wrongly: one for offering the wrong card, and one
    # for saying "Go Fish!" while holding the rank.
    corrections: tuple[str, str] = field(default=("", ""), name="nudges")

    def correction_for(self, answer: Rank | None) -> str:
        """Return the message to show for a wrong answer, or "" if the answer is right.

        `answer` is the rank of the card that the person offered, or None for "Go Fish!".
        """
        if answer == self.rank_to_give:
            return ""
        for_wrong_card, for_wrong_go_fish = self.corrections
        return for_wrong_go_fish if answer is None else for_wrong_card


def answer_step(
    asked: Rank, is_held: bool, rank_names: RankNames = ORDINARY_RANK_NAMES
) -> ManualStep:
    """Return the prompt for a person to answer an ask by handing over a card or saying "Go Fish!".

    `is_held` says whether the person has a card of the rank that was asked for.
    """
    if not is_held:
        for_any_card = f'You have no {rank_names.plural(asked)}, so say "Go Fish!"'
        return ManualStep(asked=asked, rank_to_give=None, corrections=(for_any_card, ""))

    wanted = rank_names.with_article(asked)
    for_wrong_card = f"Not that one. Can you find {wanted}?"
    for_wrong_go_fish = f"Look again: you do have {wanted}!"
    return ManualStep(
        asked=asked, rank_to_give=asked, corrections=(for_wrong_card, for_wrong_go_fish)
    )


def manual_step_before(event: Event, seat: int) -> ManualStep | None:
    """Return a prompt to answer an ask or draw a card by hand, if an event needs one, or None.

    The person in `seat` is not shown the event until they have done what the prompt says.
    """
    if isinstance(event, Missed) and event.target == seat:
        return answer_step(event.rank, is_held=False)
    if isinstance(event, Gave) and event.target == seat:
        return answer_step(event.cards[0].rank, is_held=True)
    if isinstance(event, Drew | DrewLucky) and event.seat == seat:
        return ManualStep()
    return None
