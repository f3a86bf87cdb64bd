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
from typing import Any

PR_SET_CHILD_SUBREAPER = 36
POSIX = os.name == "posix"


def run(job: dict[str, Any], jobs: "queue.Queue[str]") -> dict[str, Any]:
    given, out, err = (os.path.join(job["folder"], name) for name in ("in", "out", "err"))
    with open(given, "rb") as stdin, open(out, "wb") as stdout, open(err, "wb") as stderr:
        start, floor = time.monotonic(), own_peak()
        try:
            child = subprocess.Popen(
                job["command"], stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=POSIX
            )
        except (OSError, ValueError) as error:
            return {"error": getattr(error, "strerror", None) or str(error)}
        stopped, pause = None, 0.0005
        while (ended := reap(child, wait=False)) is None and not stopped:
            time.sleep(pause := min(1.3 * pause, 0.01))
            limits = {
                "time": time.monotonic() - start > job["seconds"] or not jobs.empty(),
                "output": os.path.getsize(out) > job["most_output"],
                "errors": os.path.getsize(err) > job["most_errors"],
                "memory": status_bytes(child.pid, "VmRSS") > job["most_memory"],
            }
            stopped = next((name for name, passed in limits.items() if passed), None)
        seconds = time.monotonic() - start
        stop(child)
        status, peak = ended or reap(child, wait=True) or (0, 0)
        stop_strays()
        return {
            "status": status,
            "stopped": None if ended else stopped,
            "seconds": seconds,
            "peak": peak,
            "peak_is_bound": peak <= floor + 2**20,
            "read_input": os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0,
        }


def reap(child: "subprocess.Popen[bytes]", wait: bool) -> tuple[int, int] | None:
    """The exit status and the peak memory in bytes, or 0 where the system does not say."""
    if not POSIX:
        status = child.wait() if wait else child.poll()
        return None if status is None else (status, 0)
    pid, status, usage = os.wait4(child.pid, 0 if wait else os.WNOHANG)
    if not pid:
        return None
    child.returncode = os.waitstatus_to_exitcode(status)
    return child.returncode, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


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
    import psutil

    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


def status_bytes(pid: int, field: str) -> int:
    with contextlib.suppress(OSError), open(f"/proc/{pid}/status", "rb") as lines:
        for line in lines:
            if line.startswith(field.encode()):
                return 1024 * int(line.split()[1])
    return 0


def own_peak() -> int:
    return status_bytes(os.getpid(), "VmHWM")


def main() -> None:
    if sys.platform == "linux":
        import ctypes
        import resource

        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Judges allow deep recursion, and so does this: the usual 8 MB would be a false alarm.
        with contextlib.suppress(ValueError):
            resource.setrlimit(
                resource.RLIMIT_STACK, (2**28, resource.getrlimit(resource.RLIMIT_STACK)[1])
            )

    jobs: queue.Queue[str] = queue.Queue()

    def listen() -> None:
        for line in sys.stdin:
            jobs.put(line)
        jobs.put("")

    threading.Thread(target=listen, daemon=True).start()
    with contextlib.suppress(BrokenPipeError):
        while line := jobs.get():
            os.write(1, json.dumps(run(json.loads(line), jobs)).encode() + b"\n")


if __name__ == "__main__":
    main()
