"""Answers judge input in Python, from its start or from where the native reader stopped."""

from collections.abc import Callable, Iterator
from io import BufferedReader
from itertools import chain
from typing import Any

from meldpath.core.errors import InputError
from meldpath.core.notation.files import chunks_of, read_lines
from meldpath.judges.board_problems import BoardProblem
from meldpath.judges.hand_problems import HandProblem
from meldpath.judges.source import Source
from meldpath.solvers.choice import choose


def answer_stream(
    problem: HandProblem | BoardProblem,
    stream: BufferedReader,
    write: Callable[[bytes], object],
    backend: str,
    unanswered: bytes,
    lines_done: int,
    cases_done: int,
    announced: int,
    encoding: str | None = None,
) -> None:
    backend = choose(backend, problem.model)
    held: list[str] = []

    def flush() -> None:
        write("".join(held).encode())
        held.clear()

    def chunks() -> Iterator[bytes]:
        for chunk in chain([unanswered], chunks_of(stream)):
            yield chunk
            flush()  # Someone may be waiting for an answer before they send more.

    lines = read_lines(chunks(), lines_done + 1, encoding)
    source = Source(lines, lines_done, cases_done, None if announced < 0 else announced)
    cases: Iterator[Any] = problem.read(source)
    try:
        for number, case in enumerate(cases, cases_done + 1):
            try:
                for line in problem.output(number, case, backend):
                    held.append(line + "\n")
            except InputError as error:  # A limit of the backend has no line of its own.
                place = "" if str(error).startswith("line ") else f"line {source.line}: "
                raise InputError(f"{place}{error}") from None
    finally:
        flush()
