"""The main menu's pictures: the cardtui logo, the button for Junior, and the players' faces."""

from textual.geometry import Region

from cardtui.core.cards import CARD_BY_LABEL
from cardtui.games.gofish.bots.levels import Level
from cardtui.tui.drawing import cards, sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_picture

LOGO_CARDS = [CARD_BY_LABEL[label] for label in ("JC", "QH", "KS", "AH")]
MIN_WIDTH_FOR_LOGO_CARDS = 60
MIN_WIDTH_FOR_LARGE_LOGO = 126


def draw_logo(canvas: Canvas) -> None:
    """Draw "CARDTUI" in big letters, with four cards beside the letters if there is room."""
    letters_width = 64 if canvas.width >= MIN_WIDTH_FOR_LARGE_LOGO else 34
    max_card_width = (canvas.width - letters_width) // len(LOGO_CARDS) - 1
    card_size = cards.largest_size_within(max_card_width, canvas.height)
    card_spacing = card_size.width + 1
    shown_cards = LOGO_CARDS if canvas.width >= MIN_WIDTH_FOR_LOGO_CARDS else []

    left = (canvas.width - letters_width - card_spacing * len(shown_cards)) // 2
    sprites.draw_banner(canvas, Region(left, 0, letters_width - 2, canvas.height), "CARDTUI")

    y = (canvas.height - card_size.height) // 2
    for index, card in enumerate(shown_cards):
        x = left + letters_width + index * card_spacing
        canvas.paste(x, y, cards.card_picture(card, card_size, canvas.palette))


def draw_junior_button(canvas: Canvas, area: Region, key: str, is_selected: bool) -> None:
    """Draw the button that starts the Junior game: a box with a whale and a play symbol."""
    canvas.box(area, "gold" if is_selected else "line", heavy=is_selected)
    canvas.centred_text(area.y, f" {key} Junior ", "gold bold")

    water = area.shrink((1, 1, 1, 1))
    left_half, right_half = water.split_vertical(water.width // 2)
    canvas.fill(water, "pale-water")
    draw_picture(canvas, left_half, "whale")
    draw_picture(canvas, right_half, "play")
    canvas.add_click_region(area, f"shortcut({key!r})")


def draw_players(canvas: Canvas, area: Region, name: str, face: str, level: Level | None) -> None:
    """Draw the current player's face and name, beside their computer opponent if `level` is given.

    Clicking the player opens the "Who's playing?" dialog. Clicking the computer changes its level.
    """
    faces_area = area.shrink((0, 0, 1, 0))
    if level:
        person_area, computer_area = faces_area.split_vertical(area.width // 2)
    else:
        person_area = faces_area

    names_y = draw_picture(canvas, person_area, face).bottom
    canvas.centred_text(names_y, name, "normal bold", within=person_area)
    canvas.add_click_region(person_area.grow((0, 0, 1, 0)), "shortcut('w')")

    if level:
        draw_picture(canvas, computer_area, level.animal)
        canvas.centred_text(faces_area.y + faces_area.height // 2, "v", "dim")
        canvas.centred_text(names_y, f"◀ {level.name:^6} ▶", "gold bold", within=computer_area)
        left_arrow_area = Region(computer_area.x, names_y, computer_area.width // 3, 1)
        canvas.add_click_region(computer_area.grow((0, 0, 1, 0)), "step(1)")
        canvas.add_click_region(left_arrow_area, "step(-1)")
