"""The prompt of hands-on play, in which a person answers an ask or draws a card by hand."""

from msgspec import Struct, field

from cardtui.core.cards import Rank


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
