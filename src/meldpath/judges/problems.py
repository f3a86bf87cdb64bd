"""What every judge problem has. hand_problems.py and board_problems.py hold the two sorts."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Protocol

from meldpath.judges.source import Source


class Problem(Protocol):
    model: ClassVar[str]
    """The name of its model backend."""

    @property
    def name(self) -> str: ...
    @property
    def most_cases(self) -> int | None:
        """None when the judge states no limit."""

    @property
    def shape(self) -> str:
        """A pattern for a line of output, right or wrong."""

    def read(self, source: Source, /) -> Iterator[Any]: ...
    def write(self, cases: Sequence[Any], /) -> str: ...
    def output(self, number: int, case: Any, backend: str = "auto", /) -> Iterator[str]: ...
