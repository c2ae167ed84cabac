"""Helpers that open the guests' web page in a real Chromium and use it as a phone's owner would."""

import shutil
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.net.helpers import hosted, raw_guest, wait_for_client

# The headless shell is Chromium without the browser's own window, and opens pages more cheaply.
CHROMIUM_PATH = (
    shutil.which("chromium-headless-shell")
    or shutil.which("chromium")
    or shutil.which("chromium-browser")
)
# The accessibility checker axe-core, which `make lint` installs.
AXE_PATH = Path(sys.prefix, "node/node_modules/axe-core/axe.min.js")

# Screen sizes, as (width, height) in CSS pixels.
PHONE = (390, 844)
SMALL_PHONE = (320, 568)
SHORT_PHONE = (360, 560)
SIDEWAYS_PHONE = (640, 280)
TABLET = (820, 1180)
SIDEWAYS_TABLET = (1180, 820)
LAYOUT_SIZES = [SMALL_PHONE, SHORT_PHONE, SIDEWAYS_PHONE, TABLET, SIDEWAYS_TABLET]
MIN_TAP_SIZE_PX = 44

# The host name under which the web page is opened. Browsers treat 127.0.0.1 as a secure origin,
# and would give the page features there that a real guest's page does not get.
NAME = "table.test"
DISABLED_FEATURES = [
    # These three features serve the browser's own window, and are half the cost of opening a page.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "SpareRendererForSitePerProcess",
    # Passing --disable-features replaces Playwright's own list of disabled features. The features
    # below are disabled to keep the browser off the network, as Playwright's list does.
    "MediaRouter",
    "OptimizationHints",
    "NetworkTimeServiceQuerying",
    "PreconnectToSearch",
    "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable",
    "PaintHolding",
]
CHROMIUM_FLAGS = [
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",  # Emulating a GPU takes more time than the tests themselves.
    # Even headless Chromium draws a window around each page. These three flags remove the window's
    # toolbar and animations. `Phone.open` sets the page's own preference for reduced motion.
    "--kiosk",
    "--animation-duration-scale=0",
    "--force-prefers-reduced-motion",
    # A test's page is closed too soon for JavaScript's optimising compilers to repay their cost.
    "--js-flags=--max-opt=1",
    f"--disable-features={','.join(DISABLED_FEATURES)}",
]

# A JavaScript function that returns the web page's layout problems.
LAYOUT = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
# A JavaScript function that returns the elements that the player may tap now. The result is
# undefined while the player has nothing to do, and an empty array once the game is over.
OFFERS = """() => {
    if (document.querySelector(".result")) return [];
    const playableCard = '.stack[aria-disabled="false"]';
    const selectorsByTask = {
        toss: ".button-row button",
        starter: ".seat",
        turn: ".turn-button",
        fish: ".pond",
        draw: ".pond",
        choose: ".stack",
        give: ".stack",
        whom: '.seat[aria-disabled="false"]',
        // Drawing when a card could be played would make a game very long.
        move: document.querySelector(playableCard)
            ? playableCard
            : '.table-pile[aria-disabled="false"], .move-buttons button',
        pick: playableCard,
        suit: ".suit-choices button",
    };
    const selector = selectorsByTask[document.getElementById("table").dataset.task];
    if (!selector) return undefined;
    return [...document.querySelectorAll(selector)];
}"""
WAIT_FOR_FRAMES = """async (count) => {
    for (let frame = 0; frame < count; frame += 1) await new Promise(requestAnimationFrame);
}"""

BOT_LEVELS = ("random", "memory", "gentle", "expert", "computer")
# A mark that runs tests in pytest's session-wide event loop, so that they can share one Chromium.
IN_CHROMIUM = pytest.mark.asyncio(loop_scope="session")

expect.set_options(timeout=30_000)


@asynccontextmanager
async def chromium(*extra_flags):
    """Run a headless Chromium, and yield Playwright's Browser object."""
    async with async_playwright() as playwright:
        flags = [*CHROMIUM_FLAGS, *extra_flags]
        browser = await playwright.chromium.launch(executable_path=CHROMIUM_PATH, args=flags)
        yield browser
        await browser.close()


def as_viewport(size):
    width, height = size
    return {"width": width, "height": height}


class Phone:
    """One guest's touch-screen device, with its own browser storage, showing the web page."""

    def __init__(self, context, page):
        self.context = context
        self.page = page
        self.errors = []  # The page's uncaught exceptions and console errors.
        self.tap_count = 0  # The number of taps that `tap` has made.
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", self._record_console_error)
        self.confirms = True  # The answer to give when the page asks for confirmation.
        page.on("dialog", lambda dialog: dialog.accept() if self.confirms else dialog.dismiss())

    def _record_console_error(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    @classmethod
    async def open(cls, browser, link, size=PHONE, speed="instant", script="", **context_options):
        """Return a new phone that has opened the link.

        `speed` is the page's animation speed. `script` is JavaScript to run on every page load,
        before the page's own scripts. Other options go to Playwright's `new_context`.
        """
        # Without reduced motion, the fish in the pond would be animated throughout the test.
        context_options.setdefault("reduced_motion", "reduce")
        context = await browser.new_context(
            viewport=as_viewport(size), has_touch=True, **context_options
        )
        await context.add_init_script(f"localStorage.setItem('cardtui speed', '{speed}');{script}")

        phone = cls(context, await context.new_page())
        await phone.visit(link)
        return phone

    async def visit(self, link):
        """Open a host's link, with the test host name in place of 127.0.0.1."""
        await self.page.goto(str(link).replace("127.0.0.1", NAME))

    def button(self, name):
        """Return a Playwright locator for the button whose accessible name contains `name`."""
        return self.page.get_by_role("button", name=name)

    async def press(self, name):
        """Send a click event to the named button, even if the button is disabled or covered."""
        await self.button(name).dispatch_event("click")

    async def sit_down(self, name, avatar=None):
        """Fill in and submit the join form, and wait until the form has gone."""
        await self.page.get_by_label("Your name").fill(name)
        if avatar:
            await self.page.get_by_role("radio", name=avatar).check()
        await self.press("Sit down")
        await expect(self.page.locator("#join-form")).to_be_hidden()

    async def sees(self, text):
        """Wait until the text is visible on the main screen or in a dialog."""
        matches = self.page.locator("main, dialog .dialog-body").get_by_text(text)
        await expect(matches.filter(visible=True).first).to_be_visible()

    async def hears(self, text):
        """Wait until the text has been announced to screen readers.

        While a dialog is open, a screen reader reads only the live region inside the dialog.
        """
        region = self.page.locator("dialog[open] [role=log], body:not(:has([open])) > [role=log]")
        await expect(region).to_contain_text(text)

    async def has_task(self, task):
        """Wait until the page gives the player a task, such as "choose", "whom" or "turn"."""
        await expect(self.page.locator("#table")).to_have_attribute("data-task", task)

    async def texts(self, selector):
        """Return the text of every element that matches a CSS selector now, without waiting."""
        return await self.page.locator(selector).all_text_contents()

    async def stop_the_clock(self):
        """Replace the page's clock with a paused one that the test moves through `page.clock`."""
        # Wait for the real timer that enables the lobby's Leave button, because the page cannot
        # cancel a real timer once the clock has been replaced.
        leave_button = self.page.locator("#leave-lobby")
        await expect(leave_button).not_to_have_attribute("aria-disabled", "true")

        await self.page.clock.install(time=0)
        # The new clock is already running, and can be paused only at a time in its future.
        await self.page.clock.pause_at(3_600)

    async def run_clock_until(self, selector, text, step_ms=50, max_steps=400):
        """Move the stopped clock on, a step at a time, until an element contains some text."""
        for _ in range(max_steps):
            if text in "".join(await self.texts(selector)):
                return
            await self.page.clock.run_for(step_ms)
        raise AssertionError(f"{selector} never contained {text!r}")

    async def tap(self):
        """Wait until the player has something to do, and tap one of the choices.

        Return True after tapping, or False if the game is over.
        """
        boxes_handle = await self.page.wait_for_function(
            f"() => ({OFFERS})()?.map((choice) => choice.getBoundingClientRect().toJSON())",
            polling=10,
            timeout=60_000,
        )
        boxes = await boxes_handle.json_value()
        if not boxes:
            return False

        self.tap_count += 1
        # Step through the choices unevenly, so that play is varied but the same in every run.
        box = boxes[self.tap_count * 7 // 3 % len(boxes)]
        assert min(box["width"], box["height"]) >= MIN_TAP_SIZE_PX, box
        await self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return True

    async def play(self, max_taps=2_000):
        """Keep tapping choices until the game is over or `max_taps` taps have been made."""
        for _ in range(max_taps):
            if not await self.tap():
                return

    async def resize(self, size):
        """Change the screen's size, and wait until the page has laid itself out again."""
        await self.page.set_viewport_size(as_viewport(size))
        # The page measures the hand in one animation frame, and resizes the cards in the next.
        # Resizing the cards can change the hand's height, and then both steps run again.
        await self.page.evaluate(WAIT_FOR_FRAMES, 4)

    async def layout_problems(self, sizes=LAYOUT_SIZES, may_scroll=False):
        """Return a dict from screen size to what is cut off, covered or too small at that size.

        Sizes with no problems are left out. The screen is left at the last of the sizes.
        """
        problems_by_size = {}
        for size in sizes:
            await self.resize(size)
            problems = await self.page.evaluate(LAYOUT, may_scroll)
            if problems:
                problems_by_size[size] = problems
        return problems_by_size

    async def axe_violations(self):
        """Return the accessibility problems that axe-core finds with its default rules."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE_PATH.read_text(encoding="utf-8"))
        results = await self.page.evaluate("axe.run({ resultTypes: ['violations'] })")
        return [
            (violation["id"], node["failureSummary"], node["html"][:100])
            for violation in results["violations"]
            for node in violation["nodes"]
        ]

    async def check_layout_and_accessibility(self):
        """Assert that the page fits every screen size and that axe-core finds no problems."""
        assert await self.layout_problems() == {}
        assert await self.axe_violations() == []


async def seated_phone(browser, link, name, **phone_options):
    """Return a new phone that has opened the link and submitted the join form with this name."""
    phone = await Phone.open(browser, link, **phone_options)
    await phone.sit_down(name)
    return phone


@asynccontextmanager
async def started_game(browser, variant, opponents, deal=None, rules=(), seed=None, **options):
    """Start a hosted game with a phone named Cy in the first seat, and yield (session, phone).

    Each opponent is a bot's level, or else the name of a guest who joins but never moves. Other
    options go to `Phone.open`. On leaving the block, assert that the page reported no errors.
    """
    guest_names = [opponent for opponent in opponents if opponent not in BOT_LEVELS]
    seats = ["guest" if opponent in guest_names else opponent for opponent in opponents]

    with hosted(variant, ("guest", *seats), None, seed, deal, **dict(rules)) as session:
        phone = await seated_phone(browser, session.link, "Cy", **options)
        async with AsyncExitStack() as stack:
            for name in guest_names:
                guest = await stack.enter_async_context(raw_guest(session.link, name=name))
                await guest.receive("Roster")
            wait_for_client(session)
            yield session, phone
        assert phone.errors == []
        await phone.context.close()
