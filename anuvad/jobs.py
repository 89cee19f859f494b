"""Do a long translation in batches: here, on every core or on a cluster, with the same result."""

import atexit
import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar
from uuid import uuid4

from anuvad.translator import BATCH_CHARACTERS, Translator
from rbmt import batching
from rbmt.errors import InputError, Problem

T = TypeVar("T")
R = TypeVar("R")
Work = Callable[[Translator, T], R]

LARGE = 30  # batches; fewer are done before other processes could start
AHEAD = 3  # batches that wait for each local worker
HELD = 16  # batches for each worker, done or not, that wait for their turn to be written
PATIENCE = 20  # seconds for a cluster to answer

_worker = threading.local()


class Workers(NamedTuple):
    """`jobs` is a number of processes, or None for one on each core if the input is large."""

    jobs: int | None = 1
    cluster: str | None = None  # the address of a Dask scheduler


def batched(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    return batching.batched(items, lambda item: size(item) + 1, BATCH_CHARACTERS)


def in_order(
    translator: Translator, work: Work[T, R], batches: Iterator[T], workers: Workers
) -> Iterator[R]:
    """The result of each batch. Only a few batches are held at a time."""
    jobs, cluster = workers
    first = list(islice(batches, LARGE))
    batches, here = chain(first, batches), partial(work, translator)
    large = len(first) >= (LARGE if jobs is None else 2)
    others = _cores(jobs) - 1 if large and jobs != 1 else 0
    if not cluster and not others:
        yield from map(here, batches)
        return
    project = translator.resources.project
    settings = {**translator.settings, "project": project and project.resolve()}
    task = partial(_work, uuid4().hex, settings, work)
    with _cluster(cluster) if cluster else _local(others) as (executor, count):
        pending: deque[Future[R]] = deque()
        for batch in batches:
            if cluster or sum(not future.done() for future in pending) < AHEAD * count:
                pending.append(executor.submit(task, batch))
            else:  # The workers have enough to do, so this process is one of them.
                pending.append(Future())
                pending[-1].set_result(here(batch))
            while pending and (pending[0].done() or len(pending) > HELD * count):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _work(job: str, settings: dict[str, Any], work: Work[T, R], batch: T) -> R:
    """A new job gets a new translator: a cluster's worker may have outlived an edit."""
    if getattr(_worker, "job", None) != job:
        _worker.job = _worker.translator = None
        gc.collect()
        _worker.translator, _worker.job = Translator(**settings), job
    return work(_worker.translator, batch)


def _cores(jobs: int | None) -> int:
    from joblib import cpu_count  # It knows how many cores a container may use.

    return int(min(jobs or cpu_count(), cpu_count()))


def _start_process(thresholds: tuple[int, int, int]) -> None:
    gc.set_threshold(*thresholds)
    atexit.register(os._exit, 0)  # Freeing a translator word by word takes seconds.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent stops it.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker would otherwise wait for ever, if the command were killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _local(count: int) -> Iterator[tuple[Executor, int]]:
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(count, context, _start_process, (gc.get_threshold(),))
    try:
        yield pool, count
    except BrokenProcessPool:
        message = "a worker process died, perhaps for lack of memory; try fewer --jobs"
        raise InputError(Problem("", 0, message)) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(Problem("", 0, 'a cluster needs: pip install "anuvad[cluster]"')) from None
    try:
        with Client(address, timeout=PATIENCE, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=PATIENCE)
            yield client.get_executor(pure=False), sum(client.nthreads().values())
    except (OSError, ValueError, KilledWorker, CancelledError) as error:
        raise InputError(Problem(address, 0, f"the cluster failed: {error}")) from None
