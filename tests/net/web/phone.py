"""The guests' page in a real Chromium, worked by touch."""

import shutil
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.net.helpers import hosted, raw_guest, wait_for_client

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
AXE = Path(sys.prefix, "node/node_modules/axe-core/axe.min.js")  # which `make lint` installs
LAYOUT = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
PHONE, TABLET = (390, 844), (820, 1180)
SIZES = [(320, 568), (360, 560), (640, 280), TABLET, TABLET[::-1]]
# Browsers trust 127.0.0.1 with more than they do a real host, so the page is given a name.
NAME = "table.test"
FLAGS = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
FLAGS.append("--disable-gpu")  # Imitating one takes more time than the tests do.
# The first three draw the browser's own window, and are half the cost of opening a page. This
# list takes the place of Playwright's, so the rest keep the browser off the network as that does.
FLAGS.append(
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,PaintHolding"
)
# What there is to tap: nothing yet, or at the result an empty list.
OFFERS = """() => {
    if (document.querySelector(".result")) return [];
    const task = document.getElementById("table").dataset.task;
    const selector = {
        toss: ".button-row button", starter: ".seat", turn: ".turn-button",
        fish: ".pond", draw: ".pond",
        choose: ".stack", give: ".stack", whom: '.seat[aria-disabled="false"]',
    }[task];
    return selector && [...document.querySelectorAll(selector)];
}"""
SETTLED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
IN_CHROMIUM = pytest.mark.asyncio(loop_scope="session")  # so that a worker opens one browser
expect.set_options(timeout=30_000)


@asynccontextmanager
async def chromium(*flags):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=[*FLAGS, *flags])
        yield browser
        await browser.close()


class Phone:
    @classmethod
    async def open(cls, browser, link, size=PHONE, speed="instant", script="", **options):
        """`script` runs before the page's own."""
        self = cls()
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"reduced_motion": "reduce", **options}  # The fish would swim all the while.
        self.context = await browser.new_context(viewport=viewport, has_touch=True, **options)
        await self.context.add_init_script(
            f"localStorage.setItem('cardtui speed', '{speed}');{script}"
        )
        self.page, self.errors, self.taps = await self.context.new_page(), [], 0
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        await self.visit(link)
        return self

    async def visit(self, link):
        await self.page.goto(str(link).replace("127.0.0.1", NAME))

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    async def press(self, name):
        await self.button(name).dispatch_event("click")

    async def sit_down(self, name, face=None):
        await self.page.get_by_label("Your name").fill(name)
        if face:
            await self.page.get_by_role("radio", name=face).check()
        await self.press("Sit down")
        await expect(self.page.locator("#join-form")).to_be_hidden()
        return self

    async def sees(self, words):
        shown = (
            self.page.locator("main, dialog .dialog-body").get_by_text(words).filter(visible=True)
        )
        await expect(shown.first).to_be_visible()

    async def hears(self, words):
        """As a screen reader does, which an open dialog cuts off from all else."""
        region = self.page.locator("dialog[open] [role=log], body:not(:has([open])) > [role=log]")
        await expect(region).to_contain_text(words)

    async def stop_the_clock(self):
        """The lobby's timer must run out first, as the page could no longer cancel it."""
        await expect(self.page.locator("#leave-lobby")).not_to_have_attribute(
            "aria-disabled", "true"
        )
        await self.page.clock.install(time=0)
        await self.page.clock.pause_at(3_600)  # which must still be in the future

    async def texts(self, selector):
        return await self.page.locator(selector).all_text_contents()

    async def has_task(self, task):
        await expect(self.page.locator("#table")).to_have_attribute("data-task", task)

    async def tap(self):
        """Wait for a turn, and tap something that it offers. False at the result instead."""
        offers = await self.page.wait_for_function(
            f"() => ({OFFERS})()?.map((it) => it.getBoundingClientRect().toJSON())",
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

    async def resize(self, size):
        await self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        for _ in range(2):  # The hand is measured in one frame, and fitted in the next.
            await self.page.evaluate(SETTLED)

    async def faults(self, sizes=SIZES, may_scroll=False):
        """What is clipped, covered, too small or out of view, by size of screen."""
        found = {}
        for size in sizes:
            await self.resize(size)
            found[size] = await self.page.evaluate(LAYOUT, may_scroll)
        return {size: faults for size, faults in found.items() if faults}

    async def violations(self):
        """What axe-core finds, under all of its usual rules."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = await self.page.evaluate("axe.run({ resultTypes: ['violations'] })")
        return [
            (it["id"], node["failureSummary"], node["html"][:100])
            for it in found["violations"]
            for node in it["nodes"]
        ]


async def seated(browser, link, name, *size, **options):
    return await (await Phone.open(browser, str(link), *size, **options)).sit_down(name)


@asynccontextmanager
async def dealt(browser, game, others, deal=None, rules=(), name="Cy", seed=None, **options):
    """A table, and a phone in its first seat. `others` are levels, or guests who never move."""
    vs = [it if it in ("random", "memory", "gentle", "computer") else "guest" for it in others]
    with hosted(game, ("guest", *vs), None, seed, deal, **dict(rules)) as table:
        phone = await seated(browser, table.link, name, **options)
        async with AsyncExitStack() as stack:
            for other in (other for other, kind in zip(others, vs, strict=True) if kind == "guest"):
                guest = raw_guest(table.link, name=other)
                await (await stack.enter_async_context(guest)).receive("Roster")
            wait_for_client(table)
            yield table, phone
        assert phone.errors == []
        await phone.context.close()
