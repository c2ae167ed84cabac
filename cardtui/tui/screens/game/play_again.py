"""The "Play again?" dialog, which shows a game's result and each player's wins in the session."""

from dataclasses import replace

from textual import events
from textual.binding import Binding
from textual.containers import Container
from textual.geometry import Region, Size
from textual.widget import Widget

from cardtui.core.sentences import PlayerNames
from cardtui.core.text import capitalise_first, pluralise
from cardtui.games.base.levels import CHARACTERS
from cardtui.session.interface import GameClient, PlayAgainAnswer
from cardtui.session.lobby.game_config import next_level
from cardtui.session.steps import GameOver
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import fit_picture
from cardtui.tui.drawing.text import wrap_text
from cardtui.tui.screens.choice_dialog import SELECTION_KEYS, ChoiceDialog, choices_from_bindings
from cardtui.tui.screens.dialog import BOX_FRAME_SIZE, AreaFunction
from cardtui.tui.terminal import event_clock
from cardtui.tui.widgets.button_row import ButtonRow
from cardtui.tui.widgets.canvas_widget import CanvasWidget
from cardtui.tui.widgets.celebration import draw_confetti
from cardtui.tui.widgets.text_lines import TextLines

# The seconds for which the result is shown before Enter works, and before the other answers do.
# Any key that comes sooner was meant for the game. Enter waits longer, as games are played with it.
ENTER_DELAY_SECONDS = 1.5
ANSWER_DELAY_SECONDS = 0.5
WAIT_MESSAGE = "Wait a second, then press once."

KEY_BY_ANSWER: dict[PlayAgainAnswer, Binding] = {
    "yes": Binding("y", "answer('yes')", "yes", tooltip="play again with a new deal"),
    "no": Binding("n,m,escape", "answer('no')", "no", tooltip="back to the menu"),
    "same": Binding("s", "answer('same')", "same deal", tooltip="play the same cards again"),
    "review": Binding("r", "answer('review')", "review", tooltip="see how well you asked"),
    "harder": Binding("h", "answer('harder')", "harder", tooltip="play a harder opponent"),
    "lobby": Binding("l", "answer('lobby')", "lobby", tooltip="change the game or players"),
}
COPY_KEY = Binding("c", "copy", "copy", tooltip="copy your result to share")

NO_BREAK_SPACE = "\xa0"
MAX_BANNER_ROWS = 7
MAX_BANNER_WIDTH = 100
MIN_BANNER_WIDTH = 36  # The columns that "GOOD GAME" needs in the smallest of the large letters.


class ResultBanner(CanvasWidget):
    """A few words in large letters, such as "YOU WIN!", with confetti round them after a win.

    The winners' faces go beside the words, if there is room.
    """

    BACKGROUND = "panel"

    def __init__(self, text: str, has_confetti: bool, faces: list[str]) -> None:
        super().__init__()
        self._faces = faces
        self._text = text
        self._has_confetti = has_confetti

    def paint(self, canvas: Canvas) -> None:
        margin = max(canvas.height - MAX_BANNER_ROWS, 0) // 2
        if self._has_confetti and margin:
            draw_confetti(canvas, Region(0, 0, canvas.width, margin), 0)
            draw_confetti(canvas, Region(0, canvas.height - margin, canvas.width, margin), 0)

        side_margin = max(canvas.width - MAX_BANNER_WIDTH, 0) // 2
        area = canvas.region.shrink((margin, side_margin, margin, side_margin))
        for name in self._faces:
            face = fit_picture(name, area.size, canvas.palette, is_smiling=True)
            beside_face = area.shrink((0, 0, 0, face.width + 1))
            if face.height <= area.height and beside_face.width >= MIN_BANNER_WIDTH:
                canvas.paste(area.x, area.y + (area.height - face.height) // 2, face)
                area = beside_face
        sprites.draw_banner(canvas, area, self._text)


class PlayAgainScreen(ChoiceDialog[PlayAgainAnswer]):
    """The dialog at the end of a game, which shows the result and asks what to do next.

    A key that was typed ahead or is held down does not answer, so that the player always sees the
    result. The first button is selected as soon as Enter will work.
    """

    DEFAULT_CSS = """
    PlayAgainScreen {
        ResultBanner { height: 1fr; }
        #winner { color: $gold; text-style: bold; }
        #news { color: $theirs; text-style: bold; }
    }
    """

    BINDINGS = [
        Binding("enter,space", "choose_selected", "select", tooltip="take the highlighted choice"),
        *KEY_BY_ANSWER.values(),
        COPY_KEY,
        *SELECTION_KEYS,
    ]
    SHARED_ACTIONS = ("scroll_log",)

    def __init__(
        self, area_for: AreaFunction, client: GameClient, game_over: GameOver, win_banner: str
    ) -> None:
        """Build the dialog. `win_banner` is the banner text for a win, or "" for any other end."""
        winners = game_over.result.winners
        is_draw = game_over.result.is_draw
        self._has_won = bool(win_banner)
        if win_banner:
            self._banner_text = win_banner
        elif is_draw:
            self._banner_text = "DRAW"
        else:
            self._banner_text = "GOOD GAME"

        self._winners_faces = [] if is_draw else [client.game_info.faces[seat] for seat in winners]
        self._winner_lines = TextLines(id="winner")
        self._score_lines = TextLines(id="score")
        self._news_lines = TextLines(id="news")
        buttons = ButtonRow()
        super().__init__(self.build_box(buttons), buttons, area_for)

        self._session = client.session
        self._game_over = game_over
        # A daily deal's result as one line that the player can copy, or "" if there is none.
        self._share_line = self.app.app_state.record_share_line(game_over)
        viewer_seat = client.player_names.viewer_seat
        player_names = client.game_info.player_names(viewer_seat)
        # The banner is enough to tell the viewer that they alone have won.
        is_sole_winner = game_over.result.winners == (viewer_seat,)
        self._winner_text = "" if is_sole_winner else player_names.describe_winner(game_over.result)
        self._score_paragraphs = self._describe_score(client, player_names)

        self._shown_at = event_clock()
        self._allowed_answers: list[PlayAgainAnswer] = []
        self._update_choices()

    def build_box(self, buttons: ButtonRow) -> Widget:
        """Return the widget that holds everything that the dialog shows."""
        return Container(
            ResultBanner(self._banner_text, self._has_won, self._winners_faces),
            self._winner_lines,
            self._score_lines,
            self._news_lines,
            buttons,
            classes="box",
        )

    def on_mount(self) -> None:
        """Start timing how long the result has been shown, and redraw once Enter will work."""
        self._shown_at = event_clock()
        if not self.accepts_enter:
            self.set_timer(self.enter_delay_seconds, self.redraw)

    @property
    def enter_delay_seconds(self) -> float:
        """The seconds for which the result is shown before Enter works."""
        return ENTER_DELAY_SECONDS

    @property
    def accepts_enter(self) -> bool:
        """Whether the result has been shown for long enough that Enter may close it."""
        return self._seconds_shown >= self.enter_delay_seconds

    @property
    def is_enter_too_early(self) -> bool:
        """Whether the latest key or click arrived before Enter began to work."""
        return self._seconds_shown_before_input < self.enter_delay_seconds

    @property
    def _seconds_shown_before_input(self) -> float:
        """How long the result had been shown when the latest key or click arrived, or 0."""
        return max(self.app.input_times[1] - self._shown_at, 0)

    @property
    def _seconds_shown(self) -> float:
        return event_clock() - self._shown_at

    def _describe_score(self, client: GameClient, player_names: PlayerNames) -> list[str]:
        """Return the paragraphs that say how the game ended, the score, and who has won so far."""
        result = self._game_over.result
        game_type = client.game_info.variant.game_type

        if len(player_names.by_seat) == 2:
            score = game_type.describe_score(result.scores, client.game_info.rules, player_names)
            score_text = f"{score} The game took {pluralise(result.length, game_type.length_unit)}."
        else:
            # No-break spaces keep a player's place, name and score on one line.
            ranking = game_type.describe_ranking(result.scores, player_names)
            score_text = " · ".join(entry.replace(" ", NO_BREAK_SPACE) for entry in ranking)

        paragraphs = [game_type.describe_ending(result, player_names), score_text]
        if not self._share_line:
            paragraphs.append(f"Games won so far: {client.tally.describe(player_names)}")
        return paragraphs

    def update_widgets(self) -> None:
        """Bring the text and the buttons up to date, as when guests come or go."""
        self._update_choices()
        if self.accepts_enter and self.buttons.selected_index is None:
            self.buttons.selected_index = 0

        width = self.area_for(self.app.size).width - BOX_FRAME_SIZE.width
        self._winner_lines.text = _wrap([self._winner_text], width)
        self._score_lines.text = _wrap(self._score_paragraphs, width)
        self._news_lines.text = _wrap([self._share_line, self._next_game_status()], width)
        self.label_border("Play again?")

    def _update_choices(self) -> None:
        """Rebuild the buttons if the choices on offer have changed."""
        answers = self._session.play_again_answers(self._game_over)
        if answers == self._allowed_answers:
            return

        key_by_answer = dict(KEY_BY_ANSWER)
        if harder_character := CHARACTERS.get(next_level(self._game_over.record) or ""):
            description = f"try {harder_character.name}"
            key_by_answer["harder"] = replace(KEY_BY_ANSWER["harder"], description=description)

        self._allowed_answers = answers
        self.buttons.selected_index = None
        self.buttons.choices = choices_from_bindings([key_by_answer[answer] for answer in answers])

    def _next_game_status(self) -> str:
        """Return news of a network session's next game, such as who wants to play, or else ""."""
        session = self._session
        if session.has_next_game:
            return "The next game has begun. Press y to join it."
        if session.end_reason:
            return f"{capitalise_first(session.end_reason)}."
        return session.connection_problem or session.next_game_summary

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enable only the "Play again?" dialog's keys that have a use now.

        Each button on offer has a key. The copy key needs a result to share, which only a daily
        deal has.
        """
        if action == "answer":
            return parameters[0] in self._allowed_answers
        if action == "copy":
            return bool(self._share_line)
        return True

    async def action_choose_selected(self) -> None:
        """Give the selected answer, unless Enter was typed ahead or is being held down."""
        if self.is_enter_too_early:
            self.app.status_message = WAIT_MESSAGE
        else:
            self.update_widgets()
            await super().action_choose_selected()

    def action_answer(self, answer: PlayAgainAnswer) -> None:
        """Close the dialog with an answer, unless its key was typed ahead or is being held down."""
        if self._seconds_shown_before_input < ANSWER_DELAY_SECONDS or self.app.is_key_repeating:
            self.app.status_message = WAIT_MESSAGE
        else:
            self.dismiss(answer)

    def action_copy(self) -> None:
        """Copy the one-line result of a daily deal to the clipboard."""
        self.app.copy_to_clipboard(self._share_line)
        self.app.status_message = "Copied. It will also be printed when you quit."

    def handle_unbound_key(self, event: events.Key) -> None:
        """Tell the player which keys answer "Play again?"."""
        self.app.status_message = "Press y to play again, or n for the menu."

    def preferred_size(self, area: Size) -> Size:
        """Return the size of the dialog's area, made taller if the text and buttons need it."""
        text_widgets = (self._winner_lines, self._score_lines, self._news_lines)
        text_rows = sum(len(widget.text.splitlines()) for widget in text_widgets)
        button_rows = self.buttons.row_count(area.width - BOX_FRAME_SIZE.width)
        min_banner_rows = 1
        min_height = min_banner_rows + text_rows + button_rows + BOX_FRAME_SIZE.height
        return Size(area.width, max(area.height, min_height))


def _wrap(paragraphs: list[str], width: int) -> str:
    """Return paragraphs as lines of at most `width` columns. An empty paragraph takes no line."""
    rows = [row for paragraph in paragraphs for row in wrap_text(paragraph, width)]
    return "\n".join(rows).replace(NO_BREAK_SPACE, " ")
