"""The formats of online judges' problems.

This module imports next to nothing: for a fast judge, Python's start is half of the whole run.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from io import BufferedReader

    from meldpath.judges.board_problems import BoardProblem
    from meldpath.judges.hand_problems import HandProblem

NATIVE_PROBLEMS = "hdu4431", "hdu3391", "hdu1175"
PROBLEMS = *NATIVE_PROBLEMS, "uva11210", "poj1101", "hdu1728"


def problem_named(name: str) -> HandProblem | BoardProblem:
    from importlib import import_module

    from meldpath.core.arguments import one_of

    module = import_module(f"meldpath.judges.{one_of(name, 'the problem', PROBLEMS)}")
    problem: HandProblem | BoardProblem = module.PROBLEM
    return problem


def judge(
    name: str,
    stream: BufferedReader,
    write: Callable[[bytes], object],
    backend: str = "auto",
    encoding: str | None = None,
) -> None:
    """Writes each answer as it is found. C++ takes the input for as long as it is clean, and the
    Python reader, which defines the format, takes whatever is left.
    """
    left: tuple[bytes, int, int, int] | None = b"", 0, 0, -1
    if backend in ("auto", "native") and name in NATIVE_PROBLEMS:
        try:
            from meldpath.solvers._native import judge as judge_natively
        except ImportError:
            pass  # The choice of backend, below, says so.
        else:
            left = judge_natively(name, stream.read1, write)
    if left is not None:
        from meldpath.judges.answering import answer_stream

        answer_stream(problem_named(name), stream, write, backend, *left, encoding=encoding)
