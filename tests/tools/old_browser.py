"""Play games on the guests' web page through WebDriver, in a browser that Playwright cannot drive.

    python -m tests.tools.old_browser firefox FOLDER    # needs firefox and geckodriver
    python -m tests.tools.old_browser webkit FOLDER     # needs WebKitWebDriver, and a display

The tool prints what is clipped or covered, and saves a screenshot of each kind of step in FOLDER.
For WebKit, the name table.test must resolve to 127.0.0.1.
"""

import base64
import json
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from tests.net import programs
from tests.net.helpers import hosted, wait_for_client
from tests.net.programs import wait_until
from tests.net.web.phone import LAYOUT, NAME, OFFERS

OPPONENTS_BY_VARIANT = {"books": ["memory"] * 5, "junior": ["gentle"], "war": ["computer"] * 2}
# Preferences that make Firefox resolve every host name to 127.0.0.1.
FIREFOX_PREFS = {"network.dns.localDomains": NAME, "network.dns.forceResolve": "127.0.0.1"}
FIREFOX_CAPABILITIES = {"moz:firefoxOptions": {"args": ["-headless"], "prefs": FIREFOX_PREFS}}
# The WebDriver program for each browser, and the capabilities to request from that program.
BROWSERS = {
    "firefox": ("geckodriver", FIREFOX_CAPABILITIES),
    "webkit": ("WebKitWebDriver", {}),
}
MAX_CLICKS = 2_000
# The number of clicks to make in a game before taking screenshots, so that play is under way.
CLICKS_BEFORE_SCREENSHOTS = 6


@contextmanager
def webdriver_session(browser):
    """Start a browser. Yield a function that sends a WebDriver command and returns the result."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free_port = probe.getsockname()[1]
    program, capabilities = BROWSERS[browser]
    driver = subprocess.Popen([program, f"--port={free_port}"], stdout=subprocess.DEVNULL)
    base_url = f"http://127.0.0.1:{free_port}/session"

    def send(path, method="POST", **fields):
        body = json.dumps(fields).encode() if method == "POST" else None
        headers = {"Content-Type": "application/json"}
        request = Request(base_url + path, body, headers, method=method)
        opener_without_proxy = build_opener(ProxyHandler({}))
        return json.load(opener_without_proxy.open(request))["value"]

    def try_to_create_session():
        """Return a new WebDriver session, or None if the WebDriver program is not ready yet."""
        with suppress(OSError):
            return send("", capabilities={"alwaysMatch": capabilities})
        return None

    try:
        session = wait_until(try_to_create_session)
        base_url += f"/{session['sessionId']}"
        yield send
        send("", "DELETE")
    finally:
        driver.terminate()


def run_script(send, script):
    """Run JavaScript in the browser's current page, and return the script's result."""
    return send("/execute/sync", script=script, args=[])


def save_new_screenshot(send, folder, prefix, name):
    """Save a screenshot unless its file already exists, and return whether one was saved."""
    path = Path(folder, f"{prefix}-{name}.png")
    if path.exists():
        return False
    path.write_bytes(base64.b64decode(send("/screenshot", "GET")))
    return True


def wait_for_choices(send):
    """Wait for the guest's turn, and return the clickable choices: none if the game is over."""
    choices = None

    def has_choices():
        nonlocal choices
        choices = run_script(send, f"return ({OFFERS})()")
        return choices is not None

    wait_until(has_choices)
    return choices


def join_game(send, link, save_screenshot):
    """Open a hosted game's link in the browser, take a seat, and make the animations fast."""
    run = partial(run_script, send)
    send("/url", url="about:blank")
    send("/url", url=str(link).replace("127.0.0.1", NAME))
    print("secure context:", run("return isSecureContext"), run("return navigator.userAgent"))

    wait_until(lambda: run("return document.getElementById('join-form')?.offsetHeight"))
    save_screenshot("door")
    run("document.getElementById('name').value = 'Cy'")
    run("document.getElementById('join-button').click()")
    run("document.getElementById('speed').value = 'fast'")


def play_game(send, save_screenshot):
    """Click through a game. Check the layout and save a screenshot once for each kind of step."""
    run = partial(run_script, send)
    for click_count in range(MAX_CLICKS):
        choices = wait_for_choices(send)
        is_over = not choices
        wait_until(lambda: run("return !document.querySelector('.status').getAnimations().length"))

        task = run("return document.getElementById('table').dataset.task") or "result"
        if is_over or click_count >= CLICKS_BEFORE_SCREENSHOTS:
            is_new_task = save_screenshot(task)
            if is_new_task:
                layout_problems = run(f"const check =\n{LAYOUT}\nreturn check(false)")
                print(task, layout_problems or "fits")
        if is_over:
            return

        # Step unevenly through the choices, so that the game does not repeat a cycle of asks.
        choice = choices[click_count * 7 // 3 % len(choices)]
        # WebDriver describes an element as an object whose only value is the element's id.
        (element_id,) = choice.values()
        send(f"/element/{element_id}/click")


def main(browser, folder):
    os.environ["CARDTUI_HOME"] = tempfile.mkdtemp()
    # Allow two minutes for each wait: five computer players may take long between a guest's turns.
    programs.TIMEOUT_SECONDS = 120
    with webdriver_session(browser) as send:
        send("/window/rect", width=450, height=720)
        for variant, opponents in OPPONENTS_BY_VARIANT.items():
            save_screenshot = partial(save_new_screenshot, send, folder, f"{browser}-{variant}")
            with hosted(variant, vs=("guest", *opponents), name=None, seed=4) as session:
                join_game(send, session.link, save_screenshot)
                wait_for_client(session)
                play_game(send, save_screenshot)
                print(variant, session.runner.result)


if __name__ == "__main__":
    main(*sys.argv[1:])
