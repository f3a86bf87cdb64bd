"""Runs a user's code in a process of its own, since nothing less can always be stopped.

On Linux the worker is a fork, and so has all that the caller has. Elsewhere a fork is not safe, so
loky starts a fresh Python, and the code is sent to it.
"""

import faulthandler
import io
import math
import multiprocessing
import os
import pickle
import random
import re
import signal
import sys
import tempfile
import threading
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from meldpath.crosscheck.questions.forms import brief
from meldpath.crosscheck.report import Words

FORKS = sys.platform == "linux"

# Starts the clock with so many seconds on it, or stops it with infinity. The second argument is
# what the caller is to know if the worker ends before the next call.
Clock = Callable[[float, Any], None]
Job = Callable[[Any, Clock], Any]

_POLL = 0.05  # Seconds. On Windows a longer wait would hold up Ctrl-C.
_GRACE = 1.0  # Seconds for the worker to end itself, once its time is up.
_FOR_EVER = 10**6
_FRAME = re.compile(r'  File "(.*)", line (\d+) in (.*)')


class Stopped(Exception):
    """The worker ran out of time, or ended by itself."""

    def __init__(
        self, status: int | None, stack: list[traceback.FrameSummary], last_word: Any
    ) -> None:
        self.status = status  # None if it was out of time.
        self.stack, self.last_word = stack, last_word


class Worker:
    """Does a job on one request after another. If its process ends, the next request starts one."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._process: Any = None
        self._pipe: Any = None

    def ask(self, request: Any) -> Any:
        """Returns what the job returns, and raises what it raises."""
        try:
            self._hand_over(request)
            kind, content = self._reply()
        except BaseException:  # Ctrl-C too.
            self.stop()
            raise
        if kind == "raised":
            raise content
        return content

    def _hand_over(self, request: Any) -> None:
        if self._process is not None and can_travel(request):
            with suppress(OSError):  # If the worker has ended, the wait for its reply says so.
                self._pipe.send_bytes(_dumps(request))
            return
        self.stop()  # A fork is born with its first request, so that one need not pickle.
        if FORKS:
            context: Any = multiprocessing.get_context("fork")
            work: Any = self.job, request
        else:
            from loky.backend import get_context

            context, work = get_context("loky"), _dumps((self.job, request))
        self._pipe, theirs = context.Pipe()
        handle, self._stack_file = tempfile.mkstemp(prefix="meldpath-")
        os.close(handle)
        arguments = theirs, self._pipe if FORKS else None, self._stack_file, work, random.getstate()
        process = context.Process(target=_serve, args=arguments, daemon=False)
        _start(process)
        self._process = process
        theirs.close()

    def _reply(self) -> tuple[str, Any]:
        end, last_word = math.inf, None
        with suppress(EOFError, OSError):
            while True:
                is_working = self._process.is_alive() and time.monotonic() < end + _GRACE
                if not self._pipe.poll(_POLL):
                    if is_working:
                        continue
                    break
                kind, content = pickle.loads(self._pipe.recv_bytes())
                if kind == "clock":
                    end, last_word = content
                elif kind in ("stdout", "stderr"):
                    print(content, end="", file=getattr(sys, kind))
                else:
                    return kind, content
        is_late = time.monotonic() > end
        self._process.join(_POLL if is_late else _GRACE)
        frames = _FRAME.findall(Path(self._stack_file).read_text(errors="replace"))
        stack = [traceback.FrameSummary(file, int(line), name) for file, line, name in frames]
        raise Stopped(None if is_late else self._process.exitcode, stack[::-1], last_word)

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        if os.name == "posix":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)  # With any processes that it has started.
        process.terminate()
        process.join()
        self._pipe.close()
        os.remove(self._stack_file)


def _start(process: Any) -> None:
    """Python lets no member of a pool have children, lest they outlive it. Ours end themselves."""
    caller = multiprocessing.current_process()
    was_a_daemon, caller.daemon = caller.daemon, False
    try:
        process.start()
    finally:
        caller.daemon = was_a_daemon


def can_travel(value: Any) -> bool:
    try:
        pickle.loads(_dumps(value))
    except Exception:
        return False
    return True


def _dumps(value: Any) -> bytes:
    if FORKS:
        return pickle.dumps(value)
    from meldpath.crosscheck.subjects import packing

    return packing.dumps(value)


def _serve(pipe: Any, callers_end: Any, stack_file: str, work: Any, chance: Any) -> None:
    """The worker's whole life. It ends when the caller's end of the pipe closes."""
    global FORKS
    FORKS = callers_end is not None
    if os.name == "posix":
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        os.setsid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the caller, who then ends us.
    warnings.simplefilter("ignore")
    random.setstate(chance)
    lock = threading.Lock()

    def send(kind: str, content: Any) -> None:
        message = _dumps((kind, content))
        with lock:
            pipe.send_bytes(message)

    def clock(seconds: float, last_word: Any) -> None:
        watchdog.set(seconds)
        send("clock", (watchdog.end, last_word))

    sys.stdout, sys.stderr = _Relay("stdout", send).as_text(), _Relay("stderr", send).as_text()
    with open(stack_file, "w") as stack, suppress(EOFError, OSError):
        if FORKS:
            callers_end.close()
        watchdog = _Watchdog(stack, lock)
        while True:
            try:
                if isinstance(work, bytes):
                    work = pickle.loads(work)
                job, request = work
                reply = "returned", job(request, clock)
            except BaseException as error:
                reply = "raised", sendable(error)
            watchdog.set(math.inf)
            send(*reply)
            work = job, pickle.loads(pipe.recv_bytes())


class _Watchdog:
    """Once the time is up, it writes down where the worker is, and ends it. The caller could not
    do the first, and may have been killed before it can do the second.
    """

    def __init__(self, stack: TextIO, sending: threading.Lock) -> None:
        self.stack, self.sending, self.end = stack, sending, math.inf
        if FORKS:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            faulthandler.register(signal.SIGALRM, stack, all_threads=True, chain=True)
        threading.Thread(target=self._watch, daemon=True).start()

    def set(self, seconds: float) -> None:
        """A loop in C lets no thread run, so a timer that needs none comes a little later. It is
        not the first choice, since it can crash on a stack that Python is changing.
        """
        self.end = time.monotonic() + seconds
        later = seconds + _GRACE / 2 if seconds < _FOR_EVER else 0
        if FORKS:  # A fork cannot use faulthandler's own timer, if the caller had one running.
            signal.setitimer(signal.ITIMER_REAL, later)
        elif later:
            faulthandler.dump_traceback_later(later, exit=True, file=self.stack)
        else:
            faulthandler.cancel_dump_traceback_later()

    def _watch(self) -> None:
        while True:
            time.sleep(_POLL)
            with self.sending:
                if time.monotonic() > self.end:
                    faulthandler.dump_traceback(self.stack, all_threads=True)
                    os._exit(1)


class _Relay(io.BufferedIOBase):
    """Hands what is printed to the caller, whose own stream may be a notebook's cell."""

    def __init__(self, name: str, send: Callable[[str, Any], None]) -> None:
        self.name, self.send = name, send

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.send(self.name, bytes(data).decode(errors="replace"))
        return len(data)

    def as_text(self) -> Any:
        return io.TextIOWrapper(self, "utf-8", "replace", "", write_through=True)


def sendable(value: Any) -> Any:
    """A value that can go back to the caller. An exception takes its traceback along, as a note."""
    if not isinstance(value, BaseException):
        return value if can_travel(value) else Words(brief(value))
    trace = "".join(traceback.format_tb(value.__traceback__))
    if not can_travel(value):
        value = RuntimeError(f"{type(value).__name__}: {value}")
    if trace:
        value.add_note(f"Raised in the process that ran your code:\n{trace.rstrip()}")
    return value
