"""A script that runs one command at a time within limits, and leaves no process behind.

It reads a job as a line of JSON and answers with one. It is a process of its own for two reasons.
A child's peak memory starts from its parent's, so the parent must be small. And when its input
closes, however the checker ended, it can still clean up.
"""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from typing import Any

import psutil

POSIX = os.name == "posix"
PR_SET_CHILD_SUBREAPER = 36
STACK_BYTES = 256 * 2**20
WEIGH_EVERY = 0.05  # Seconds. To find a program's children is to read the table of all processes.


@dataclass
class Usage:
    """The most that a program has been seen to use."""

    seconds: float = 0
    memory: int = 0

    def note(self, seconds: float, memory: int) -> None:
        self.seconds = max(self.seconds, seconds)
        self.memory = max(self.memory, memory)


def run(job: dict[str, Any], jobs: "queue.Queue[str]") -> dict[str, Any]:
    with (
        open(job["in"], "rb") as stdin,
        open(job["out"], "wb") as stdout,
        open(job["err"], "wb") as stderr,
    ):
        start = time.monotonic()
        try:
            child = subprocess.Popen(
                job["command"],
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env=os.environ | job["environment"],
                start_new_session=POSIX,
            )
        except (OSError, ValueError) as error:
            return {"error": getattr(error, "strerror", None) or str(error)}
        used = Usage()
        stopped = watch(child, used, job, jobs)
        wall_seconds = time.monotonic() - start
        stop(child)
        if stopped:
            reap(child, used, wait=True)
        stop_strays()
        inherited = psutil.Process().memory_info().rss + 2**20
        return {
            "status": child.returncode,
            "stopped": stopped,
            "seconds": used.seconds,
            "wall_seconds": wall_seconds,
            "peak": used.memory,
            "peak_is_bound": used.memory <= inherited,
            "read_input": os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0,
        }


def watch(
    child: "subprocess.Popen[bytes]", used: Usage, job: dict[str, Any], jobs: "queue.Queue[str]"
) -> str | None:
    """Waits for the child to end or pass a limit, and returns that limit."""
    start = last_weighed = time.monotonic()
    pause = 0.0005
    while True:
        time.sleep(pause)
        pause = min(1.3 * pause, 0.01)
        reap(child, used, wait=False)
        if child.returncode is not None:
            return None

        now = time.monotonic()
        if now - last_weighed > WEIGH_EVERY:
            weigh_descendants(used)
            last_weighed = time.monotonic()
        checker_has_gone = not jobs.empty()
        if used.seconds > job["seconds"] or now - start > job["wall_seconds"] or checker_has_gone:
            return "time"
        if os.path.getsize(job["out"]) > job["most_output"]:
            return "output"
        if os.path.getsize(job["err"]) > job["most_errors"]:
            return "errors"
        if used.memory > job["most_memory"]:
            return "memory"


def reap(child: "subprocess.Popen[bytes]", used: Usage, wait: bool) -> None:
    """If the child has ended, sets its `returncode` and notes what it used."""
    if not POSIX:
        if wait:
            child.wait()
        child.poll()
        return
    pid, status, usage = os.wait4(child.pid, 0 if wait else os.WNOHANG)
    if pid:
        child.returncode = os.waitstatus_to_exitcode(status)
        unit = 1 if sys.platform == "darwin" else 1024
        used.note(usage.ru_utime + usage.ru_stime, unit * usage.ru_maxrss)


def descendants() -> list[psutil.Process]:
    return psutil.Process().children(recursive=True)


def weigh_descendants(used: Usage) -> None:
    seconds, memory = 0.0, 0
    for process in descendants():
        with contextlib.suppress(psutil.Error):
            times = process.cpu_times()  # Its "children" are those that have ended.
            seconds += times.user + times.system + times.children_user + times.children_system
            memory += process.memory_info().rss
    used.note(seconds, memory)


def stop(child: "subprocess.Popen[bytes]") -> None:
    if POSIX:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    else:
        kill_descendants()


def stop_strays() -> None:
    """On Linux, a descendant that left the process group has become our own child."""
    with contextlib.suppress(ChildProcessError):
        while POSIX:
            if os.waitpid(-1, os.WNOHANG) == (0, 0):
                kill_descendants()
                time.sleep(0.001)


def kill_descendants() -> None:
    for process in descendants():
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


def main() -> None:
    if sys.platform == "linux":
        import ctypes
        import resource

        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Judges allow deep recursion, and so does this: the usual 8 MB would be a false alarm.
        _, hard_limit = resource.getrlimit(resource.RLIMIT_STACK)
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, hard_limit))

    jobs: queue.Queue[str] = queue.Queue()

    def listen() -> None:
        for line in sys.stdin:
            jobs.put(line)
        jobs.put("")

    threading.Thread(target=listen, daemon=True).start()
    with contextlib.suppress(BrokenPipeError):
        for line in iter(jobs.get, ""):
            result = run(json.loads(line), jobs)
            os.write(1, json.dumps(result).encode() + b"\n")


if __name__ == "__main__":
    main()
