"""What checking a function found."""

from dataclasses import dataclass
from typing import Any

from meldpath.core.board import Board, flat
from meldpath.core.errors import counted
from meldpath.drawing.boards import draw_board
from meldpath.drawing.html import Markup, captioned, preformatted, table


@dataclass(frozen=True)
class Failure:
    args: tuple[Any, ...]
    expected: Any
    actual: Any
    """The answer given, or the exception raised."""
    reason: str

    @property
    def raised(self) -> type | None:
        return type(self.actual) if isinstance(self.actual, BaseException) else None


@dataclass(frozen=True, repr=False)
class Report:
    """True when it passed. It draws itself in a notebook."""

    question: str
    cases: int
    seed: int
    failure: Failure | None
    """The smallest failing `.args` found, with `.expected`, `.actual` and `.reason`."""

    @property
    def passed(self) -> bool:
        return self.failure is None and self.cases > 0

    def __bool__(self) -> bool:
        return self.passed

    def require(self) -> None:
        """Raises AssertionError unless the check passed."""
        __tracebackhide__ = True  # pytest then points at the caller.
        if not self.passed:
            raise AssertionError(str(self))

    def _headline(self) -> str:
        if self.failure:
            return f"✗ {self.question}: failed at case {self.cases}: {self.failure.reason}"
        if not self.cases:
            return f"○ {self.question}: not attempted"
        return f"✓ {self.question}: passed {counted(self.cases, 'case')}"

    def __repr__(self) -> str:
        if not self.failure:
            return self._headline()
        return (
            f"{self._headline()}\n"
            f"  input:    {', '.join(map(repr, self.failure.args))}\n"
            f"  expected: {self.failure.expected!r:.1000}\n"
            f"  actual:   {self.failure.actual!r:.1000}"
        )

    def _repr_html_(self) -> str:
        if not self.failure:
            return captioned(self._headline(), "")
        args, expected, actual = self.failure.args, self.failure.expected, self.failure.actual
        drawn = _drawn(args[0])
        if isinstance(args[0], Board) and len(args) == 3:
            drawn = draw_board(flat(args[0]), args[0].width, args[0].labels, marks=args[1:])
        rows = [
            ["input", Markup(drawn + preformatted(", ".join(map(repr, args))))],
            ["expected", Markup(_drawn(expected) + preformatted(f"{expected!r:.1000}"))],
            ["actual", preformatted(f"{actual!r:.1000}")],
        ]
        return captioned(self._headline(), table(["", "the smallest counterexample found"], rows))


def _drawn(value: Any) -> str:
    ours = type(value).__module__.startswith("meldpath.") and hasattr(value, "_repr_svg_")
    return str(value._repr_svg_()) if ours else ""
