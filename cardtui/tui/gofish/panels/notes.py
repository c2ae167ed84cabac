"""The coach's notes: for each rank, what is known of every other hand."""

from cardtui.core.text import split_graphemes
from cardtui.games.gofish.bots.coach import RankNote
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import first_that_fits, fit_text
from cardtui.tui.gofish.panels.card_labels import key_for_rank
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.widgets.canvas_widget import ScenePanel

LEGEND = "✓ has it  × has none  35: about 35%"


class NotesPanel(ScenePanel[GoFishScene]):
    BACKGROUND = "bar"

    def paint(self, canvas: Canvas) -> None:
        view, notes = self.scene.view, self.scene.notes or []
        seats = sorted({note.target for note in notes}, key=lambda s: (s - view.seat) % 6)
        ranks = view.rules.ranks_in_deck
        pitch = max(min((canvas.width - 12) // len(ranks), 5), 3)
        left = min(max(canvas.width - pitch * len(ranks) - 2, 1), 14)
        top = max((canvas.height - len(seats) - 2) // 2, 0)
        held = {card.rank for card in view.hand}
        canvas.text(1, top, "Notes" if left > 6 else "", "gold bold")
        for column, rank in enumerate(ranks, start=1):
            fg = "gold bold underline" if rank in held else "dim"
            canvas.right_aligned_text(left + column * pitch, top, key_for_rank(rank), fg)
        for y, seat in enumerate(seats, start=top + 1):
            name = self.scene.player_names.by_seat[seat]
            canvas.text(
                int(left > 3),
                y,
                fit_text(name, left - 1) if left > 3 else split_graphemes(name)[0],
                "normal bold",
            )
        for note in notes:
            end, y = left + (note.rank - 1) * pitch, top + 1 + seats.index(note.target)
            canvas.right_aligned_text(
                end, y, _mark(note), "normal bold" if note.rank in held else "dim"
            )
        legend = first_that_fits(canvas.width - 2, f"{LEGEND}  Pond: {view.pond}", LEGEND)
        canvas.text(1, top + len(seats) + 1, legend, "dim")


def _mark(note: RankNote) -> str:
    """An estimate never reads as 0 or 100: those are kept for what is certain."""
    if note.known == "unknown":
        return str(min(max(round(note.chance * 100), 1), 99))
    return "✓" if note.known == "has" else "×"
