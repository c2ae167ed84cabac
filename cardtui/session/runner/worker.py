"""A thread that does jobs one at a time, in the order given."""

import weakref
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from threading import Thread

from cardtui.core.errors import IllegalMove, InputError

Job = Callable[..., object]


class Worker:
    """Unlike an executor's, its thread is a daemon, so an endless bot cannot hold up the exit."""

    def __init__(self, on_failure: Callable[[BaseException], None]) -> None:
        self._on_failure = on_failure
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        Thread(target=_work, args=(self._jobs,), daemon=True).start()
        weakref.finalize(self, self._jobs.put, None)

    def post(self, job: Job, *arguments: object) -> None:
        """Have a job done soon."""
        self._jobs.put(partial(self._do, partial(job, *arguments), None))

    def call(self, job: Job, *arguments: object) -> None:
        """Have a job done, and wait. A refusal is raised here, and is no failure."""
        done: Future[None] = Future()
        self._jobs.put(partial(self._do, partial(job, *arguments), done))
        done.result()

    def _do(self, job: Job, done: Future[None] | None) -> None:
        try:
            job()
        except BaseException as error:
            if not (done and isinstance(error, IllegalMove | InputError)):
                self._on_failure(error)
            if done:
                done.set_exception(error)
        else:
            if done:
                done.set_result(None)


def _work(jobs: SimpleQueue[Job | None]) -> None:
    while job := jobs.get():
        job()
        del job  # or this thread would keep its worker alive, and so itself
