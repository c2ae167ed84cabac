"""Play on the guests' page through WebDriver, in a browser that Playwright cannot drive.

    python -m tests.tools.old_browser firefox FOLDER    # needs firefox and geckodriver
    python -m tests.tools.old_browser webkit FOLDER     # needs WebKitWebDriver, and a display

It prints what is clipped or covered, and leaves a picture of each kind of step in the folder.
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
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from tests.net import programs
from tests.net.helpers import client_at, hosted
from tests.net.programs import until
from tests.net.web.phone import LAYOUT, NAME, OFFERS

GAMES = {"books": ["memory"] * 5, "junior": ["gentle"], "war": ["computer"] * 2}
QUIET = {"network.dns.localDomains": NAME, "network.dns.forceResolve": "127.0.0.1"}
BROWSERS = {
    "firefox": ("geckodriver", {"moz:firefoxOptions": {"args": ["-headless"], "prefs": QUIET}}),
    "webkit": ("WebKitWebDriver", {}),
}


@contextmanager
def session(browser):
    """A function that sends a WebDriver command, and returns its answer."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    program, capabilities = BROWSERS[browser]
    driver = subprocess.Popen([program, f"--port={port}"], stdout=subprocess.DEVNULL)
    address = f"http://127.0.0.1:{port}/session"

    def send(path, method="POST", **fields):
        body = json.dumps(fields).encode() if method == "POST" else None
        request = Request(address + path, body, {"Content-Type": "application/json"}, method=method)
        return json.load(build_opener(ProxyHandler({})).open(request))["value"]

    def begin():
        with suppress(OSError):
            return send("", capabilities={"alwaysMatch": capabilities})

    try:
        address += f"/{until(begin)['sessionId']}"
        yield send
        send("", "DELETE")
    finally:
        driver.terminate()


def play(send, link, begin, picture):
    def run(script):
        return send("/execute/sync", script=script, args=[])

    def offers():
        return (found := run(f"return ({OFFERS})()")) is not None and [found]

    send("/url", url="about:blank")
    send("/url", url=str(link).replace("127.0.0.1", NAME))
    print("secure context:", run("return isSecureContext"), run("return navigator.userAgent"))
    until(lambda: run("return document.getElementById('join-form')?.offsetHeight"))
    picture("door")
    run("document.getElementById('name').value = 'Cy'")
    run("document.getElementById('join-button').click()")
    run("document.getElementById('speed').value = 'fast'")
    begin()
    for taps in range(2_000):
        (found,) = until(offers)
        until(lambda: run("return !document.querySelector('.status').getAnimations().length"))
        task = run("return document.getElementById('table').dataset.task") or "result"
        if (taps > 5 or not found) and picture(task):
            print(task, run(f"const check =\n{LAYOUT}\nreturn check(false)") or "fits")
        if not found:
            return
        (element,) = found[taps * 7 // 3 % len(found)].values()
        send(f"/element/{element}/click")


def main(browser, folder):
    os.environ["CARDTUI_HOME"] = tempfile.mkdtemp()
    programs.PATIENCE = 120  # Five computers may take long between two turns.
    with session(browser) as send:
        send("/window/rect", width=450, height=720)
        for game, vs in GAMES.items():

            def picture(name, game=game):
                file = Path(folder, f"{browser}-{game}-{name}.png")
                if is_new := not file.exists():
                    file.write_bytes(base64.b64decode(send("/screenshot", "GET")))
                return is_new

            with hosted(game, ("guest", *vs), None, seed=4) as table:
                play(send, table.link, lambda table=table: client_at(table), picture)
                print(game, table.runner.result)


if __name__ == "__main__":
    main(*sys.argv[1:])
