"""The two pauses of the picture game: passing the keyboard on, and the end."""

import time

from msgspec import structs
from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.app.profile import Profile
from cardtui.session.interface import GameClient
from cardtui.session.steps import GameOver
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.aquarium import draw_aquarium
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_picture
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.junior.cards import draw_arrow, draw_halo, draw_numeral
from cardtui.tui.junior.scene import JuniorScene
from cardtui.tui.keys import GLOBAL_ACTIONS, MENU_KEY
from cardtui.tui.screens.dialog import whole_window
from cardtui.tui.screens.game.hand_over import HandOverDialog
from cardtui.tui.screens.game.play_again import PlayAgainDialog
from cardtui.tui.widgets.celebration import draw_confetti

TIME_TO_LOOK = 2.0  # seconds, before a press can sweep the result away
CONFETTI_FALLS = 10  # seconds
KEY_REPEAT = 0.15  # seconds; presses that come faster are those of a key held down


class JuniorHandOverDialog(HandOverDialog):
    """The keyboard goes to the face of whoever is next, which is theirs to press."""

    def __init__(self, scene: JuniorScene, seat: int, again: bool) -> None:
        super().__init__(whole_window, scene.player_names.by_seat[seat], again)
        self._scene, self._seat = scene, seat

    def is_in_key_bar(self, binding: Binding) -> bool:
        return binding.action in (*GLOBAL_ACTIONS, MENU_KEY.action)

    def paint_box(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "panel")
        canvas.centred_text(0, self.app.status_message or self.heading, "gold bold")
        area = canvas.region.shrink((canvas.height // 6, 0, canvas.height // 3, 0))
        beside, area, _ = _shares(area, 3)
        draw_picture(canvas, beside, "keyboard")
        if self.accepts_input:
            draw_halo(canvas, area)
            draw_arrow(canvas, area, False, self._scene.arrow_offset, "ready")
        draw_picture(
            canvas, area.shrink((1, 1, 1, 1)), self._scene.faces[self._seat], is_smiling=True
        )
        canvas.add_click_region(area, "ready")


class JuniorPlayAgainDialog(PlayAgainDialog):
    """Who won, each child's aquarium with its new creature, and one picture for another game."""

    BINDINGS = [
        Binding("enter,space", "again", tooltip="play again"),
        Binding(MENU_KEY.key, "dismiss('no')", MENU_KEY.description, tooltip=MENU_KEY.tooltip),
    ]

    def __init__(self, scene: JuniorScene, client: GameClient, over: GameOver, cheer: str) -> None:
        super().__init__(whole_window, client, over, cheer)
        app_state, self._scene, self._shown_at = self.app.app_state, scene, time.monotonic()
        record = structs.replace(over.record, own_seat=min(client.own_seats, default=0))
        persons = (app_state.people.person_in_seat(record, seat) for seat in client.own_seats)
        self._aquariums = [Profile(app_state, person).aquarium for person in persons]

    def on_mount(self) -> None:
        self.set_interval(0.1, self.redraw, repeat=10 * CONFETTI_FALLS)

    def is_in_key_bar(self, binding: Binding) -> bool:
        return binding.action in GLOBAL_ACTIONS or binding.description == MENU_KEY.description

    @property
    def is_inviting(self) -> bool:
        return time.monotonic() > self._shown_at + TIME_TO_LOOK

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """The answers that would puzzle a child work only once the help has listed them."""
        is_allowed = super().check_action(action, parameters)
        is_parents = action == "dismiss" and parameters[0] in ("same", "review", "harder")
        return None if is_allowed and is_parents and not self.has_shown_help else is_allowed

    def action_again(self) -> None:
        before, now = self.app.input_times
        if self.is_inviting and now - before >= KEY_REPEAT:
            self.dismiss("yes")

    def handle_unbound_key(self, event: events.Key) -> None:
        """A child who cannot read has no use for a remark."""

    def wanted_size(self, area: Size) -> Size:
        return area

    def paint_box(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "felt")
        above, below = canvas.region.split_horizontal(canvas.height * 11 // 20)
        if self._won:
            seconds = (time.monotonic() - self._shown_at) * (self.app.settings.speed != "instant")
            draw_confetti(canvas, above, min(seconds, CONFETTI_FALLS) / 3)
        banner, players = above.shrink((int(above.height > 9), 0, 0, 0)).split_horizontal(
            above.height // 4
        )
        sprites.draw_banner(canvas, banner, self._banner)
        for seat, area in enumerate(_shares(players, len(self._scene.faces))):
            self._player(canvas, area, seat)
        tanks, button = below.split_vertical(-max(canvas.width // 4 + 3, 13))
        for creatures, area in zip(
            self._aquariums, _shares(tanks, len(self._aquariums)), strict=True
        ):
            draw_aquarium(canvas, area.shrink((0, 0, 0, 1)), creatures, is_new=True)
        self._button(canvas, button.shrink((0, 1, 0, 1)))
        if words := self.app.status_message or self._about_the_others():
            canvas.centred_text(above.bottom - 1, f" {words} ", "on-select bold", "select")

    def _player(self, canvas: Canvas, area: Region, seat: int) -> None:
        result = self._over.result
        crown, face = area.shrink((0, 0, 1, 0)).split_horizontal(max(area.height // 4, 1))
        drawn = draw_picture(canvas, face, self._scene.faces[seat], is_smiling=True)
        if seat in result.winners:
            draw_picture(canvas, crown._replace(y=drawn.y - crown.height), "crown")
        name, score = (
            fit_text(self._scene.player_names.by_seat[seat], area.width - 4),
            str(result.scores[seat]),
        )
        figure = Region(drawn.right + 1, drawn.y, 8 if drawn.height < 10 else 16, drawn.height)
        if figure.right <= area.right:
            draw_numeral(canvas, figure, score, "gold")
        else:
            name = f"{name} {score}"
        canvas.centred_text(drawn.bottom, f" {name} ", "normal bold", within=area)

    def _button(self, canvas: Canvas, area: Region) -> None:
        button = area.shrink((0, 0, 2 if canvas.height < 21 else 4, 0))
        if self.is_inviting:
            draw_halo(canvas, button)
        drawn = draw_picture(canvas, button, "play", silhouette="" if self.is_inviting else "line")
        if self.is_inviting:
            draw_arrow(canvas, button.union(drawn), False, self._scene.arrow_offset, "again")
        canvas.add_click_region(area, "again")


def _shares(area: Region, count: int) -> list[Region]:
    width = area.width // max(count, 1)
    return [Region(area.x + index * width, area.y, width, area.height) for index in range(count)]
