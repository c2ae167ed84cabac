"""Junior's picture dialogs: one passes the keyboard on in hot-seat play, one shows the result."""

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.widget import Widget

from cardtui.app.profile import Profile
from cardtui.session.interface import GameClient
from cardtui.session.steps import GameOver
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.aquarium import draw_aquarium
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_picture
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.junior.cards import (
    MIN_ROWS_FOR_LARGE_PICTURES,
    draw_arrow,
    draw_highlight,
    draw_numeral,
)
from cardtui.tui.junior.scene import JuniorScene
from cardtui.tui.keys import GLOBAL_ACTIONS, MENU_KEY
from cardtui.tui.screens.dialog import whole_window
from cardtui.tui.screens.game.hand_over import HandOverDialog
from cardtui.tui.screens.game.play_again import PlayAgainScreen
from cardtui.tui.widgets.button_row import ButtonRow
from cardtui.tui.widgets.canvas_widget import CallbackWidget
from cardtui.tui.widgets.celebration import draw_confetti

# Seconds for which the result is shown before Enter can start a new game.
RESULT_DELAY_SECONDS = 2.0
CONFETTI_SECONDS = 10
REDRAWS_PER_SECOND = 10


class JuniorHandOverDialog(HandOverDialog):
    """A full-window dialog that shows a keyboard beside the face of the next hot-seat player.

    The next player presses Enter, or clicks their own face, to see their cards.
    """

    def __init__(self, scene: JuniorScene, seat: int, is_same_player: bool) -> None:
        super().__init__(whole_window, scene.player_names.by_seat[seat], is_same_player)
        self._scene = scene
        self._seat = seat

    def is_in_key_bar(self, binding: Binding) -> bool:
        """Return whether the key bar lists a key. It lists only help, quit, suspend and menu."""
        return binding.action in (*GLOBAL_ACTIONS, MENU_KEY.action)

    def paint_box(self, canvas: Canvas) -> None:
        """Draw a picture of a keyboard and the next hot-seat player's face.

        An arrow points at the face once the dialog is ready to accept a key press or a click.
        """
        canvas.fill(canvas.region, "panel")
        canvas.centred_text(0, self.app.status_message or self.heading, "gold bold")
        pictures = canvas.region.shrink((canvas.height // 6, 0, canvas.height // 3, 0))
        keyboard, face, _ = _equal_columns(pictures, 3)
        draw_picture(canvas, keyboard, "keyboard")

        if self.accepts_input:
            draw_highlight(canvas, face)
            offset = self._scene.arrow_offset
            draw_arrow(canvas, face, is_above=False, offset=offset, action="show_hand")
        face_name = self._scene.faces[self._seat]
        draw_picture(canvas, face.shrink((1, 1, 1, 1)), face_name, is_smiling=True)
        canvas.add_click_region(face, "show_hand")


class JuniorPlayAgainScreen(PlayAgainScreen):
    """A full-window dialog that shows the result of a Junior game in pictures.

    The dialog shows who won, each child's aquarium with a new creature, and a button to play again.
    """

    BINDINGS = [
        Binding("enter,space", "new_game", tooltip="play again"),
        Binding(MENU_KEY.key, "answer('no')", MENU_KEY.description, tooltip=MENU_KEY.tooltip),
    ]

    def __init__(
        self, scene: JuniorScene, client: GameClient, game_over: GameOver, win_banner: str
    ) -> None:
        super().__init__(whole_window, client, game_over, win_banner)
        self._scene = scene

        app_state = self.app.app_state
        # For each player at this keyboard, the names of the sea creatures in their aquarium. A
        # player earns a creature for each finished game.
        self._aquariums: list[list[str]] = []
        for seat in client.own_seats:
            if client.session.is_host:
                person = app_state.people.owner_of(game_over.record, seat)
            else:
                person = app_state.current_person
            if person:
                self._aquariums.append(Profile(app_state, person).aquarium)

    def build_box(self, buttons: ButtonRow) -> Widget:
        """Return a canvas for the pictures, which replace the usual text and buttons."""
        return CallbackWidget(self._paint_pictures)

    def update_widgets(self) -> None:
        self._update_choices()

    def on_mount(self) -> None:
        """Start a timer that redraws the dialog for as long as the confetti falls."""
        redraw_count = REDRAWS_PER_SECOND * CONFETTI_SECONDS
        self.set_interval(1 / REDRAWS_PER_SECOND, self.redraw, repeat=redraw_count)

    def is_in_key_bar(self, binding: Binding) -> bool:
        """Return whether the key bar lists a key. It lists only help, quit, suspend and menu."""
        return binding.action in GLOBAL_ACTIONS or binding.description == MENU_KEY.description

    @property
    def enter_delay_seconds(self) -> float:
        """A delay that is long enough for a child who keeps pressing Enter to see the result."""
        return RESULT_DELAY_SECONDS

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Return whether an action can run.

        The choices meant for a parent (replay the same deal, review the game, and play a harder
        level) could confuse a child, so they are disabled until the help has been opened.
        """
        is_allowed = super().check_action(action, parameters)
        is_for_parent = action == "answer" and parameters[0] in ("same", "review", "harder")
        if is_allowed and is_for_parent and not self.has_shown_help:
            return None
        return is_allowed

    def action_new_game(self) -> None:
        """Start another game, unless the result has only just appeared or Enter is being tapped."""
        if not (self.is_enter_too_early or self.app.is_key_repeating):
            self.dismiss("yes")

    def handle_unbound_key(self, event: events.Key) -> None:
        """Ignore a key that has no action, because a young child could not read a message."""

    def preferred_size(self, area: Size) -> Size:
        return area

    def _paint_pictures(self, canvas: Canvas) -> None:
        """Draw the result in the top half, and the aquariums and the play button below."""
        canvas.fill(canvas.region, "felt")
        upper, lower = canvas.region.split_horizontal(canvas.height * 11 // 20)
        self._draw_result(canvas, upper)

        button_width = max(canvas.width // 4 + 3, 13)
        aquariums_area, button_area = lower.split_vertical(-button_width)
        columns = _equal_columns(aquariums_area, len(self._aquariums))
        for creatures, column in zip(self._aquariums, columns, strict=True):
            tank = column.shrink((0, 0, 0, 1))
            draw_aquarium(canvas, tank, creatures, is_new=True, seconds=self._seconds_animated())
        self._draw_play_button(canvas, button_area.shrink((0, 1, 0, 1)))

        if message := self.app.status_message or self._next_game_status():
            canvas.centred_text(upper.bottom - 1, f" {message} ", "on-select bold", "select")

    def _draw_result(self, canvas: Canvas, area: Region) -> None:
        """Draw the result's banner above the players, with confetti if a local player won."""
        if self._has_won:
            draw_confetti(canvas, area, self._seconds_animated() / 3)

        top_margin = 1 if area.height > 9 else 0
        content = area.shrink((top_margin, 0, 0, 0))
        banner_area, players_area = content.split_horizontal(area.height // 4)
        sprites.draw_banner(canvas, banner_area, self._banner_text)
        for seat, column in enumerate(_equal_columns(players_area, len(self._scene.faces))):
            self._draw_player(canvas, column, seat)

    def _seconds_animated(self) -> float:
        """Return how long the confetti and the creatures have moved, or 0 at instant speed."""
        if self.app.settings.speed == "instant":
            return 0.0
        return min(self._seconds_shown, CONFETTI_SECONDS)

    def _draw_player(self, canvas: Canvas, area: Region, seat: int) -> None:
        """Draw one player's face, name and score, with a crown if the player won."""
        result = self._game_over.result
        above_name = area.shrink((0, 0, 1, 0))
        crown_area, face_area = above_name.split_horizontal(max(area.height // 4, 1))
        face = draw_picture(canvas, face_area, self._scene.faces[seat], is_smiling=True)
        if seat in result.winners:
            draw_picture(canvas, crown_area._replace(y=face.y - crown_area.height), "crown")

        # Draw the score as a large numeral beside the face if there is room, and otherwise as text
        # after the player's name.
        label = fit_text(self._scene.player_names.by_seat[seat], area.width - 4)
        score = str(result.scores[seat])
        score_width = 8 if face.height < 10 else 16
        score_area = Region(face.right + 1, face.y, score_width, face.height)
        if score_area.right <= area.right:
            draw_numeral(canvas, score_area, score, "gold")
        else:
            label = f"{label} {score}"
        canvas.centred_text(face.bottom, f" {label} ", "normal bold", within=area)

    def _draw_play_button(self, canvas: Canvas, area: Region) -> None:
        """Draw the play-again button, which is dim until the dialog is ready to accept input."""
        arrow_rows = 2 if canvas.height < MIN_ROWS_FOR_LARGE_PICTURES else 4
        button = area.shrink((0, 0, arrow_rows, 0))
        if self.accepts_enter:
            draw_highlight(canvas, button)
            picture = draw_picture(canvas, button, "play")
            target = button.union(picture)
            offset = self._scene.arrow_offset
            draw_arrow(canvas, target, is_above=False, offset=offset, action="new_game")
        else:
            draw_picture(canvas, button, "play", silhouette="line")
        canvas.add_click_region(area, "new_game")


def _equal_columns(area: Region, count: int) -> list[Region]:
    """Divide an area into `count` columns of equal width, from left to right."""
    width = area.width // max(count, 1)
    return [Region(area.x + index * width, area.y, width, area.height) for index in range(count)]
