"""Hands-on play in Go Fish, where a person answers asks and draws from the pond by hand.

The engine has already played the answer or the draw. The manual step only delays showing it.
"""

from cardtui.core.cards import Rank
from cardtui.core.sentences import ORDINARY_RANK_NAMES, RankNames
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.gofish.model import Drew, DrewLucky, Event, Gave, Missed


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
