"""How a worker runs jobs on its own thread, and reports their errors."""

import gc
import threading

import pytest

from cardtui import IllegalMove
from cardtui.session.runner.worker import Worker
from tests.net.programs import wait_until


def refuse():
    raise IllegalMove("not now")


def test_jobs_are_done_in_order_and_off_the_callers_thread():
    worker = Worker(print)
    done = []
    for number in range(50):
        worker.post(done.append, number)
    worker.call(lambda: done.append(threading.current_thread()))
    assert done[:50] == list(range(50))
    assert done[50] is not threading.current_thread()


def test_a_refusal_goes_only_to_whoever_waits_and_any_other_failure_is_reported():
    failures = []
    worker = Worker(failures.append)
    with pytest.raises(IllegalMove):
        worker.call(refuse)
    assert failures == []
    worker.post(refuse)
    with pytest.raises(ZeroDivisionError):
        worker.call(divmod, 1, 0)
    assert [type(error) for error in failures] == [IllegalMove, ZeroDivisionError]


def test_its_thread_ends_once_nobody_can_give_it_a_job():
    threads = []
    Worker(print).call(lambda: threads.append(threading.current_thread()))
    gc.collect()
    assert wait_until(lambda: not threads[0].is_alive())
