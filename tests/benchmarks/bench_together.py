"""What hosting costs: six pages play 50 games of books at the real `cardtui host`."""

import asyncio
import os
import subprocess
import sys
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
from tests.benchmarks.meter import cpu_seconds, let_settle, megabytes, opened, scratch_home
from tests.net.helpers import raw_guest
from tests.net.programs import host

GAMES, SEATS, IDLE = 50, 6, 15
AS_A_PAGE = {"wants_words": True, "preferences": {"is_waited_for": True}}


def process_cpu(pid):
    """Unlike a sum over threads, this counts those that have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def round_trip(guests, mover, text, hear):
    """Seconds until the last of the others has heard, and what everyone heard."""
    began = time.perf_counter()
    await mover.socket.send_str(text)
    heard = {guest: await hear(guest) for guest in guests if guest is not mover}
    took = time.perf_counter() - began
    return took, heard | {mover: await hear(mover)}


async def next_text(guest):
    while '"type":"Roster"' in (text := await guest.socket.receive_str())[:20]:
        pass
    return text


async def play_game(guests, luck, delays, sizes):
    game = [await guest.hear("Begin") for guest in guests].pop()["game"]
    frames = {guest: await guest.hear("Frames") for guest in guests}
    while mover := next((guest for guest in guests if frames[guest]["moves"]), None):
        own = frames[mover]
        play = {"type": "Play", "game": game, "answers": own["first"] + len(own["frames"])}
        text = msgspec.json.encode(play | {"move": luck.choice(own["moves"])}).decode()
        took, heard = await round_trip(guests, mover, text, next_text)
        delays.append(took)
        sizes += map(len, heard.values())
        frames = {guest: msgspec.json.decode(text) for guest, text in heard.items()}


async def hosted_games():
    seats = ",".join(["guest"] * SEATS)
    delays, sizes, memory, luck = [], [], [], Random(1)
    with host("books", "--watch", "--vs", seats, again=["yes"] * (GAMES - 1)) as table:
        async with AsyncExitStack() as stack:
            link, pid = parse_link(table.link), table.process.pid
            enter = stack.enter_async_context
            guests = [await enter(raw_guest(link, **AS_A_PAGE)) for _ in range(SEATS)]
            before = process_cpu(pid)
            for _ in range(GAMES):
                await play_game(guests, luck, delays, sizes)
                memory.append(megabytes(pid))
            return (process_cpu(pid) - before) / len(delays), delays, round(mean(sizes)), memory


def saving(app_state):
    """CPU of the program's own save, and the time of a bare one, over the same records."""
    cpu, bare, path = [], [], app_state.data_dir.data_path / "bare.json"
    for entry in app_state.game_store.list_games().entries[:10]:
        record, file = app_state.game_store.load(entry.id), SaveFile(app_state.data_dir)
        for count in range(len(record.moves)):
            so_far = structs.replace(record, moves=record.moves[:count], result=None)
            data, began = so_far.to_json().encode(), time.process_time()
            file.save(so_far, is_unseen=True)
            cpu.append(time.process_time() - began)
            began = time.perf_counter()
            with path.with_suffix(".tmp").open("wb") as draft:
                draft.write(data)
                draft.flush()
                os.fsync(draft.fileno())
            path.with_suffix(".tmp").replace(path)
            bare.append(time.perf_counter() - began)
        file.release()
    return mean(cpu), median(bare)


async def serve_bare(size):
    sockets = []

    async def relay(request):
        sockets.append(socket := web.WebSocketResponse(compress=False))
        await socket.prepare(request)
        async for _ in socket:
            for each in sockets:
                await each.send_str("x" * size)
        return socket

    app = web.Application()
    app.router.add_get("/ws", relay)
    await (runner := web.AppRunner(app, access_log=None)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    print(runner.addresses[0][1], flush=True)
    await asyncio.Event().wait()


async def bare_broadcast(size):
    command = [sys.executable, "-m", __spec__.name, str(size)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        async with AsyncExitStack() as stack:
            stack.callback(server.kill)
            link = Link("127.0.0.1", int(server.stdout.readline()), "")
            enter = stack.enter_async_context
            guests = [await enter(raw_guest(link, hello=False)) for _ in range(SEATS)]
            trips = [
                await round_trip(guests, guests[n % SEATS], "move", next_text) for n in range(3000)
            ]
            return median(took for took, _ in trips)


async def pings_during_a_slow_save():
    """The longest wait for a ping, while each save takes a second and another guest knocks."""
    slow_disk = "import os, time; os.fsync = lambda file: time.sleep(1); "
    slow_disk += "import cardtui.cli; cardtui.cli.main()"
    waits = []
    with host("war", "--watch", "--vs", "guest,computer", command=["-c", slow_disk]) as table:
        async with raw_guest(link := parse_link(table.link)) as guest:
            until = time.monotonic() + 10  # through the deal's saves, and then those of a move
            while time.monotonic() < until:
                async with raw_guest(link, name="Late"):
                    began = time.perf_counter()
                    await guest.say("Ping")
                    await guest.hear("Ping")
                    waits.append(time.perf_counter() - began)
                if begin := next((it for it in guest.texts if '"Begin"' in it), None):
                    game, move = msgspec.json.decode(begin)["game"], {"type": "war.TurnCards"}
                    await guest.say("Play", game=game, answers=1, move=move)
                await asyncio.sleep(0.15)
            assert "Turned" in "".join(guest.texts)
    return max(waits)


def idle_lobby():
    with opened(
        "host", "pairs", "--bind", "127.0.0.1", "--port", "0", ready="first guest"
    ) as lobby:
        let_settle(lobby, 1)
        before, began = cpu_seconds(lobby), time.monotonic()
        while time.monotonic() < began + IDLE:
            lobby.read()
        return (cpu_seconds(lobby) - before) / IDLE


def main():
    with scratch_home():
        cpu, delays, size, memory = asyncio.run(hosted_games())
        save_cpu, save = saving(AppState())
        broadcast, delay = asyncio.run(bare_broadcast(size)), median(delays)
        print(f"Hosting: {len(delays):,} moves, {size:,} bytes a move to each guest")
        print(f"  CPU a move beyond saving {1e3 * (cpu - save_cpu):.2f} ms (target 2)")
        print(
            f"  move to last guest {1e3 * delay:.2f} ms; bare save {1e3 * save:.2f} and broadcast "
            f"{1e3 * broadcast:.2f}: ratio {delay / (save + broadcast):.2f} (target 3)"
        )
        early, late = median(memory[10:20]), median(memory[-10:])
        print(f"  memory over games 11 to 20 {early:.1f} MB, 41 to 50 {late:.1f} MB")
        ping = asyncio.run(pings_during_a_slow_save())
        print(f"  longest ping while a save takes a second {1e3 * ping:.1f} ms (target 50)")
        print(f"  idle lobby {idle_lobby():.2%} of a core (target 1%)")


if __name__ == "__main__":
    if sys.argv[1:]:
        asyncio.run(serve_bare(int(sys.argv[1])))
    else:
        main()
