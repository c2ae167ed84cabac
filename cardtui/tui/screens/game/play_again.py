"""The "Play again?" dialog, which shows a game's result and each player's wins in the session."""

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

KEY_BY_ANSWER: dict[PlayAgainAnswer, Binding] = {
    "yes": Binding("y", "dismiss('yes')", "yes", tooltip="a new deal"),
    "no": Binding("n,m,escape", "dismiss('no')", "no", tooltip="back to the menu"),
    "same": Binding("s", "dismiss('same')", "same deal", tooltip="the same cards again"),
    "review": Binding("r", "dismiss('review')", "review", tooltip="go over your asks"),
    "harder": Binding("h", "dismiss('harder')", "harder", tooltip="play the next level up"),
    "lobby": Binding("l", "dismiss('lobby')", "lobby", tooltip="another game, or other players"),
}
COPY_KEY = Binding("c", "copy", "copy", tooltip="copy the line to share")
PLACE_LABELS = ("1st", "2nd", "3rd", "4th", "5th", "6th")
NO_BREAK_SPACE = "\xa0"
# The heights in rows at which the result's banner can be drawn, tallest first.
BANNER_HEIGHTS = (7, 4, 3)


def celebration_text(result: Result, player_names: PlayerNames, human_seats: list[int]) -> str:
    """Return the banner text for a win, or "" if there is no win to celebrate on this screen.

    A player's screen celebrates only that player's win. A spectator's screen celebrates any human's
    win. A draw between all the players is not celebrated.
    """
    is_draw = len(result.winners) == len(player_names.by_seat)
    has_human_winner = any(seat in human_seats for seat in result.winners)
    if is_draw or not has_human_winner:
        return ""
    if player_names.viewer_seat is None:
        return "WINNER!"
    return "YOU WIN!" if player_names.viewer_seat in result.winners else ""


def describe_ranking(scores: tuple[int, ...], player_names: PlayerNames) -> str:
    """Return each player's place, name and score, best first. Equal scores share a place."""
    entries = []
    for seat in sorted(range(len(scores)), key=lambda seat: -scores[seat]):
        players_ahead = sum(score > scores[seat] for score in scores)
        entry = f"{PLACE_LABELS[players_ahead]} {player_names.name(seat)} {scores[seat]}"
        # No-break spaces keep a player's place, name and score on one line when text is wrapped.
        entries.append(entry.replace(" ", NO_BREAK_SPACE))
    return " · ".join(entries)


class PlayAgainDialog(ChoiceDialog[PlayAgainAnswer]):
    """The dialog at the end of a game, which shows the result and asks what to do next.

    No button is selected at first, so that a held-down Enter key cannot close the dialog before the
    player has read the result.
    """

    BINDINGS = [
        *KEY_BY_ANSWER.values(),
        COPY_KEY,
        *PICK_KEYS,
        Binding("enter,space", "choose_selected"),
    ]
    SHARED_ACTIONS = ("scroll_log",)

    heading = "Play again?"
    selected_index = None

    def __init__(
        self, area_for: AreaFunction, client: GameClient, game_over: GameOver, win_banner: str
    ) -> None:
        """Build the dialog. `win_banner` is the banner text for a win, or "" for any other end."""
        super().__init__(area_for)
        self._session = client.session
        self._game_over = game_over
        # A daily deal's result as one line that the player can copy, or "" if there is none.
        self._share_line = self.app.app_state.record_share_line(game_over)

        viewer_seat = client.player_names.viewer_seat
        player_names = client.game_info.with_character_names().player_names(viewer_seat)
        self._result_paragraphs = self._describe_result(client, player_names)

        self._has_won = bool(win_banner)
        if win_banner:
            self._banner_text = win_banner
        elif len(game_over.result.winners) == len(player_names.by_seat):
            self._banner_text = "DRAW"
        else:
            self._banner_text = "GOOD GAME"

        self._allowed_answers: list[PlayAgainAnswer] = []
        self._update_choices()

    def _describe_result(
        self, client: GameClient, player_names: PlayerNames
    ) -> list[tuple[str, str]]:
        """Return the paragraphs that describe the game's result, each as (text, fg colour)."""
        result = self._game_over.result
        game_type = client.game_info.variant.game_type

        if len(player_names.by_seat) == 2:
            score = game_type.describe_score(result.scores, client.game_info.rules, player_names)
            score_text = f"{score} {pluralise(result.length, game_type.length_unit)}."
        else:
            score_text = describe_ranking(result.scores, player_names)

        paragraphs = [
            (player_names.describe_winner(result), "gold bold"),
            (game_type.describe_ending(result), "normal"),
            (score_text, "normal"),
        ]
        if self._share_line:
            paragraphs.append((self._share_line, "theirs bold"))
        else:
            paragraphs.append((f"Wins this sitting: {client.tally.describe(player_names)}", "dim"))
        return paragraphs

    def redraw(self) -> None:
        """Bring the buttons up to date, and repaint the dialog."""
        self._update_choices()
        super().redraw()

    def _update_choices(self) -> None:
        """Rebuild the buttons if the choices on offer have changed, as when guests come or go."""
        answers = self._session.play_again_answers(self._game_over)
        if answers == self._allowed_answers:
            return

        key_by_answer = dict(KEY_BY_ANSWER)
        if harder_level := LEVELS.get(next_level(self._game_over.record) or ""):
            description = f"try {harder_level.name}"
            key_by_answer["harder"] = replace(KEY_BY_ANSWER["harder"], description=description)

        self._allowed_answers = answers
        self.selected_index = None
        self.choices = choices_from_bindings([key_by_answer[answer] for answer in answers])

    def _next_game_status(self) -> str:
        """Return news of a network session's next game, such as who wants to play, or else ""."""
        session = self._session
        if session.has_next_game:
            return "The next game has begun: y joins it."
        if session.end_reason:
            return f"{capitalise_first(session.end_reason)}."
        return session.connection_problem or session.next_game_summary

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enable only the "Play again?" dialog's keys that have a use now.

        Each button on offer has a key. Enter needs a selected button. The copy key needs a result
        to share, which only a daily deal has.
        """
        if action == "dismiss":
            return parameters[0] in self._allowed_answers
        if action == "choose_selected":
            return self.selected_index is not None
        if action == "copy":
            return bool(self._share_line)
        return True

    def action_copy(self) -> None:
        """Copy the one-line result of a daily deal to the clipboard."""
        self.app.copy_to_clipboard(self._share_line)
        self.app.status_message = "Sent to the clipboard. It is printed when you quit, too."

    def handle_unbound_key(self, event: events.Key) -> None:
        """Tell the player which keys answer "Play again?"."""
        self.app.status_message = "Press y to play again, or n."

    def _text_rows(self, width: int) -> list[tuple[str, str]]:
        """Return the dialog's paragraphs wrapped to `width`, each row as (text, fg colour)."""
        paragraphs = [*self._result_paragraphs, (self._next_game_status(), "theirs bold")]
        rows = []
        for text, fg in paragraphs:
            for row in wrap_text(text, width):
                rows.append((row.replace(NO_BREAK_SPACE, " "), fg))
        return rows

    def preferred_size(self, area: Size) -> Size:
        """Return the size of the dialog's area, made taller if the text and buttons need it."""
        inside_width = area.width - 4
        min_height = self._content_height(inside_width) + 2
        return Size(area.width, max(area.height, min_height))

    def _content_height(self, width: int) -> int:
        """Return the rows needed for the dialog's text, a blank row and the buttons."""
        return len(self._text_rows(width)) + 1 + len(self.choice_rows(width))

    def paint(self, canvas: Canvas, inside: Region) -> None:
        """Draw the result and the buttons, with a banner and a winner's confetti if they fit."""
        spare_height = inside.height - self._content_height(inside.width)
        banner_height = next((height for height in BANNER_HEIGHTS if height <= spare_height), 0)
        margin = max(spare_height - banner_height, 0) // 2
        banner_top = inside.y + margin

        if self._has_won and margin > 0:
            top_margin = Region(inside.x, inside.y, inside.width, margin)
            bottom_margin = Region(inside.x, inside.bottom - margin, inside.width, margin)
            draw_confetti(canvas, top_margin, 0)
            draw_confetti(canvas, bottom_margin, 0)
        if banner_height:
            banner_area = Region(inside.x, banner_top, inside.width, banner_height)
            sprites.draw_banner(canvas, banner_area, self._banner_text)

        # If the dialog is too short for both its text and its buttons, the text is cut short.
        rows = self._text_rows(inside.width)
        buttons_height = len(self.choice_rows(inside.width))
        text_top = banner_top + banner_height
        for y, (row, fg) in enumerate(rows[: inside.height - buttons_height], start=text_top):
            canvas.centred_text(y, row, fg)

        buttons_top = min(text_top + len(rows) + 1, inside.bottom - buttons_height)
        self.paint_choices(canvas, inside, buttons_top)
