"""Draws the pictures in assets/ from the real app. It needs DejaVu Sans Mono and Chromium."""

import asyncio
import io
import os
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

from cardtui.app.state import AppState
from tests.net.helpers import client_at, hosted
from tests.net.web.phone import Phone, chromium
from tests.tui.scenes import scene

ASSETS = Path(__file__).parents[2] / "assets"
WIDTH, HEIGHT, POINTS = 12, 24, 20
LARGE, SMALL = (140, 45), (80, 24)
PICTURES = [
    ("go-fish", "go-fish", LARGE, {}),
    ("war", "war-four", LARGE, {}),
    ("menu", "family-menu", SMALL, {}),
    ("lobby", "lobby", SMALL, {}),
    ("junior", "junior-choose", SMALL, {}),
    ("junior-asked", "junior-fish", SMALL, {}),
    ("junior-result", "junior-result", SMALL, {}),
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
# As terminals do, draw blocks as exact shares of a cell: left, top, right and bottom.
BLOCKS = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 1),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 1, 1),
    "▎": (0, 0, 0.25, 1),
}


def load_fonts():
    try:
        return [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", POINTS) for face in ("", "-Bold")]
    except OSError:
        sys.exit("Install the font DejaVu Sans Mono (on Debian: fonts-dejavu-core).")


def photograph(rows, size, fonts):
    image = Image.new("RGB", (size[0] * WIDTH, size[1] * HEIGHT))
    pen = ImageDraw.Draw(image)

    def block(x, y, shares, colour):
        left, top, right, bottom = shares
        corners = (x + left) * WIDTH, (y + top) * HEIGHT, (x + right) * WIDTH, (y + bottom) * HEIGHT
        image.paste(colour, tuple(map(int, corners)))

    for y, row in enumerate(rows):
        x = 0
        for text, style, _ in row:
            block(x, y, (0, 0, cell_len(text), 1), tuple(style.bgcolor.get_truecolor()))
            for character in text:
                if character in BLOCKS:
                    block(x, y, BLOCKS[character], tuple(style.color.get_truecolor()))
                elif character != " ":
                    fg, font = tuple(style.color.get_truecolor()), fonts[bool(style.bold)]
                    pen.text((x * WIDTH, y * HEIGHT), character, fg, font)
                x += cell_len(character)
    return image


async def phones():
    """The guests' page: six at books, being asked in Junior, and War."""
    pictures = []
    games = (
        ("books", ["expert", "forgetful", "random", "memory", "gentle"], 4, "fox", ".loss"),
        ("junior", ["gentle"], 4, "cat", "[data-task=give] .seat .inline-card ~ .inline-card"),
        ("war", ["computer"] * 3, 2, "penguin", ".card-slot + .newest"),
    )
    async with chromium() as browser:
        for game, vs, seed, face, moment in games:
            with hosted(game, ("guest", *vs), None, seed) as table:
                phone = await Phone.open(browser, table.link, (390, 760))
                await phone.sit_down("Ana", face)
                client_at(table)
                await phone.play(1 if game == "war" else 8)
                await phone.page.wait_for_selector(".your-turn")
                while not await phone.page.locator(moment).first.is_visible():
                    assert await phone.tap()
                    await phone.page.wait_for_selector(".your-turn")
                await phone.resize((390, 760))
                pictures.append(Image.open(io.BytesIO(await phone.page.screenshot())))
    width, height = pictures[0].size
    sheet = Image.new("RGBA", (len(pictures) * (width + 30) - 30, height))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place * (width + 30), 0))
    return sheet


async def main():
    fonts = load_fonts()
    os.environ.pop("NO_COLOR", None)
    os.environ["COLORTERM"] = "truecolor"
    for file, name, size, settings in PICTURES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["CARDTUI_HOME"] = home
            for key, value in settings.items():
                AppState().settings.change(key, value)
            async with scene(name, size) as player:
                image = photograph(player.segments, size, fonts)
        image.save(ASSETS / f"{file}.png", optimize=True)
        print(f"assets/{file}.png")
    with tempfile.TemporaryDirectory() as home:
        os.environ["CARDTUI_HOME"] = home
        (await phones()).save(ASSETS / "phones.png", optimize=True)
        print("assets/phones.png")


if __name__ == "__main__":
    asyncio.run(main())
