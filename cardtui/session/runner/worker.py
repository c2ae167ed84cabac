"""A background thread that runs jobs one at a time, in the order in which they were given."""

import weakref
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from threading import Thread

from cardtui.core.errors import IllegalMove, InputError

Job = Callable[..., object]


class Worker:
    """A queue of jobs, with a thread of its own that runs the jobs in order.

    Unlike the threads of a `ThreadPoolExecutor`, the thread is a daemon, so a bot in an endless
    loop cannot stop the program from exiting. The thread ends when the `Worker` is garbage
    collected.

    Threads: any thread may call `post`. Any thread but the worker's own may call `call`; the
    worker's own thread would wait for itself for ever. `on_failure` runs on the worker's thread.
    """

    def __init__(self, on_failure: Callable[[BaseException], None]) -> None:
        """Start the thread. `on_failure` is given each unexpected exception that a job raises."""
        self._on_failure = on_failure
        # The jobs that are waiting to run. None in the queue tells the thread to end.
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        Thread(target=_run_jobs, args=(self._jobs,), daemon=True).start()
        weakref.finalize(self, self._jobs.put, None)

    def post(self, job: Job, *arguments: object) -> None:
        """Queue a job and return at once. Any exception from the job goes to `on_failure`."""
        self._jobs.put(partial(self._run_job, partial(job, *arguments), None))

    def call(self, job: Job, *arguments: object) -> None:
        """Queue a job, wait until the job has run, and raise any exception that the job raised.

        `IllegalMove` and `InputError` only refuse the caller's request, so they are not passed to
        `on_failure`. Every other exception is passed to `on_failure` as well as being raised.
        """
        outcome: Future[None] = Future()
        self._jobs.put(partial(self._run_job, partial(job, *arguments), outcome))
        outcome.result()

    def _run_job(self, job: Job, outcome: Future[None] | None) -> None:
        """Run a job, and report how the job ended through `outcome` if a caller is waiting."""
        try:
            job()
        except BaseException as error:
            is_refusal = isinstance(error, IllegalMove | InputError)
            if outcome is None or not is_refusal:
                self._on_failure(error)
            if outcome is not None:
                outcome.set_exception(error)
        else:
            if outcome is not None:
                outcome.set_result(None)


def _run_jobs(jobs: SimpleQueue[Job | None]) -> None:
    """Run each job from a queue until the queue yields None."""
    while job := jobs.get():
        job()
        # A job refers to its `Worker`. Holding the job while idle would keep the `Worker` from
        # being garbage collected, and the thread would never end.
        del job
