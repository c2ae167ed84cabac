"""Record the conversations in tests/fixtures/protocol, for a new version of the protocol.

Run it as `python -m tests.tools.record_protocol`.
"""

import asyncio
import json
import os
import tempfile

from tests.net.helpers import hello_fields, hosted, raw_guest, wait_for_client
from tests.net.recordings import RECORDED_GAME_OPTIONS, recording_path


async def record_game(variant):
    """Play a game as a guest who makes the first legal move, and return the recording's lines."""
    lines = []

    async def send(kind, **fields):
        """Send the host a message, and add the message to the recording."""
        lines.append("guest " + json.dumps({"type": kind, **fields}, separators=(",", ":")))
        await guest.send(kind, **fields)

    async def receive(kind):
        """Return the host's next message of a kind, and record every message up to that one."""
        count_before = len(guest.texts)
        message = await guest.receive(kind)
        lines.extend(f"host {text}" for text in guest.texts[count_before:])
        return message

    with hosted(variant, name=None, **RECORDED_GAME_OPTIONS[variant]) as host:
        async with raw_guest(host.link, hello=False) as guest:
            await send("Hello", **hello_fields(host.link) | {"name": "Ana"})
            await receive("Roster")
            wait_for_client(host)
            game_id = (await receive("Begin"))["game"]

            while True:
                frames = await receive("Frames")
                if frames["tally"]:  # The host sends the tally of wins only when the game is over.
                    break
                if frames["moves"]:
                    frame_count = frames["first"] + len(frames["frames"])
                    await send("Play", game=game_id, answers=frame_count, move=frames["moves"][0])
            await send("Bye")
    return lines


def main():
    for variant in RECORDED_GAME_OPTIONS:
        with tempfile.TemporaryDirectory() as data_dir:
            os.environ["CARDTUI_HOME"] = data_dir
            lines = asyncio.run(record_game(variant))
        recording_path(variant).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
