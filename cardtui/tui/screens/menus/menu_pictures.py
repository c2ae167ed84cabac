"""The main menu's pictures: the logo, the panel that says what Enter does, and Junior's button."""

from textual.geometry import Region

from cardtui.core.cards import CARD_BY_LABEL
from cardtui.games.base.levels import Character
from cardtui.tui.drawing import cards, sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_creatures, draw_picture
from cardtui.tui.drawing.text import fit_text

LOGO_CARDS = [CARD_BY_LABEL[label] for label in ("JC", "QH", "KS", "AH")]
MIN_WIDTH_FOR_LOGO_CARDS = 60
MIN_WIDTH_FOR_LARGE_LOGO = 126
JUNIOR_CREATURES = ("crab", "whale", "turtle")
# Creatures drawn in text characters are wider, so fewer of them fit on Junior's button.
JUNIOR_TEXT_CREATURES = ("crab", "whale")
# In an area with at least this many rows, the Enter button is three rows tall instead of one.
MIN_HEIGHT_FOR_TALL_BUTTON = 10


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


def draw_enter_panel(canvas: Canvas, area: Region, title: str, verb: str) -> Region:
    """Draw a box for the selected menu row, with a button such as "Press Enter to play".

    Return the area above the button, which is left empty for the players' faces.
    """
    canvas.box(area, "gold", heavy=True)
    canvas.centred_text(area.y, f" {fit_text(title, area.width - 6)} ", "gold bold", within=area)

    inside = area.shrink((1, 1, 1, 1))
    button_height = 3 if inside.height >= MIN_HEIGHT_FOR_TALL_BUTTON else 1
    above_button, button = inside.split_horizontal(-button_height)
    button = button.shrink((0, 1, 0, 1))
    _draw_button(canvas, button, f"▶ Press Enter to {verb}")
    canvas.add_click_region(button, "choose")
    return above_button


def _draw_button(canvas: Canvas, area: Region, label: str) -> None:
    """Draw a button, one or three rows tall, in the colours of the menu's selected row."""
    label_y = area.y + area.height // 2
    if area.height > 1 and canvas.palette.has_colour_blocks:
        canvas.text(area.x, area.y, "▄" * area.width, "select")
        canvas.text(area.x, area.bottom - 1, "▀" * area.width, "select")
    canvas.text(area.x, label_y, label.center(area.width), "on-select bold", "select")


def draw_junior_button(canvas: Canvas, area: Region, key: str) -> None:
    """Draw the button that starts the Junior game: a box of sea creatures, for a child to click."""
    canvas.box(area)
    canvas.centred_text(area.y, f" {key} Junior ", "normal bold")

    water = area.shrink((1, 1, 1, 1))
    canvas.fill(water, "pale-water")
    creatures = JUNIOR_CREATURES if canvas.palette.has_colour_blocks else JUNIOR_TEXT_CREATURES
    draw_creatures(canvas, water, creatures)
    canvas.add_click_region(area, f"shortcut({key!r})")


def draw_players(
    canvas: Canvas, area: Region, name: str, face: str, opponent: Character | None
) -> None:
    """Draw the current player's face and name, beside their computer `opponent`, if any.

    Clicking the player opens the "Who's playing?" dialog. Clicking the computer changes its level.
    """
    faces_area = area.shrink((0, 0, 1, 0))
    if opponent:
        person_area, computer_area = faces_area.split_vertical(area.width // 2)
    else:
        person_area = faces_area

    names_y = draw_picture(canvas, person_area, face).bottom
    canvas.centred_text(names_y, name, "normal bold", within=person_area)
    canvas.add_click_region(person_area.grow((0, 0, 1, 0)), "shortcut('w')")

    if opponent:
        draw_picture(canvas, computer_area, opponent.animal)
        canvas.centred_text(faces_area.y + faces_area.height // 2, "v", "dim", within=area)
        canvas.centred_text(names_y, f"◀ {opponent.name:^6} ▶", "gold bold", within=computer_area)
        left_arrow_area = Region(computer_area.x, names_y, computer_area.width // 3, 1)
        canvas.add_click_region(computer_area.grow((0, 0, 1, 0)), "step(1)")
        canvas.add_click_region(left_arrow_area, "step(-1)")
