"""The menu's pictures: the program's name, Junior's creatures, and who would play whom."""

from textual.geometry import Region

from cardtui.core.cards import CARD_BY_LABEL
from cardtui.games.gofish.bots.levels import Level
from cardtui.tui.drawing import cards, sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_picture

FAN = [CARD_BY_LABEL[label] for label in ("JC", "QH", "KS", "AH")]


def draw_name(canvas: Canvas) -> None:
    """The name, and a fan of cards beside it if there is room."""
    name = 64 if canvas.width >= 126 else 34
    size = cards.largest_size_within((canvas.width - name) // len(FAN) - 1, canvas.height)
    fan = (size.width + 1) * len(FAN) if canvas.width >= 60 else 0
    left = (canvas.width - name - fan) // 2
    sprites.draw_banner(canvas, Region(left, 0, name - 2, canvas.height), "CARDTUI")
    for index, card in enumerate(FAN if fan else []):
        x, y = left + name + index * (size.width + 1), (canvas.height - size.height) // 2
        canvas.paste(x, y, cards.card_picture(card, size, canvas.palette))


def draw_junior(canvas: Canvas, area: Region, key: str, is_picked: bool) -> None:
    canvas.box(area, "gold" if is_picked else "line", heavy=is_picked)
    canvas.centred_text(area.y, f" {key} Junior ", "gold bold")
    water = area.shrink((1, 1, 1, 1))
    canvas.fill(water, "pale-water")
    for name, half in zip(("whale", "play"), water.split_vertical(water.width // 2), strict=True):
        draw_picture(canvas, half, name)
    canvas.add_click_region(area, f"row({key!r})")


def draw_players(canvas: Canvas, area: Region, name: str, face: str, level: Level | None) -> None:
    """A click on the person picks another, and one on the computer the next level."""
    faces = area.shrink((0, 0, 1, 0))
    own, other = faces.split_vertical(area.width // 2) if level else (faces, faces)
    y = draw_picture(canvas, own, face).bottom
    canvas.centred_text(y, name, "normal bold", within=own)
    canvas.add_click_region(own.grow((0, 0, 1, 0)), "row('w')")
    if level:
        draw_picture(canvas, other, level.animal)
        canvas.centred_text(faces.y + faces.height // 2, "v", "dim")
        canvas.centred_text(y, f"◀ {level.name:^6} ▶", "gold bold", within=other)
        canvas.add_click_region(other.grow((0, 0, 1, 0)), "step(1)")
        canvas.add_click_region(Region(other.x, y, other.width // 3, 1), "step(-1)")
