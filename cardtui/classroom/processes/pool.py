"""The standard library's pool of processes, made to stop at once and to keep results in order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

from cardtui.core.errors import InputError

Task = TypeVar("Task")
Done = TypeVar("Done")
MOST_JOBS_A_CORE = 4
MOST_JOBS_ON_WINDOWS = 61  # which is as many as it can wait for
AHEAD = 3  # tasks for each worker, so that one slow task does not idle the others
GRACE = 1.0  # seconds for a worker to stop by itself

# A worker that ended half way through sending a result would hang the pool.
_between_tasks = threading.Lock()


def map_in_processes(
    work: Callable[[Task], Done],
    tasks: Iterable[Task],
    jobs: int,
    clean_up: Callable[[], None] | None = None,
) -> Generator[Done, None, None]:
    """Each task's result, in the order of the tasks, which are taken only as they are needed.

    Closing this stops the workers, each of which calls `clean_up` first.
    """
    jobs = min(jobs, max_jobs())
    pending: deque[Future[Done]] = deque()
    try:
        with _pool(jobs, clean_up) as pool:
            for task in tasks:
                with _unborn_workers_ignore_ctrl_c():
                    pending.append(pool.submit(_do, work, task))
                if len(pending) > AHEAD * (jobs - 1):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
    except BrokenProcessPool:
        raise InputError("a worker process died: run again with --jobs 1 to see why") from None


def max_jobs() -> int:
    most = MOST_JOBS_A_CORE * (os.cpu_count() or 1)
    return min(most, MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else most


@contextmanager
def _pool(jobs: int, clean_up: Callable[[], None] | None) -> Iterator[ProcessPoolExecutor]:
    # Spawning works everywhere, and forking is unsafe beside the progress bar's thread.
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)  # It is cut even if we are killed outright.
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (lifeline, clean_up))
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield pool
    finally:
        our_end.close()
        last_resort = threading.Timer(2 * GRACE, _kill_workers)
        last_resort.start()
        pool.shutdown()
        last_resort.cancel()
        lifeline.close()
        signal.signal(signal.SIGTERM, before)


def _kill_workers() -> None:
    for worker in multiprocessing.active_children():
        worker.kill()


@contextmanager
def _unborn_workers_ignore_ctrl_c() -> Iterator[None]:
    """Ctrl-C reaches workers too, perhaps before any code of ours runs in them.

    A new process inherits a blocked signal, and the parent gets its own once it is unblocked.
    """
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection, clean_up: Callable[[], None] | None) -> None:
    def stop(*_: object) -> None:
        if clean_up:
            clean_up()
        os._exit(0)

    def stop_when_cut() -> None:
        with suppress(OSError):  # which is how Windows tells of it
            lifeline.poll(None)
        _between_tasks.acquire(timeout=GRACE)
        stop()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if clean_up:
        signal.signal(signal.SIGTERM, stop)  # which the pool sends once any worker has gone
        signal.signal(getattr(signal, "SIGHUP", signal.SIGTERM), stop)
    sys.stdout = sys.stderr  # which keeps no finished line back, to be lost when we are stopped
    _between_tasks.acquire()
    threading.Thread(target=stop_when_cut, daemon=True).start()


def _do(work: Callable[[Task], Done], task: Task) -> Done:
    _between_tasks.release()
    try:
        return work(task)
    finally:
        _between_tasks.acquire()
