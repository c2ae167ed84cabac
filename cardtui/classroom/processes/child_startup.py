"""How a `Child` begins: it takes the pipes to its parent, and sees that it will not outlive it."""

import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Iterator
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct

from cardtui.session import encoding


class FailureReply(Struct, tag=True):
    """A reply that tells of a fault, with the lines of any traceback."""

    words: str
    trace: tuple[str, ...] = ()

    @staticmethod
    def of(error: Exception) -> "FailureReply":
        return FailureReply(str(error), tuple(getattr(error, "__notes__", ())))


class ParentPipe:
    """Making one leaves the process nothing to read, and sends whatever it prints to stderr."""

    def __init__(self) -> None:
        self._inbox, self._outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        # If it crashes or is stopped, its last words say on which line.
        faulthandler.enable(self._outbox, all_threads=False)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGTERM, self._outbox, all_threads=False, chain=True)
            os.register_at_fork(after_in_child=self._let_go)

    def send(self, reply: object) -> None:
        self._outbox.write(encoding.encode(reply) + b"\n")
        self._outbox.flush()

    def messages(self, kinds: Any) -> Iterator[Any]:
        return map(encoding.make_decoder(kinds), self._inbox)

    def _let_go(self) -> None:
        """A fork, such as a worker of `multiprocessing`, must not write to our parent."""
        os.dup2(0, self._outbox.fileno(), inheritable=False)


def start(lifeline: str, target: str, *arguments: str) -> None:
    parent, main = ParentPipe(), resolve_name(target)
    _end_when_cut(int(lifeline))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
    sys.dont_write_bytecode = True  # Someone's folder is left as it was handed in.
    main(parent, *arguments)


def _end_when_cut(lifeline: int) -> None:
    """End this process, and all that it has started, once the parent has gone."""
    if sys.platform == "linux":  # The kernel does it, as no thread runs during a long call into C.
        import fcntl

        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpgrp())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    if sys.platform != "win32":

        def follow() -> None:
            os.read(lifeline, 1)
            os.killpg(0, signal.SIGKILL)

        threading.Thread(target=follow, daemon=True).start()
