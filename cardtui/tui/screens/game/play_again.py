"""The result, the tally of the sitting, and "Play again?"."""

from dataclasses import replace

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.core.engine import Result
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import capitalise_first, pluralise
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.session.interface import GameClient, PlayAgainAnswer
from cardtui.session.lobby.game_config import next_level
from cardtui.session.steps import GameOver
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import wrap_text
from cardtui.tui.screens.dialog import PICK_KEYS, AreaFunction, ChoiceDialog, choices_from_bindings
from cardtui.tui.widgets.celebration import draw_confetti

ANSWERS: dict[PlayAgainAnswer, Binding] = {
    "yes": Binding("y", "dismiss('yes')", "yes", tooltip="a new deal"),
    "no": Binding("n,m,escape", "dismiss('no')", "no", tooltip="back to the menu"),
    "same": Binding("s", "dismiss('same')", "same deal", tooltip="the same cards again"),
    "review": Binding("r", "dismiss('review')", "review", tooltip="go over your asks"),
    "harder": Binding("h", "dismiss('harder')", "harder", tooltip="play the next level up"),
    "lobby": Binding("l", "dismiss('lobby')", "lobby", tooltip="another game, or other players"),
}
COPY = Binding("c", "copy", "copy", tooltip="copy the line to share")
PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def celebration_text(result: Result, player_names: PlayerNames, people: list[int]) -> str:
    """The words to celebrate with, if a person has won."""
    if len(result.winners) == len(player_names.by_seat) or not set(result.winners) & set(people):
        return ""
    if player_names.viewer_seat is None:
        return "WINNER!"
    return "YOU WIN!" if player_names.viewer_seat in result.winners else ""


def ranking(scores: tuple[int, ...], player_names: PlayerNames) -> str:
    """Everyone from first to last. Equal scores share a place."""
    order = sorted(range(len(scores)), key=lambda seat: -scores[seat])
    places = [PLACES[sum(other > scores[seat] for other in scores)] for seat in order]
    each = (
        f"{place} {player_names.name(s)} {scores[s]}"
        for place, s in zip(places, order, strict=True)
    )
    return " · ".join(entry.replace(" ", "\xa0") for entry in each)


class PlayAgainDialog(ChoiceDialog[PlayAgainAnswer]):
    """No choice starts out picked, so that a held Enter cannot sweep the result away."""

    BINDINGS = [*ANSWERS.values(), COPY, *PICK_KEYS, Binding("enter,space", "take_pick")]
    SHARED_ACTIONS = ("scroll_log",)

    heading = "Play again?"
    picked = None

    def __init__(
        self, area_for: AreaFunction, client: GameClient, over: GameOver, cheer: str
    ) -> None:
        super().__init__(area_for)
        game, result, app_state = client.game_info.variant, over.result, self.app.app_state
        player_names = client.game_info.with_character_names().player_names(
            client.player_names.viewer_seat
        )
        self._to_share = app_state.keep_share_line(over)
        self._won = bool(cheer)
        self._banner = cheer or (
            "DRAW" if len(result.winners) == len(player_names.by_seat) else "GOOD GAME"
        )
        score = game.game_type.describe_score(result.scores, client.game_info.rules, player_names)
        length = pluralise(result.length, game.game_type.length_unit)
        self._story = [
            (player_names.describe_winner(result), "gold bold"),
            (game.game_type.describe_ending(result), "normal"),
            (
                f"{score} {length}."
                if len(player_names.by_seat) == 2
                else ranking(result.scores, player_names),
                "normal",
            ),
            (self._to_share, "theirs bold")
            if self._to_share
            else (f"Wins this sitting: {client.tally.describe(player_names)}", "dim"),
        ]
        self._table, self._over = client.session, over
        self._answers: list[PlayAgainAnswer] = []
        self._follow_table()

    def redraw(self) -> None:
        self._follow_table()
        super().redraw()

    def _follow_table(self) -> None:
        """What can be answered changes as guests come and go."""
        if (answers := self._table.play_again_answers(self._over)) != self._answers:
            level = LEVELS.get(next_level(self._over.record) or "")
            harder = replace(ANSWERS["harder"], description=f"try {level and level.name}")
            keys = ANSWERS | {"harder": harder}
            self._answers, self.picked = answers, None
            self.choices = choices_from_bindings([keys[answer] for answer in answers])

    def _about_the_others(self) -> str:
        table = self._table
        if table.has_next_game:
            return "The next game has begun: y joins it."
        return (
            f"{capitalise_first(table.end_reason)}."
            if table.end_reason
            else table.connection_problem or table.next_game_summary
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "dismiss":
            return parameters[0] in self._answers
        needs = {"take_pick": self.picked is not None, "copy": bool(self._to_share)}
        return needs.get(action, True)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._to_share)
        self.app.status_message = "Sent to the clipboard. It is printed when you quit, too."

    def handle_unbound_key(self, event: events.Key) -> None:
        self.app.status_message = "Press y to play again, or n."

    def _rows(self, width: int) -> list[tuple[str, str]]:
        return [
            (row.replace("\xa0", " "), fg)
            for text, fg in [*self._story, (self._about_the_others(), "theirs bold")]
            for row in wrap_text(text, width)
        ]

    def wanted_size(self, area: Size) -> Size:
        return Size(area.width, max(area.height, self._text_height(area.width - 4) + 2))

    def _text_height(self, width: int) -> int:
        return len(self._rows(width)) + 1 + len(self.choice_rows(width))

    def paint(self, canvas: Canvas, inside: Region) -> None:
        spare = inside.height - self._text_height(inside.width)
        banner = next((rows for rows in (7, 4, 3) if rows <= spare), 0)
        top = inside.y + max(spare - banner, 0) // 2
        if self._won and top > inside.y:
            above, rest = inside.split_horizontal(top - inside.y)
            for area in (above, rest.split_horizontal(rest.height - above.height)[1]):
                draw_confetti(canvas, area, 0)
        if banner:
            sprites.draw_banner(canvas, Region(inside.x, top, inside.width, banner), self._banner)
        rows, buttons = self._rows(inside.width), len(self.choice_rows(inside.width))
        for y, (row, fg) in enumerate(rows[: inside.height - buttons], start=top + banner):
            canvas.centred_text(y, row, fg)
        below = min(top + banner + len(rows) + 1, inside.bottom - buttons)
        self.paint_choices(canvas, inside, below)
