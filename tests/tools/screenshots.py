"""Draw the pictures in assets/ from the real app. This tool needs DejaVu Sans Mono and Chromium."""

import asyncio
import io
import os
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

from cardtui.app.state import AppState
from tests.net.helpers import hosted, wait_for_client
from tests.net.web.phone import Phone, chromium
from tests.tui.scenes import scene

ASSETS = Path(__file__).parents[2] / "assets"
# The size of one terminal cell and of the font, in pixels.
CELL_WIDTH = 12
CELL_HEIGHT = 24
FONT_SIZE = 20
# The two sizes of terminal window, as (columns, rows).
LARGE = (140, 45)
SMALL = (80, 24)
# The size of a phone's screen, and the gap between two phones in a picture, in pixels.
PHONE_SIZE = (390, 760)
PHONE_GAP = 30

# Each terminal picture's file name, scene, window size and changed settings.
PICTURES = [
    ("mid-game", "go-fish", SMALL, {}),
    ("go-fish", "go-fish", LARGE, {}),
    ("war", "war-four", LARGE, {}),
    ("menu", "family-menu", SMALL, {}),
    ("lobby", "lobby", SMALL, {}),
    ("junior", "junior-choose", SMALL, {}),
    ("junior-asked", "junior-fish", SMALL, {}),
    ("junior-result", "junior-result", SMALL, {}),
    ("crazy-eights", "eights", SMALL, {}),
    ("old-maid", "old-maid", SMALL, {}),
    ("page", "page", SMALL, {}),
    ("queues", "queues", LARGE, {}),
    ("sevens", "sevens", SMALL, {}),
    ("swapped", "swapped", SMALL, {}),
    ("rank", "rank", SMALL, {}),
    ("battle", "battle-four", SMALL, {}),
    ("set-up", "set-up", SMALL, {}),
    ("six-seats", "six-seats", SMALL, {}),
    ("review", "review", SMALL, {}),
    ("light", "go-fish", SMALL, {"theme": "light", "deck": "four-colour"}),
]
# Each phone picture's variant, opponents, seed and avatar, and a CSS selector for what the web page
# must show when the picture is taken.
PHONE_PICTURES = [
    ("books", ["expert", "forgetful", "random", "memory", "gentle"], 4, "fox", ".loss"),
    ("junior", ["gentle"], 4, "cat", "[data-task=give] .seat .inline-card ~ .inline-card"),
    ("war", ["computer"] * 3, 2, "penguin", ".card-slot + .newest"),
]
# The part of a cell that each block character fills, as fractions: (left, top, right, bottom).
# Terminals draw block characters as exact rectangles, and not from the font.
BLOCKS = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 1),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 1, 1),
    "▎": (0, 0, 0.25, 1),
}


def load_fonts():
    """Return the regular font and the bold font, or exit with advice if they are not installed."""
    try:
        regular = ImageFont.truetype("DejaVuSansMono.ttf", FONT_SIZE)
        bold = ImageFont.truetype("DejaVuSansMono-Bold.ttf", FONT_SIZE)
    except OSError:
        sys.exit("Install the font DejaVu Sans Mono (on Debian: fonts-dejavu-core).")
    return regular, bold


def rgb(colour):
    """Return a Rich colour as a (red, green, blue) tuple."""
    return tuple(colour.get_truecolor())


def fill_rectangle(image, x, y, edges, colour):
    """Fill a rectangle whose (left, top, right, bottom) edges are measured in cells from (x, y)."""
    left, top, right, bottom = edges
    box = (
        int((x + left) * CELL_WIDTH),
        int((y + top) * CELL_HEIGHT),
        int((x + right) * CELL_WIDTH),
        int((y + bottom) * CELL_HEIGHT),
    )
    image.paste(colour, box)


def draw_terminal(rows, size, fonts):
    """Return an image of a terminal window, given each row of the window as Rich segments."""
    column_count, row_count = size
    regular_font, bold_font = fonts
    image = Image.new("RGB", (column_count * CELL_WIDTH, row_count * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)

    for y, row in enumerate(rows):
        x = 0
        for text, style, _ in row:
            fill_rectangle(image, x, y, (0, 0, cell_len(text), 1), rgb(style.bgcolor))
            font = bold_font if style.bold else regular_font
            for character in text:
                if character in BLOCKS:
                    fill_rectangle(image, x, y, BLOCKS[character], rgb(style.color))
                elif character != " ":
                    draw.text((x * CELL_WIDTH, y * CELL_HEIGHT), character, rgb(style.color), font)
                x += cell_len(character)
    return image


async def play_until_visible(phone, selector):
    """Play on a phone until the guest has a turn while an element matching `selector` is shown."""
    await phone.page.wait_for_selector(".your-turn")
    while not await phone.page.locator(selector).first.is_visible():
        assert await phone.tap()
        await phone.page.wait_for_selector(".your-turn")


async def take_phone_screenshots():
    """Return images of the guests' web page during games of books, junior and War."""
    images = []
    async with chromium() as browser:
        for variant, opponents, seed, avatar, selector in PHONE_PICTURES:
            with hosted(variant, vs=("guest", *opponents), name=None, seed=seed) as session:
                phone = await Phone.open(browser, session.link, PHONE_SIZE)
                await phone.sit_down("Ana", avatar)
                wait_for_client(session)

                tap_count = 1 if variant == "war" else 8
                await phone.play(tap_count)
                await play_until_visible(phone, selector)

                # Resizing to the same size waits for the web page to finish laying out the hand.
                await phone.resize(PHONE_SIZE)
                png = await phone.page.screenshot()
                images.append(Image.open(io.BytesIO(png)))
    return images


def side_by_side(images):
    """Return one image that has equally sized images in a row, with transparent gaps between."""
    width, height = images[0].size
    step = width + PHONE_GAP
    combined = Image.new("RGBA", (len(images) * step - PHONE_GAP, height))
    for index, image in enumerate(images):
        combined.paste(image, (index * step, 0))
    return combined


def save_asset(image, file_name):
    """Save an image as a PNG file in assets/, and print the file's path."""
    image.save(ASSETS / f"{file_name}.png", optimize=True)
    print(f"assets/{file_name}.png")


async def main():
    fonts = load_fonts()
    os.environ.pop("NO_COLOR", None)
    os.environ["COLORTERM"] = "truecolor"

    for file_name, scene_name, size, settings in PICTURES:
        with tempfile.TemporaryDirectory() as data_dir:
            os.environ["CARDTUI_HOME"] = data_dir
            for key, value in settings.items():
                AppState().settings.change(key, value)
            async with scene(scene_name, size) as player:
                image = draw_terminal(player.segments, size, fonts)
        save_asset(image, file_name)

    with tempfile.TemporaryDirectory() as data_dir:
        os.environ["CARDTUI_HOME"] = data_dir
        phone_images = await take_phone_screenshots()
        save_asset(side_by_side(phone_images), "phones")


if __name__ == "__main__":
    asyncio.run(main())
