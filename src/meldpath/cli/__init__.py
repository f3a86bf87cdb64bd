"""The `meldpath` command. It imports only what the subcommand at hand needs."""

import sys

from meldpath.cli.streams import complain, is_closed_pipe, prepare, reading, write_bytes
from meldpath.core.errors import InputError, SolveTimeout
from meldpath.judges import PROBLEMS, judge


def main(arguments: list[str] | None = None) -> int:
    try:
        prepare()
        return _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return 130
    except (InputError, ImportError, OSError, MemoryError) as error:
        return _status_after(error)


def _status_after(error: BaseException) -> int:
    if isinstance(error, OSError) and is_closed_pipe(error):
        # The last answers are written on the way out, perhaps after a fault in the input.
        earlier = error.__context__
        return _status_after(earlier) if isinstance(earlier, InputError) else 0
    if isinstance(error, MemoryError):
        complain("the input needs more memory than there is")
    elif isinstance(error, OSError) and error.filename:
        complain(f"{error.filename}: {error.strerror}")
    else:
        complain(str(error))
    return 3 if isinstance(error, SolveTimeout) else 2


def _run(arguments: list[str]) -> int:
    plain = len(arguments) in (2, 3) and not arguments[-1].startswith("-")
    if plain and arguments[0] == "judge" and arguments[1] in PROBLEMS:
        # Loading the parser would take as long as 20,000 hands do.
        with reading(arguments[2] if arguments[2:] else "-") as stream:
            judge(arguments[1], stream, write_bytes)
        return 0
    from meldpath.cli.parser import run

    return run(arguments)
