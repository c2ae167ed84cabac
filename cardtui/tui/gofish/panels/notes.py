"""The panel of the coach's notes, which shows what is known about each opponent's hand."""

from cardtui.core.cards import Rank
from cardtui.core.text import split_graphemes
from cardtui.games.gofish.bots.coach import RankNote
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import first_that_fits, fit_text
from cardtui.tui.gofish.panels.card_labels import key_for_rank
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.widgets.canvas_widget import ScenePanel

LEGEND = "✓ has it  × has none  35: about 35%"
MIN_COLUMN_WIDTH = 3
MAX_COLUMN_WIDTH = 5
MAX_NAMES_WIDTH = 14


class NotesPanel(ScenePanel[GoFishScene]):
    """A grid with a row for each opponent and a column for each rank.

    Each cell says whether the opponent holds the rank, or how likely that is.
    """

    BACKGROUND = "bar"

    def paint(self, canvas: Canvas) -> None:
        """Draw the grid of which ranks each opponent may hold, emphasising the player's ranks."""
        view = self.scene.view
        notes = self.scene.notes or []
        ranks = view.rules.ranks_in_deck
        held_ranks = {card.rank for card in view.hand}
        # The opponents are listed in turn order, starting after the viewer.
        targets = {note.target for note in notes}
        seats = sorted(targets, key=lambda seat: (seat - view.seat) % len(view.counts))

        even_share = (canvas.width - 12) // len(ranks)
        column_width = max(min(even_share, MAX_COLUMN_WIDTH), MIN_COLUMN_WIDTH)
        spare_width = canvas.width - column_width * len(ranks) - 2
        names_width = min(max(spare_width, 1), MAX_NAMES_WIDTH)
        top = max((canvas.height - len(seats) - 2) // 2, 0)

        def column_end(rank: Rank) -> int:
            return names_width + (rank - Rank.TWO + 1) * column_width

        if names_width > 6:
            canvas.text(1, top, "Notes", "gold bold")
        for rank in ranks:
            fg = "gold bold underline" if rank in held_ranks else "dim"
            canvas.right_aligned_text(column_end(rank), top, key_for_rank(rank), fg)

        for y, seat in enumerate(seats, start=top + 1):
            _draw_name(canvas, y, self.scene.player_names.by_seat[seat], names_width)
        for note in notes:
            y = top + 1 + seats.index(note.target)
            fg = "normal bold" if note.rank in held_ranks else "dim"
            canvas.right_aligned_text(column_end(note.rank), y, _cell_text(note), fg)

        legend = first_that_fits(canvas.width - 2, f"{LEGEND}  Pond: {view.pond}", LEGEND)
        canvas.text(1, top + len(seats) + 1, legend, "dim")


def _draw_name(canvas: Canvas, y: int, name: str, width: int) -> None:
    """Draw an opponent's name at the start of their row of notes, or their initial if cramped."""
    if width > 3:
        canvas.text(1, y, fit_text(name, width - 1), "normal bold")
    else:
        canvas.text(0, y, split_graphemes(name)[0], "normal bold")


def _cell_text(note: RankNote) -> str:
    """Return the text that says whether an opponent holds a rank, for the grid of notes.

    The text is a tick or a cross if the coach is certain, and otherwise a percentage chance. The
    percentage is kept from 1 to 99, so that an estimate never looks like a certainty.
    """
    if note.known == "unknown":
        percentage = round(note.chance * 100)
        return str(min(max(percentage, 1), 99))
    return "✓" if note.known == "has" else "×"
