"""Sharing a plan's deals among processes, and getting them back in order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from time import monotonic

from cardtui.arena.plan import Plan, Played, Runner
from cardtui.core.errors import InputError

SECONDS_A_PARCEL = 0.05  # A message for each deal would keep the parent busy.
MOST_JOBS_A_CORE = 4

Parcel = list[list[Played] | InputError]


def play_deals(plan: Plan, jobs: int) -> Generator[list[Played], None, None]:
    """Each deal's games, in the same order for any `jobs`. Closing this stops the workers."""
    jobs = min(jobs, plan.deals, MOST_JOBS_A_CORE * (os.cpu_count() or 1))
    if jobs == 1:
        yield from Runner(plan).play(range(plan.deals))
        return
    with ExitStack() as stack:
        before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        stack.callback(signal.signal, signal.SIGTERM, before)  # Exiting stops the workers.
        with _unborn_workers_ignore_ctrl_c():
            shares = [range(first, plan.deals, jobs) for first in range(jobs)]
            workers = [stack.enter_context(_worker(plan, share)) for share in shares]
        for deal in range(plan.deals):
            yield next(workers[deal % jobs])


@contextmanager
def _unborn_workers_ignore_ctrl_c() -> Iterator[None]:
    """Ctrl-C reaches workers too, perhaps before any code of ours runs in them.

    A new process inherits a blocked signal, and the parent gets its own once it is unblocked.
    """
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it would unblock the signal.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _worker(plan: Plan, deals: range) -> Iterator[Iterator[list[Played]]]:
    # Spawning works everywhere, and forking is unsafe beside the progress bar's thread.
    context = multiprocessing.get_context("spawn")
    inbox, outbox = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(plan, deals, outbox))
    with inbox:
        with outbox:
            process.start()
        try:
            yield _received(inbox)
        finally:
            process.kill()
            process.join()


def _received(inbox: Connection) -> Iterator[list[Played]]:
    while True:
        try:
            parcel: Parcel = inbox.recv()
        except (EOFError, OSError):
            raise InputError(
                "a worker process died: run again with --jobs 1 to see the cause"
            ) from None
        for deal in parcel:
            if isinstance(deal, InputError):
                raise deal
            yield deal


def _work(plan: Plan, deals: range, outbox: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    sys.stdout = sys.stderr  # which keeps no finished line back, to be lost when we are stopped
    with suppress(BrokenPipeError):  # The parent is gone.
        for parcel in _parcels(plan, deals):
            outbox.send(parcel)


def _die_with_parent() -> None:
    """A parent that is killed outright cannot stop a worker whose bot never answers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _parcels(plan: Plan, deals: range) -> Iterator[Parcel]:
    parcel: Parcel = []
    due = monotonic()
    try:
        for games in Runner(plan).play(deals):
            parcel.append(games)
            if monotonic() >= due:
                yield parcel
                parcel, due = [], monotonic() + SECONDS_A_PARCEL
    except InputError as error:
        parcel.append(error)  # in its place, so that the earliest failure is the one reported
    yield parcel
