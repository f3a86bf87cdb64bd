import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
MELDPATH = [sys.executable, "-m", "meldpath"]
HIDE_NATIVE = "import sys; sys.modules['meldpath.solvers._native'] = None\n"


def meldpath(*arguments, stdin=b"", env=None, **how):
    """Runs the command. Whatever it is given, it never shows a traceback."""
    stdin = stdin.encode() if isinstance(stdin, str) else stdin
    command = [*MELDPATH, *map(str, arguments)]
    env = os.environ | (env or {})
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=300, env=env, **how)
    done.stdout = done.stdout.decode().replace(os.linesep, "\n")
    done.stderr = done.stderr.decode().replace(os.linesep, "\n")
    assert "Traceback" not in done.stderr
    return done


def python(code, **how):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=300, **how
    )


def names(tiles):
    return " ".join(map(str, tiles))


def answer(*arguments, **how):
    """The command's JSON, when it has nothing to complain of."""
    done = meldpath(*arguments, "--json", **how)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def refusal(command, stdin=""):
    """What the command says of bad input, for which it must exit with 2 and need under 2 GB."""

    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))

    done = meldpath(*command.split(), stdin=stdin, preexec_fn=cap if os.name == "posix" else None)
    assert done.returncode == 2, done.stderr
    return done.stderr
