"""The result, the tally of the sitting, and "Play again?"."""

from dataclasses import replace

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.core.engine import Result
from cardtui.core.sentences import Cast
from cardtui.core.text import as_sentence, counted
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.session.interface import Again, Chair
from cardtui.session.lobby.game_config import next_level
from cardtui.session.steps import Over
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import wrap
from cardtui.tui.screens.dialog import PICKS, ChoiceDialog, RoomFor, choices_from
from cardtui.tui.widgets.celebration import draw_confetti

ANSWERS: dict[Again, Binding] = {
    "yes": Binding("y", "dismiss('yes')", "yes", tooltip="a new deal"),
    "no": Binding("n,m,escape", "dismiss('no')", "no", tooltip="back to the menu"),
    "same": Binding("s", "dismiss('same')", "same deal", tooltip="the same cards again"),
    "review": Binding("r", "dismiss('review')", "review", tooltip="go over your asks"),
    "harder": Binding("h", "dismiss('harder')", "harder", tooltip="play the next level up"),
    "lobby": Binding("l", "dismiss('lobby')", "lobby", tooltip="another game, or other players"),
}
COPY = Binding("c", "copy", "copy", tooltip="copy the line to share")
PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def cheer_for(result: Result, cast: Cast, people: list[int]) -> str:
    """The words to celebrate with, if a person has won."""
    if len(result.winners) == len(cast.names) or not set(result.winners) & set(people):
        return ""
    if cast.you is None:
        return "WINNER!"
    return "YOU WIN!" if cast.you in result.winners else ""


def ranking(scores: tuple[int, ...], cast: Cast) -> str:
    """Everyone from first to last. Equal scores share a place."""
    order = sorted(range(len(scores)), key=lambda seat: -scores[seat])
    places = [PLACES[sum(other > scores[seat] for other in scores)] for seat in order]
    each = (f"{place} {cast.name(s)} {scores[s]}" for place, s in zip(places, order, strict=True))
    return " · ".join(entry.replace(" ", "\xa0") for entry in each)


class PlayAgainDialog(ChoiceDialog[Again]):
    """No choice starts out picked, so that a held Enter cannot sweep the result away."""

    BINDINGS = [*ANSWERS.values(), COPY, *PICKS, Binding("enter,space", "take_pick")]
    SHARES = ("scroll_log",)

    heading = "Play again?"
    picked = None

    def __init__(self, room: RoomFor, chair: Chair, over: Over, cheer: str) -> None:
        super().__init__(room)
        game, result, club = chair.seating.game, over.result, self.app.club
        cast = chair.seating.in_character().cast(chair.cast.you)
        self._to_share = club.keep_share_line(over)
        self._won = bool(cheer)
        self._banner = cheer or ("DRAW" if len(result.winners) == len(cast.names) else "GOOD GAME")
        score = game.family.score(result.scores, chair.seating.rules, cast)
        length = counted(result.length, game.family.length_unit)
        self._story = [
            (cast.verdict(result), "gold bold"),
            (game.family.ending(result), "ink"),
            (f"{score} {length}." if len(cast.names) == 2 else ranking(result.scores, cast), "ink"),
            (self._to_share, "theirs bold")
            if self._to_share
            else (f"Wins this sitting: {chair.tally.in_words(cast)}", "dim"),
        ]
        self._table, self._over = chair.table, over
        self._answers: list[Again] = []
        self._follow_table()

    def redraw(self) -> None:
        self._follow_table()
        super().redraw()

    def _follow_table(self) -> None:
        """What can be answered changes as guests come and go."""
        if (answers := self._table.answers(self._over)) != self._answers:
            level = LEVELS.get(next_level(self._over.record) or "")
            harder = replace(ANSWERS["harder"], description=f"try {level and level.name}")
            keys = ANSWERS | {"harder": harder}
            self._answers, self.picked = answers, None
            self.choices = choices_from([keys[answer] for answer in answers])

    def _about_the_others(self) -> str:
        table = self._table
        if table.has_dealt_again:
            return "The next game has begun: y joins it."
        return f"{as_sentence(table.ending)}." if table.ending else table.trouble or table.next_game

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "dismiss":
            return parameters[0] in self._answers
        needs = {"take_pick": self.picked is not None, "copy": bool(self._to_share)}
        return needs.get(action, True)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._to_share)
        self.app.remark = "Sent to the clipboard. It is printed when you quit, too."

    def spare_key(self, event: events.Key) -> None:
        self.app.remark = "Press y to play again, or n."

    def _rows(self, width: int) -> list[tuple[str, str]]:
        return [
            (row.replace("\xa0", " "), ink)
            for text, ink in [*self._story, (self._about_the_others(), "theirs bold")]
            for row in wrap(text, width)
        ]

    def wanted_size(self, room: Size) -> Size:
        return Size(room.width, max(room.height, self._text_height(room.width - 4) + 2))

    def _text_height(self, width: int) -> int:
        return len(self._rows(width)) + 1 + len(self.choice_rows(width))

    def paint(self, canvas: Canvas, inside: Region) -> None:
        spare = inside.height - self._text_height(inside.width)
        banner = next((rows for rows in (7, 4, 3) if rows <= spare), 0)
        top = inside.y + max(spare - banner, 0) // 2
        if self._won and top > inside.y:
            above, rest = inside.split_horizontal(top - inside.y)
            for room in (above, rest.split_horizontal(rest.height - above.height)[1]):
                draw_confetti(canvas, room, 0)
        if banner:
            sprites.draw_banner(canvas, Region(inside.x, top, inside.width, banner), self._banner)
        rows, buttons = self._rows(inside.width), len(self.choice_rows(inside.width))
        for y, (row, ink) in enumerate(rows[: inside.height - buttons], start=top + banner):
            canvas.centre(y, row, ink)
        below = min(top + banner + len(rows) + 1, inside.bottom - buttons)
        self.paint_choices(canvas, inside, below)
