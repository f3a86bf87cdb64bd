"""Reads the records of a judge's input: a count, a hand, a row or a query.

A record fills a line, or several whole lines, or shares a line evenly with others like it. So a
line with a token too many or too few is named, instead of shifting all that follows. Only when the
very first line runs on past its record is the layout taken to be free.
"""

import warnings
from collections import deque
from collections.abc import Iterable, Iterator

from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.limits import MAX_KIND, check_shape
from meldpath.core.notation.decoding import NARROW


class Source:
    def __init__(
        self,
        lines: Iterable[tuple[int, str]],
        lines_done: int = 0,
        cases_done: int = 0,
        announced: int | None = None,
    ) -> None:
        self.line = lines_done
        """The number of the line on which the last record began."""
        self._lines = _plain(lines)
        self._ahead: tuple[int, str] | None = None
        self._tokens: deque[str] = deque()  # What is left of the line numbered _tokens_line.
        self._tokens_line = lines_done
        self._starts: list[tuple[int, int]] = []  # Where each line begins in the last record.
        self._cases_done, self._announced = cases_done, announced
        self._first, self._free = lines_done == 0, False

    def error(self, cause: str, token: int = 0) -> InputError:
        """About a token of the last record."""
        line = max((line for line, start in self._starts if start <= token), default=self.line)
        return InputError(f"line {max(line, 1)}: {cause}")

    def peek_line(self) -> str | None:
        self._ahead = self._ahead or next(self._lines, None)
        return self._ahead[1] if self._ahead else None

    def take_line(self) -> str:
        """The line that `peek_line` has shown, spaces and all."""
        assert self._ahead, "peek first"
        (self._tokens_line, text), self._ahead = self._ahead, None
        self.line, self._starts = self._tokens_line, []
        return text

    def peek(self) -> str | None:
        """The next token, or None at the end of the input."""
        while not self._tokens and (text := self.peek_line()) is not None:
            assert self._ahead
            self._tokens_line, self._ahead = self._ahead[0], None
            self._tokens = deque(text.split())
        return self._tokens[0] if self._tokens else None

    def on_line(self) -> bool:
        """Whether tokens are left on the line last read."""
        return bool(self._tokens)

    def record(
        self, size: int, what: str, unit: str = "number", shared: bool = True, last: str = ""
    ) -> list[str]:
        """`shared` allows several such records on one line, and then the token `last`."""
        if self.peek() is None:
            if self._first:
                raise InputError(f"the input is empty; it should begin with {what}")
            self.line, self._starts = self._tokens_line, []
            raise self.error(f"the input ends here, where {what} should follow; is it cut off?")
        found = len(self._tokens) - (self._tokens[-1] == last)
        if self._first:
            self._first, self._free = False, found > size and not shared
        self.line, self._starts = self._tokens_line, []
        tokens: list[str] = []
        while len(tokens) < size and self.peek() is not None:
            self._starts.append((self._tokens_line, len(tokens)))
            wanted = min(size - len(tokens), len(self._tokens))
            tokens += [self._tokens.popleft() for _ in range(wanted)]
        even = not self._tokens or self._free or (shared and found % size == 0)
        if len(tokens) < size or not even:
            raise self.error(
                f"expected {what}, which is {counted(size, unit)}, but the line has {found:,}; "
                "mend the line, or the count or size above it"
            )
        return tokens

    def numbers(self, size: int, what: str, shared: bool = True) -> list[int]:
        tokens = self.record(size, what, shared=shared)
        digits = "".join(tokens)
        if digits.isascii() and digits.isdigit() and max(map(len, tokens)) <= 20:
            values = list(map(int, tokens))
            if max(values) <= MAX_KIND:
                return values
        at = next(i for i, token in enumerate(tokens) if not _is_number(token))
        cure = f"expected a whole number from 0 to {MAX_KIND:,}"
        raise self.error(f"{quoted(tokens[at])} cannot be part of {what}; {cure}", at)

    def shape(self, what: str = "the rows and columns", swap: bool = False) -> tuple[int, int]:
        """A board's height and width, within the limits, or (0, 0)."""
        height, width = self.numbers(2, what, shared=False)[:: -1 if swap else 1]
        try:
            if height or width:
                check_shape(height, width)
        except InputError as error:
            raise self.error(str(error)) from None
        return height, width

    def counted_cases(self, noun: str) -> Iterator[int]:
        """Reads the count at the top, steps once for each case, and checks that they agree."""
        if self._announced is None:
            (self._announced,) = self.numbers(1, f"the number of {noun}s", shared=False)
        announced = f"the first line announces {counted(self._announced, noun)}"
        for done in range(self._cases_done, self._announced):
            if self.peek() is None:
                raise InputError(
                    f"line {self._tokens_line}: the input ends after {counted(done, noun)}, but "
                    f"{announced}; change that to {done}, or add the rest"
                )
            yield done
        if (token := self.peek()) is not None:
            raise InputError(
                f"line {self._tokens_line}: the input goes on with {quoted(token)}, but "
                f"{announced}; raise that count, or remove the rest"
            )

    def has_more(self) -> bool:
        """For the formats whose cases may simply run out."""
        if self.peek() is None and not self.line and not self._cases_done:
            warnings.warn("the input is empty", stacklevel=1)
        return self.peek() is not None

    def close(self, mark: str) -> None:
        """After the mark that ends the input. A judge's program would read no further."""
        if self.peek() is not None:
            ignored = f"line {self._tokens_line}: ignored from here on"
            warnings.warn(
                f'{ignored}, since "{mark}" on line {self.line} ends the input', stacklevel=1
            )


def _is_number(token: str) -> bool:
    return token.isascii() and token.isdigit() and len(token) <= 20 and int(token) <= MAX_KIND


def _plain(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Lines with ordinary digits and letters, and without a closing Ctrl-Z."""
    closed = 0
    for number, text in lines:
        if closed and text.strip("\x1a \t"):
            raise InputError(f"line {closed}: a Ctrl-Z marks the end, but more follows; remove it")
        if "\x1a" in text and "\x1a" not in (before := text.rstrip("\x1a \t")):
            closed, text = closed or number, before
        yield number, text if text.isascii() else text.translate(NARROW)
