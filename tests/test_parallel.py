"""One long document on several cores."""

import gc
import subprocess
import sys
import threading

import pytest

import corefnb as cn
from corefnb import parallel


@pytest.fixture(scope="module")
def story():
    return "\n\n".join(doc.text for doc in cn.read("samples"))


@pytest.mark.parametrize("method", ["refined", "learned"])
def test_more_cores_give_the_same_result(story, method, monkeypatch):
    monkeypatch.setattr(parallel, "SHARED", 100)
    one, two = (cn.resolve(story, method, jobs=jobs) for jobs in (1, 2))
    assert len(one.chains) > 20
    assert one.to_json() == two.to_json()


@pytest.mark.parametrize(("jobs", "shared"), [(1, False), (2, True)])
def test_a_lone_document_gets_the_cores_that_were_asked_for(jobs, shared):
    def document():
        parts = parallel.in_threads(threading.get_ident, [()] * 8, 8, parallel.SHARED, "")
        return set(parts) != {threading.get_ident()}

    assert list(parallel.in_parallel(document, [()], jobs)) == [shared]


def test_only_a_long_document_shows_progress(story, monkeypatch, capsys):
    cn.resolve(story[:500])
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(parallel, "WATCHED", 50)
    cn.resolve(story[:500])
    shown = capsys.readouterr()
    assert "Reading" in shown.err and "Linking" in shown.err and shown.out == ""


def test_resolve_keeps_the_allowance_of_the_worker_that_calls_it(story, monkeypatch, capsys):
    monkeypatch.setattr(parallel, "WATCHED", 50)
    parallel.within(parallel.Allowance(1, progress=False), cn.resolve, story[:500])
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("jobs", [0, 1.5, "2"])
def test_bad_jobs_are_refused(jobs):
    with pytest.raises(cn.CorefError, match="jobs"):
        cn.resolve("Ada left.", jobs=jobs)


@pytest.mark.parametrize("was_on", [True, False])
def test_the_collector_is_left_as_it_was_found(was_on, request):
    request.addfinalizer(gc.enable)
    (gc.enable if was_on else gc.disable)()
    with pytest.raises(KeyError), parallel.uncollected(parallel.SHARED):
        assert not gc.isenabled()
        raise KeyError
    assert gc.isenabled() == was_on


def test_stopping_early_is_silent(recwarn):
    results = parallel.in_parallel(abs, [(-1,)] * 500, 2)
    assert next(results) == 1
    results.close()
    assert not [warning for warning in recwarn if "tasks" in str(warning.message)]


STOPS_EARLY = """
import threading, time
from importlib import import_module
from corefnb.parallel import in_parallel

queues = import_module("joblib.externals.loky.backend.queues")
synchronize = import_module("joblib.externals.loky.backend.synchronize")
releasing = threading.Event()

def feed_slowly(*arguments, feed=queues.Queue._feed):
    feed(*arguments)
    time.sleep(0.1)

def unlink_slowly(name, unlink=synchronize.sem_unlink):
    unlink(name)
    if threading.current_thread().daemon and not releasing.is_set():
        releasing.set()
        time.sleep(0.1)

queues.Queue._feed, synchronize.sem_unlink = feed_slowly, unlink_slowly
results = in_parallel(abs, [(-1,)] * 50_000, 2)
next(results)
results.close()
releasing.wait(1)
"""


def test_a_process_that_stops_early_lets_its_semaphores_be_released():
    """The thread that releases them is slowed, so that it would lose the race with the exit."""
    run = subprocess.run([sys.executable, "-c", STOPS_EARLY], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
