"""Calls a user's function so that one which never returns costs only its time limit."""

import contextlib
import contextvars
import copy
import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import meldpath
from meldpath.core.board import Board
from meldpath.core.hand import Hand
from meldpath.crosscheck.questions.question import Args, Function

_POLL = 0.05  # Seconds. On Windows a longer wait would hold up Ctrl-C.
_TRIES_TO_STOP = 10
_LIBRARIES = str(Path(meldpath.__file__).parent), str(Path(threading.__file__).parent)


class OutOfTime(TimeoutError):
    """The function, or the search on its model, did not end within the time limit."""


def call(function: Function, args: Args) -> Any:
    answer = function(*copied(args))
    return list(answer) if isinstance(answer, Iterator) else answer


def copied(args: Args) -> Args:
    """For a user's function, which may change its arguments."""
    return tuple(map(_copy, args))


def _copy(value: Any) -> Any:
    if isinstance(value, Hand | Board):
        return value
    try:
        return copy.deepcopy(value)
    except TypeError:  # An open file, say.
        return value


def call_within(time_limit: float | None, function: Function, args: Args) -> Any:
    """The function runs in a thread, since a signal cannot end a loop that catches everything, a
    solver's C++, or anything at all outside the main thread.
    """
    if time_limit is None:
        return call(function, args)
    outcome: Future[Any] = Future()

    def work() -> None:
        try:
            outcome.set_result(call(function, args))
        except BaseException as error:
            outcome.set_exception(error)

    worker = threading.Thread(target=contextvars.copy_context().run, args=[work], daemon=True)
    worker.start()
    end = time.monotonic() + time_limit
    try:
        while worker.is_alive() and time.monotonic() < end:
            worker.join(_POLL)
        if outcome.done():
            worker.join()
            return outcome.result()
        frame = sys._current_frames().get(worker.ident or 0)
        where = place(traceback.extract_stack(frame)) if frame else ""
    finally:
        _stop(worker)
    warning = ", and may still be running" if worker.is_alive() else ""
    raise OutOfTime(f"your function gave no answer within {time_limit:g} s{where}{warning}")


def _stop(worker: threading.Thread) -> None:
    """Raises SystemExit in the thread, which takes it at its next line of Python."""
    for _ in range(_TRIES_TO_STOP):
        frame = sys._current_frames().get(worker.ident or 0) if worker.is_alive() else None
        if frame is None:
            return
        solver = frame.f_locals.get("self")
        if type(solver).__name__ == "CpSolver":
            solver.stop_search()  # type: ignore[union-attr]
        _raise_exit_in(worker.ident or 0)
        worker.join(_POLL)


def _raise_exit_in(thread: int) -> None:
    """Until some thread has taken such an exception, Python 3.11 lets no thread that is under a
    debugger, a profiler or coverage enter a function. That one may be blocked, so we take one too.
    """
    send = ctypes.pythonapi.PyThreadState_SetAsyncExc
    with contextlib.suppress(InterruptedError):
        send(ctypes.c_ulong(thread), ctypes.py_object(SystemExit))
        send(ctypes.c_ulong(threading.get_ident()), ctypes.py_object(InterruptedError))


def place(stack: traceback.StackSummary) -> str:
    """The innermost line that is the user's own, in brackets, to follow a message."""
    own = [
        frame
        for frame in stack
        if not frame.filename.startswith(_LIBRARIES) and "site-packages" not in frame.filename
    ]
    return f" (in {own[-1].name}, line {own[-1].lineno})" if own else ""
