"""Running tasks that write files on Dask's workers."""

import contextlib
import os
import shutil
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import distributed

from myriad import _checks
from myriad._checks import Progress
from myriad._models import ModelWarning
from myriad._scene import DetailWarning

Said = list[Warning]
SCRATCH = ".partial"
_turns = threading.Lock()


@contextlib.contextmanager
def turn() -> Iterator[Said]:
    """A draw or a build fills the GPU or the cores, so a worker's threads take turns. Its warnings are kept."""
    said: Said = []
    with _turns, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield said
    said += [one.message for one in caught if isinstance(one.message, ModelWarning | DetailWarning)]


def count_cores() -> int:
    return len(os.sched_getaffinity(0))


@contextlib.contextmanager
def open_client(
    given: distributed.Client | None, count_workers: Callable[[], int], threads: int
) -> Iterator[distributed.Client]:
    if given is not None:
        yield _checks.instance(given, "client", distributed.Client)
        return
    with (
        distributed.LocalCluster(
            n_workers=count_workers(),
            threads_per_worker=threads,
            memory_limit=0,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def run_tasks(
    client: distributed.Client,
    function: Callable[..., Said],
    tasks: Sequence[tuple[Any, ...]],
    progress: Progress | None,
) -> Iterator[tuple[int, Said | BaseException]]:
    """Gives each task's number and outcome, as they end."""
    futures = client.map(function, *zip(*tasks, strict=True), pure=False)
    numbers = {future: number for number, future in enumerate(futures)}
    try:
        suspects = []
        for done, future in enumerate(distributed.as_completed(futures, loop=client.loop), 1):
            if isinstance(future.exception(), distributed.KilledWorker):
                suspects.append(numbers[future])
            else:
                yield numbers[future], future.exception() or future.result()
            if progress is not None:
                progress(done / len(tasks))
        # Dask blames all the tasks that a dying worker held, so each gets a try on its own.
        for number in suspects:
            future = client.submit(function, *tasks[number], pure=False)
            yield number, future.exception() or future.result()
    finally:
        client.cancel(futures)


def pass_on(outcome: Said | BaseException) -> None:
    if isinstance(outcome, BaseException):
        raise outcome
    for warning in outcome:
        warnings.warn(warning, stacklevel=3)


@contextlib.contextmanager
def scratch_in(folder: Path) -> Iterator[None]:
    """What a worker leaves half written as it dies lies there."""
    (folder / SCRATCH).mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        shutil.rmtree(folder / SCRATCH, ignore_errors=True)
