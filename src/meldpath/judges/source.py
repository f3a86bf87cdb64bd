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

_MOST_DIGITS = 20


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
        self._cases_done = cases_done
        self._announced = announced
        self._at_first_record = lines_done == 0
        self._layout_is_free = False
        self._is_ascii = True  # Of the lines so far.

    def error(self, cause: str, token: int = 0) -> InputError:
        """About a token of the last record."""
        line = max((line for line, start in self._starts if start <= token), default=self.line)
        if not self._is_ascii:
            cause += "; if the line looks right to you, name the file's --encoding, such as gbk"
        return InputError(f"line {max(line, 1)}: {cause}")

    def peek_line(self) -> str | None:
        if self._ahead is None:
            self._ahead = next(self._lines, None)
        return self._ahead[1] if self._ahead else None

    def take_line(self) -> str:
        """The line that `peek_line` has shown, spaces and all."""
        text = self._advance()
        self._begin_record()
        return text

    def _advance(self) -> str:
        assert self._ahead, "peek first"
        self._tokens_line, text = self._ahead
        self._ahead = None
        self._is_ascii = self._is_ascii and text.isascii()
        return text

    def _begin_record(self) -> None:
        self.line = self._tokens_line
        self._starts = []

    def peek(self) -> str | None:
        """The next token, or None at the end of the input."""
        while not self._tokens and self.peek_line() is not None:
            self._tokens = deque(self._advance().split())
        return self._tokens[0] if self._tokens else None

    def on_line(self) -> bool:
        """Whether tokens are left on the line last read."""
        return bool(self._tokens)

    def record(
        self, size: int, what: str, unit: str = "number", shared: bool = True, last: str = ""
    ) -> list[str]:
        """`shared` allows several such records on one line, and then the token `last`."""
        has_ended = self.peek() is None
        self._begin_record()
        if has_ended and self._at_first_record:
            raise InputError(f"the input is empty; it should begin with {what}")
        if has_ended:
            raise self.error(f"the input ends here, where {what} should follow; is it cut off?")

        found = len(self._tokens)
        if self._tokens[-1] == last:
            found -= 1
        if self._at_first_record:
            self._at_first_record = False
            self._layout_is_free = found > size and not shared

        tokens = self._take(size)
        shares_evenly = shared and found % size == 0
        ends_well = not self._tokens or self._layout_is_free or shares_evenly
        if len(tokens) < size or not ends_well:
            raise self.error(
                f"expected {what}, which is {counted(size, unit)}, but the line has {found:,}; "
                "mend the line, or the count or size above it"
            )
        return tokens

    def _take(self, size: int) -> list[str]:
        """That many tokens, from as many lines as it needs, or fewer if the input ends."""
        tokens: list[str] = []
        while len(tokens) < size and self.peek() is not None:
            self._starts.append((self._tokens_line, len(tokens)))
            wanted = min(size - len(tokens), len(self._tokens))
            tokens += [self._tokens.popleft() for _ in range(wanted)]
        return tokens

    def numbers(self, size: int, what: str, shared: bool = True) -> list[int]:
        tokens = self.record(size, what, shared=shared)
        digits = "".join(tokens)
        if digits.isascii() and digits.isdigit() and max(map(len, tokens)) <= _MOST_DIGITS:
            values = list(map(int, tokens))
            if max(values) <= MAX_KIND:
                return values
        at = next(i for i, token in enumerate(tokens) if not _is_number(token))
        cure = f"expected a whole number from 0 to {MAX_KIND:,}"
        raise self.error(f"{quoted(tokens[at])} cannot be part of {what}; {cure}", at)

    def shape(self, what: str = "the rows and columns", swap: bool = False) -> tuple[int, int]:
        """A board's height and width, within the limits, or (0, 0)."""
        height, width = self.numbers(2, what, shared=False)
        if swap:
            height, width = width, height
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
        token = self.peek()
        if token is not None:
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
    is_digits = token.isascii() and token.isdigit() and len(token) <= _MOST_DIGITS
    return is_digits and int(token) <= MAX_KIND


def _plain(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Lines with ordinary digits and letters, and without a closing Ctrl-Z."""
    closed_on = None
    for number, text in lines:
        before_end = text.rstrip("\x1a \t")
        if closed_on and before_end:
            cause = "a Ctrl-Z marks the end, but more follows; remove it"
            raise InputError(f"line {closed_on}: {cause}")
        if "\x1a" in text and "\x1a" not in before_end:
            closed_on = closed_on or number
            text = before_end
        yield number, text if text.isascii() else text.translate(NARROW)
