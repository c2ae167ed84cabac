"""Benchmarks of the real `cardtui host` command, with guests that behave as the web page does.

Given a message size as its argument, this module instead runs the minimal broadcast server with
which the host is compared.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import mean, median

import msgspec
from aiohttp import web
from msgspec import structs

from cardtui.app.state import AppState
from cardtui.net.link import Link, parse_link
from cardtui.storage.save_file import SaveFile
from tests.benchmarks.bench_release import ROOT, compare, export_release
from tests.benchmarks.meter import (
    cpu_seconds,
    launched,
    read_until_quiet,
    resident_megabytes,
    temporary_data_dir,
)
from tests.net.helpers import RawGuest, hello_fields, hosted, open_websocket, raw_guest
from tests.net.programs import host
from tests.net.web.phone import Phone, chromium

GAMES = 50
# The host is compared with the latest release in this many pairs of runs, each of this many games.
RELEASE_PAIRS = 9
GAMES_PER_RELEASE_RUN = 15
HANDSHAKES = 15
CPU_SLOWDOWN = 6
SEATS = 6
IDLE_SECONDS = 15
GAMES_TO_SAVE = 10
BARE_BROADCASTS = 3000
# Seconds to keep pinging a host with a slow disk: enough to cover saving the deal and one move.
PING_SECONDS = 10
# The fields of a guest's Hello message that make the host treat the guest as a web page.
WEB_PAGE_HELLO = {"wants_words": True, "preferences": {"is_waited_for": True}}
# A Python program that runs cardtui with every flush to disk taking a second.
SLOW_DISK_PROGRAM = (
    "import os, time; os.fsync = lambda file: time.sleep(1); import cardtui.cli; cardtui.cli.main()"
)
# JavaScript that presses Sit down, and returns the milliseconds until the page has decrypted the
# host's Welcome, on which it puts the join code in the URL. Playwright's own ways of waiting would
# run in the slowed page, and add to the time.
TIME_HANDSHAKE = """() => new Promise((resolve) => {
    document.getElementById("name").value = "Cy";
    const start = performance.now();
    history.replaceState = () => resolve(performance.now() - start);
    document.getElementById("join-button").click();
})"""


class UnencryptedGuest(RawGuest):
    """A guest for the minimal server and for release 1.2.0, neither of which encrypts."""

    async def exchange_keys(self):
        pass

    async def send_text(self, text):
        await self.socket.send_str(text)

    async def receive_text(self):
        return await self.socket.receive_str()


def process_cpu_seconds(pid):
    """Return the CPU time that a process has used, including the time of threads that ended."""
    fields_after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    user_ticks = int(fields_after_name[11])
    system_ticks = int(fields_after_name[12])
    return (user_ticks + system_ticks) / os.sysconf("SC_CLK_TCK")


async def connect_guests(stack, link, guest_class):
    """Connect a guest for every seat, and return the guests. Closing `stack` disconnects them."""
    guests = []
    for _ in range(SEATS):
        guest = guest_class(await stack.enter_async_context(open_websocket(link)))
        await guest.exchange_keys()
        guests.append(guest)
    return guests


async def seat_guests(stack, link, is_release):
    """Give every seat to a guest who behaves as the web page does, and return the guests."""
    guests = await connect_guests(stack, link, UnencryptedGuest if is_release else RawGuest)
    hello = hello_fields(link) | WEB_PAGE_HELLO
    if is_release:
        hello |= {"version": 1, "knows": ["people", "rules-2"]}
    for seat, guest in enumerate(guests):
        await guest.send("Hello", **hello | {"name": f"Pupil {seat}"})
    return guests


async def receive_text(guest):
    """Return the text of the next message that a guest receives, skipping Roster messages."""
    while True:
        text = await guest.receive_text()
        if '"type":"Roster"' not in text[:20]:
            return text


async def time_broadcast(guests, sender, text):
    """Send a message from one guest, and wait for every guest to receive the server's response.

    Return the seconds until all the other guests had the response, and each guest's text.
    """
    start = time.perf_counter()
    await sender.send_text(text)
    responses = {guest: await receive_text(guest) for guest in guests if guest is not sender}
    seconds = time.perf_counter() - start

    responses[sender] = await receive_text(sender)
    return seconds, responses


def guest_to_move(guests, last_messages):
    """Return the first guest whose last Frames message offers a move, or else None."""
    for guest in guests:
        if last_messages[guest]["moves"]:
            return guest
    return None


async def play_game(guests, rng):
    """Play a game with random moves. Return each move's delay, and the size of each response."""
    for guest in guests:
        game_id = (await guest.receive("Begin"))["game"]
    last_messages = {guest: await guest.receive("Frames") for guest in guests}

    delays = []
    sizes = []
    while mover := guest_to_move(guests, last_messages):
        message = last_messages[mover]
        play = {
            "type": "Play",
            "game": game_id,
            "answers": message["first"] + len(message["frames"]),
            "move": rng.choice(message["moves"]),
        }
        seconds, responses = await time_broadcast(guests, mover, msgspec.json.encode(play).decode())
        delays.append(seconds)
        sizes.extend(len(text) for text in responses.values())
        last_messages = {guest: msgspec.json.decode(text) for guest, text in responses.items()}
    return delays, sizes


async def play_hosted_games(game_count=GAMES, is_release=False):
    """Play games of books with a real host and a guest in every seat.

    Return the host's mean CPU time for a move, the delay of each move, the mean size of a message
    to a guest, and the host's memory use after each game.
    """
    rng = Random(1)
    delays = []
    sizes = []
    megabytes = []
    seats = ",".join(["guest"] * SEATS)
    with host(
        "books", "--watch", "--vs", seats, play_again_answers=["yes"] * (game_count - 1)
    ) as program:
        async with AsyncExitStack() as stack:
            pid = program.process.pid
            guests = await seat_guests(stack, parse_link(program.link), is_release)
            start = process_cpu_seconds(pid)
            for _ in range(game_count):
                game_delays, game_sizes = await play_game(guests, rng)
                delays += game_delays
                sizes += game_sizes
                megabytes.append(resident_megabytes(pid))

            cpu_per_move = (process_cpu_seconds(pid) - start) / len(delays)
            return cpu_per_move, delays, round(mean(sizes)), megabytes


def compare_cpu_with_release():
    """Print the host's CPU time for a move, saving included, beside that of the latest release."""

    def cpu_per_move():
        is_release = Path.cwd() != ROOT
        with temporary_data_dir():
            return asyncio.run(play_hosted_games(GAMES_PER_RELEASE_RUN, is_release))[0]

    with tempfile.TemporaryDirectory() as release_folder:
        export_release(release_folder)
        compare(
            "CPU a move (target ratio 1.2)", cpu_per_move, release_folder, RELEASE_PAIRS, digits=2
        )


async def handshake_times():
    """Return the seconds that each of several new pages takes to join, in a slowed Chromium."""
    times = []
    # The empty flag gives JavaScript back the optimising compilers that the tests turn off.
    async with chromium("--js-flags=") as browser:
        for _ in range(HANDSHAKES):
            with hosted(vs=()) as session:
                phone = await Phone.open(browser, session.link)
                devtools = await phone.context.new_cdp_session(phone.page)
                await devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
                times.append(await phone.page.evaluate(TIME_HANDSHAKE) / 1000)
                await phone.context.close()
    return times


def bare_save_seconds(path, data):
    """Return the elapsed time to write a temporary file, flush it to disk and rename it."""
    start = time.perf_counter()
    temporary_path = path.with_suffix(".tmp")
    with temporary_path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    temporary_path.replace(path)
    return time.perf_counter() - start


def measure_saving(app_state):
    """Save some stored games again, move by move, both as cardtui does and with a bare write.

    Return the mean CPU time of cardtui's save, and the median elapsed time of the bare write.
    """
    cpu_times = []
    bare_times = []
    bare_path = app_state.data_dir.data_path / "bare.json"
    for entry in app_state.game_store.list_games().games[:GAMES_TO_SAVE]:
        record = app_state.game_store.load(entry.id)
        save_file = SaveFile(app_state.data_dir)
        for move_count in range(len(record.moves)):
            partial_record = structs.replace(record, moves=record.moves[:move_count], result=None)
            data = partial_record.to_json().encode()

            start = time.process_time()
            save_file.save(partial_record, is_unseen=True)
            cpu_times.append(time.process_time() - start)
            bare_times.append(bare_save_seconds(bare_path, data))
        save_file.release()
    return mean(cpu_times), median(bare_times)


async def run_bare_server(message_size):
    """Run a WebSocket server that answers any message by sending filler text to every client.

    The server prints its port, and runs until its process is killed.
    """
    sockets = []

    async def handle_client(request):
        socket = web.WebSocketResponse(compress=False)
        sockets.append(socket)
        await socket.prepare(request)
        async for _ in socket:
            for recipient in sockets:
                await recipient.send_str("x" * message_size)
        return socket

    app = web.Application()
    app.router.add_get("/ws", handle_client)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()

    _, port = runner.addresses[0]
    print(port, flush=True)
    await asyncio.Event().wait()


async def bare_broadcast_seconds(message_size):
    """Return the median time that a minimal server, in its own process, takes to broadcast."""
    command = [sys.executable, "-m", __spec__.name, str(message_size)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        async with AsyncExitStack() as stack:
            stack.callback(server.kill)
            port = int(server.stdout.readline())
            guests = await connect_guests(stack, Link("127.0.0.1", port, ""), UnencryptedGuest)

            delays = []
            for number in range(BARE_BROADCASTS):
                seconds, _ = await time_broadcast(guests, guests[number % SEATS], "move")
                delays.append(seconds)
            return median(delays)


async def play_first_round_of_war(guest):
    """Send a guest's first move in War, if the game has begun. The host ignores any repeat."""
    for text in guest.texts:
        if '"Begin"' in text:
            game_id = msgspec.json.decode(text)["game"]
            await guest.send("Play", game=game_id, answers=1, move={"type": "war.TurnCards"})
            return


async def longest_ping_during_slow_saves():
    """Return the host's slowest answer to a ping, while its disk is slow and more guests arrive."""
    ping_times = []
    command = ["-c", SLOW_DISK_PROGRAM]
    with host("war", "--watch", "--vs", "guest,computer", command=command) as program:
        link = parse_link(program.link)
        async with raw_guest(link) as guest:
            deadline = time.monotonic() + PING_SECONDS
            while time.monotonic() < deadline:
                async with raw_guest(link, name=f"Late {len(ping_times)}"):
                    start = time.perf_counter()
                    await guest.send("Ping")
                    await guest.receive("Ping")
                    ping_times.append(time.perf_counter() - start)
                await play_first_round_of_war(guest)
                await asyncio.sleep(0.15)
            assert "Turned" in "".join(guest.texts)
    return max(ping_times)


def idle_lobby_cpu_share():
    """Return the share of a core that the full-screen lobby uses while waiting for guests."""
    arguments = ("host", "pairs", "--name", "Ben", "--bind", "127.0.0.1", "--port", "0")
    with launched(*arguments, ready_text="first guest") as terminal:
        read_until_quiet(terminal, 1)
        start = cpu_seconds(terminal)
        deadline = time.monotonic() + IDLE_SECONDS
        while time.monotonic() < deadline:
            terminal.read()
        return (cpu_seconds(terminal) - start) / IDLE_SECONDS


def main():
    with temporary_data_dir():
        cpu_per_move, delays, message_size, megabytes = asyncio.run(play_hosted_games())
        cpu_per_save, bare_save = measure_saving(AppState())
        bare_broadcast = asyncio.run(bare_broadcast_seconds(message_size))
        print(f"Hosting: {len(delays):,} moves, {message_size:,} bytes a move to each guest")
        print(f"  CPU a move beyond saving {1e3 * (cpu_per_move - cpu_per_save):.2f} ms (target 2)")

        delay = median(delays)
        ratio = delay / (bare_save + bare_broadcast)
        print(
            f"  move to last guest {1e3 * delay:.2f} ms; bare save {1e3 * bare_save:.2f} "
            f"and broadcast {1e3 * bare_broadcast:.2f}: ratio {ratio:.2f} (target 3)"
        )

        early = median(megabytes[10:20])
        late = median(megabytes[-10:])
        print(f"  memory over games 11 to 20 {early:.1f} MB, 41 to 50 {late:.1f} MB")

        longest_ping = asyncio.run(longest_ping_during_slow_saves())
        print(f"  longest ping while a save takes a second {1e3 * longest_ping:.1f} ms (target 50)")
        print(f"  idle lobby {idle_lobby_cpu_share():.2%} of a core (target 1%)")

        handshakes = asyncio.run(handshake_times())
        print(
            f"  handshake in Chromium slowed {CPU_SLOWDOWN} times: "
            f"median {median(handshakes):.3f} s, longest {max(handshakes):.3f} s (target 0.2)"
        )
    compare_cpu_with_release()


if __name__ == "__main__":
    if len(sys.argv) > 1:
        asyncio.run(run_bare_server(message_size=int(sys.argv[1])))
    else:
        main()
