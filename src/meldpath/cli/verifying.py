"""The `verify` subcommand."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

from meldpath.cli import flags
from meldpath.cli.arguments import Options, argument, command, number, switch
from meldpath.cli.output import report
from meldpath.core.arguments import whole_number
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_THREADS
from meldpath.core.progress import Progress
from meldpath.crosscheck.report import Report
from meldpath.drawing.columns import columns

_MOST_WORKERS_ON_WINDOWS = 61  # A process pool there refuses more.


@command(
    "--seed 7",
    flags.SEED,
    flags.JSON,
    switch("--exhaustive", "also every one-suit hand and every small board; takes minutes"),
    number("--workers", "N", "local processes (default: one for each core)"),
    argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster"),
)
def verify(options: Options) -> int:
    """Check our own backends against each other."""
    from meldpath.crosscheck.verify import shards as verification  # It loads every model.
    from meldpath.crosscheck.verify.figures import KNOWN

    shards = verification.plan(options.seed, options.exhaustive)
    with _executor(options) as executor, Progress(unit=" shards", total=len(shards)) as progress:
        result = verification.verify(executor, shards, progress.advance)

    headings = ["question", "inputs", "compared", "cases", "result"]
    rows = [
        [*key, row.cases, "DISAGREE" if row.failures else "agree"]
        for key, row in result.rows.items()
    ]
    counts = [[name, result.figures[name], known] for name, known in KNOWN.items()]
    failures = [
        f"{compared}, under {rules}:\n{Report(question, row.cases, options.seed, failure)}"
        for (question, _, compared), row in result.rows.items()
        for rules, failure in row.failures[:1]
    ]
    parts = [
        columns([headings, *rows]),
        columns([["figure", "counted", "known"], *counts]),
        *failures,
    ]
    parts.append("All agree." if result.passed else "There is a disagreement.")
    data = {
        "passed": result.passed,
        "seed": options.seed,
        "comparisons": [dict(zip(headings, row)) for row in rows],
        "figures": [dict(zip(("figure", "counted", "known"), row)) for row in counts],
        "failures": failures,
    }
    report(options, "\n\n".join(parts), data)
    return int(not result.passed)


@contextmanager
def _executor(options: Options) -> Iterator[Executor]:
    if options.scheduler:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--scheduler needs Dask; pip install 'dask[distributed]'") from None
        try:
            client = Client(options.scheduler, timeout=10)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler at {options.scheduler}: {error}") from None
        with client:
            yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        return
    workers = os.cpu_count() or 1
    if options.workers is not None:
        workers = whole_number(options.workers, "--workers", 1, MAX_THREADS)
    if sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    # Ctrl-C is for this process alone, which then ends the others.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield pool
    except BaseException:
        for process in multiprocessing.active_children():
            process.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
