"""The `meldpath` command. It imports only what the subcommand at hand needs."""

import os
import sys

from meldpath.cli.streams import Input, prepare, write_bytes
from meldpath.core.errors import InputError, SolveTimeout
from meldpath.judges import PROBLEMS, judge


def main(arguments: list[str] | None = None) -> int:
    prepare()
    try:
        try:
            return _run(sys.argv[1:] if arguments is None else arguments)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Or Python would complain when it flushes the same output again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except SolveTimeout as error:
        return _fail(str(error), 3)
    except (InputError, ImportError) as error:
        return _fail(str(error), 2)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 2)
    except MemoryError:
        return _fail("the input needs more memory than there is", 2)


def _run(arguments: list[str]) -> int:
    plain = len(arguments) in (2, 3) and not arguments[-1].startswith("-")
    if plain and arguments[0] == "judge" and arguments[1] in PROBLEMS:
        # Loading the parser would take as long as 20,000 hands do.
        with Input(arguments[2] if arguments[2:] else "-") as stream:
            judge(arguments[1], stream, write_bytes)
        return 0
    from meldpath.cli.parser import run

    return run(arguments)


def _fail(message: str, status: int) -> int:
    print(f"meldpath: {message}", file=sys.stderr)
    return status
