"""The guests' page in a real Chromium, worked by touch."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
PHONE, TABLET = (390, 844), (820, 1180)
# Browsers trust 127.0.0.1 with more than they do a real host, so the page is given a name.
NAME = "table.test"
FLAGS = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
FLAGS.append("--disable-gpu")  # Imitating one takes more time than the tests do.
A_MOVE = '.choices button, .stack[aria-disabled="false"], .your-turn button.side'
expect.set_options(timeout=30_000)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        await browser.close()


class Phone:
    @classmethod
    async def open(cls, browser, link, size=PHONE, speed="instant", **options):
        self = cls()
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"reduced_motion": "reduce", **options}  # The fish would swim all the while.
        self.context = await browser.new_context(viewport=viewport, has_touch=True, **options)
        await self.context.add_init_script(f"localStorage.setItem('cardtui speed', '{speed}')")
        self.page, self.errors, self.taps = await self.context.new_page(), [], 0
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        await self.visit(link)
        return self

    async def visit(self, link):
        await self.page.goto(str(link).replace("127.0.0.1", NAME))

    async def press(self, name):
        await self.page.get_by_role("button", name=name).dispatch_event("click")

    async def sit_down(self, name):
        await self.page.get_by_label("Your name").fill(name)
        await self.press("Sit down")
        await expect(self.page.locator("#door")).to_be_hidden()
        return self

    async def sees(self, words):
        await expect(self.page.get_by_text(words).filter(visible=True).first).to_be_visible()

    async def tap(self):
        """Wait for a turn, and tap something that it offers. False at the result instead."""
        offers = await self.page.wait_for_function(
            """(moves) => {
                const panel = document.querySelector(".panel:not([hidden])");
                if (panel?.querySelector(".ranking")) return [];
                const found = [...(panel ?? document).querySelectorAll(moves)];
                return found.length && found.map((it) => it.getBoundingClientRect().toJSON());
            }""",
            arg=A_MOVE,
            polling=10,
            timeout=60_000,
        )
        if not (boxes := await offers.json_value()):
            return False
        self.taps += 1
        box = boxes[self.taps * 7 // 3 % len(boxes)]
        assert min(box["width"], box["height"]) >= 44, box
        await self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return True

    async def play(self, taps=2_000):
        while taps and await self.tap():
            taps -= 1

    async def overlaps(self, upper, lower):
        """How many of the things that one selector finds lie over the one that another does."""
        return await self.page.locator(upper).evaluate_all(
            """(all, lower) => {
                const under = document.querySelector(lower).getBoundingClientRect();
                return all.map((it) => it.getBoundingClientRect()).filter((box) =>
                    box.left < under.right && under.left < box.right &&
                    box.top < under.bottom && under.top < box.bottom).length;
            }""",
            lower,
        )

    async def overflow(self):
        """How far the page could be scrolled sideways, or a card or button sticks out of it."""
        return await self.page.evaluate(
            """() => Math.max(
                document.documentElement.scrollWidth - innerWidth,
                ...[...document.querySelectorAll(".card, button, .seat")]
                    .map((it) => it.getBoundingClientRect())
                    .flatMap((box) => [-box.left, box.right - innerWidth]),
            )"""
        )


async def seated(browser, link, name, *size, **options):
    return await (await Phone.open(browser, str(link), *size, **options)).sit_down(name)
