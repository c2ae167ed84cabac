"""The panel of the coach's notes, which says in words what each opponent is likely to hold."""

from collections.abc import Sequence

from textual.geometry import Region

from cardtui.core.cards import Rank
from cardtui.games.gofish.bots.coach import RankNote
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import first_that_fits, fit_text, text_width
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.widgets.canvas_widget import ScenePanel

# The lowest chances at which an opponent "probably has" a rank, or "may have" it.
PROBABLE_CHANCE = 0.5
POSSIBLE_CHANCE = 0.2
# The headings under which the ranks are listed, from the surest hit to the surest miss.
HEADINGS = ("has", "probably has", "may have", "unlikely", "has no")
# The headings that are kept when an opponent has only one row.
BRIEF_HEADINGS = ("has", "probably has", "has no")
HEADING_WIDTH = max(map(len, HEADINGS))
MAX_NAME_WIDTH = 10

# Each heading that applies to any rank, with those ranks.
Groups = list[tuple[str, list[Rank]]]


class NotesPanel(ScenePanel[GoFishScene]):
    """A list of the ranks that each opponent has, probably has, and so on.

    The ranks that the viewer holds, and so can ask for, are underlined and come first.
    """

    BACKGROUND = "bar"

    def paint(self, canvas: Canvas) -> None:
        """Draw a title, and then a row for each heading or, if space is short, each opponent."""
        view = self.scene.view
        self._draw_title(canvas)

        # The opponents are listed in turn order, starting after the viewer.
        targets = {note.target for note in self.scene.notes or []}
        seats = sorted(targets, key=lambda seat: (seat - view.seat) % len(view.counts))
        names = [fit_text(self.scene.player_names.by_seat[seat], MAX_NAME_WIDTH) for seat in seats]
        left = 2 + max(map(text_width, names), default=0)
        groups_by_opponent = [self._groups(seat) for seat in seats]
        has_row_per_heading = sum(map(len, groups_by_opponent)) < canvas.height

        y = 1
        for name, groups in zip(names, groups_by_opponent, strict=True):
            canvas.text(1, y, name, "normal bold")
            if has_row_per_heading:
                for heading, ranks in groups:
                    row = Region(left, y, canvas.width - left, 1)
                    self._draw_group(canvas, row, heading.ljust(HEADING_WIDTH), ranks)
                    y += 1
            else:
                self._draw_brief_row(canvas, Region(left, y, canvas.width - left, 1), groups)
                y += 1

    def _draw_title(self, canvas: Canvas) -> None:
        """Draw the title, with the count of the pond that the panel may be covering."""
        pond_left = canvas.right_aligned_text(
            canvas.width - 1, 0, f"Pond: {self.scene.view.pond}", "dim"
        )
        end = canvas.text(1, 0, "Notes", "gold bold")
        wordings = ("Your own ranks are underlined.", "Yours: underlined", "")
        canvas.text(end + 2, 0, first_that_fits(pond_left - end - 3, *wordings), "dim")

    @property
    def _held_ranks(self) -> set[Rank]:
        return {card.rank for card in self.scene.view.hand}

    def _groups(self, seat: int) -> Groups:
        """Return the ranks under each heading for one opponent, with the viewer's ranks first."""
        notes = [note for note in self.scene.notes or [] if note.target == seat]
        notes.sort(key=lambda note: (note.rank not in self._held_ranks, note.rank))
        groups = []
        for heading in HEADINGS:
            ranks = [note.rank for note in notes if _heading_for(note) == heading]
            if ranks:
                groups.append((heading, ranks))
        return groups

    def _draw_brief_row(self, canvas: Canvas, row: Region, groups: Groups) -> None:
        """Draw the most useful of an opponent's groups of ranks, side by side in one row."""
        brief_groups = [(heading, ranks) for heading, ranks in groups if heading in BRIEF_HEADINGS]
        if not brief_groups:
            canvas.text(row.x, row.y, "no clues yet", "dim")
        for heading, ranks in brief_groups:
            end = self._draw_group(canvas, row, heading, ranks)
            row = row.shrink((0, 0, 0, end + 1 - row.x))

    def _draw_group(self, canvas: Canvas, row: Region, heading: str, ranks: Sequence[Rank]) -> int:
        """Draw a heading and as many of its ranks as fit a row. Return the next free column."""
        widest_rank = len(" 10 …")
        if len(heading) + widest_rank > row.width:
            return row.right

        x = canvas.text(row.x, row.y, heading)
        for rank in ranks:
            if x + widest_rank > row.right:
                return canvas.text(x + 1, row.y, "…", "dim")
            fg = "gold bold underline" if rank in self._held_ranks else "dim"
            x = canvas.text(x + 1, row.y, rank.label, fg)
        return x + 1


def _heading_for(note: RankNote) -> str:
    """Return the heading that says how likely an opponent is to hold a rank."""
    if note.known == "has":
        return "has"
    if note.known == "none":
        return "has no"
    if note.chance >= PROBABLE_CHANCE:
        return "probably has"
    if note.chance >= POSSIBLE_CHANCE:
        return "may have"
    return "unlikely"
