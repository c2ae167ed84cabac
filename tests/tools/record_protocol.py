"""Record the conversations in tests/fixtures/protocol, for a new version of the protocol.

Run it as `python -m tests.tools.record_protocol`.
"""

import asyncio
import json
import os
import tempfile

from tests.net.helpers import client_at, hello_fields, hosted, raw_guest
from tests.net.recordings import TABLES, recording_path


async def record(game):
    """Play a game as a guest who makes the first legal move, and return the recording's lines."""
    lines = []

    async def say(kind, **fields):
        lines.append("guest " + json.dumps({"type": kind, **fields}, separators=(",", ":")))
        await guest.say(kind, **fields)

    async def hear(kind):
        heard_before = len(guest.texts)
        message = await guest.hear(kind)
        lines.extend(f"host {text}" for text in guest.texts[heard_before:])
        return message

    with hosted(game, name=None, **TABLES[game]) as host:
        async with raw_guest(host.link, hello=False) as guest:
            await say("Hello", **hello_fields(host.link) | {"name": "Ana"})
            await hear("Roster")
            client_at(host)
            game_id = (await hear("Begin"))["game"]
            while not (frames := await hear("Frames"))["tally"]:
                if frames["moves"]:
                    frame_count = frames["first"] + len(frames["frames"])
                    await say("Play", game=game_id, answers=frame_count, move=frames["moves"][0])
            await say("Bye")
    return lines


def main():
    for game in TABLES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["CARDTUI_HOME"] = home
            lines = asyncio.run(record(game))
        recording_path(game).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
