"""A question in any language: a program reads a JSON object a line, and writes a JSON value."""

import json
from collections.abc import Iterator, Sequence
from io import BufferedReader
from typing import Any

from meldpath.core.board import Board, flat
from meldpath.core.board_results import Path, outline
from meldpath.core.errors import InputError, quoted
from meldpath.core.hand import Hand
from meldpath.core.notation.files import chunks_of, read_lines
from meldpath.core.tiles import spell
from meldpath.crosscheck.formats.format import QuestionFormat
from meldpath.crosscheck.outcome import Line
from meldpath.crosscheck.questions import Args
from meldpath.drawing.terminal import board_text
from meldpath.mahjong import Rules as HandRules


class _Read(tuple[Any, ...]):
    """A case that knows its line in the input."""

    line = 0


class JsonLines(QuestionFormat):
    when_malformed = 'is not a JSON value, such as true, null, 2 or ["1m"]'

    @property
    def about_hands(self) -> bool:
        return isinstance(self.rules, HandRules)

    def _right_value(self, case: Args) -> Any:
        assert self.question.as_json is not None
        return self.question.as_json(self.answer(case))

    def write(self, cases: Sequence[Args]) -> str:
        return "".join(json.dumps(self._object(case)) + "\n" for case in cases)

    def write_for_tests(self, cases: Sequence[Args]) -> str:
        objects = (self._object(c) | {"expected": self._right_value(c)} for c in cases)
        return "".join(json.dumps(one) + "\n" for one in objects)

    def _object(self, args: Args) -> dict[str, Any]:
        if self.about_hands:
            hand = args[0]
            melds = [spell(meld.tiles) for meld in hand.melds]
            return {"hand": spell(hand.tiles), "counts": hand.counts, "melds": melds}
        board, *cells = args
        return {"board": board.rows, **dict(zip("ab", cells))}

    def read(self, stream: BufferedReader, encoding: str | None = None) -> list[Args]:
        cases: list[Args] = []
        for number, text in read_lines(chunks_of(stream), encoding=encoding):
            if not text.strip("\x1a \t"):
                continue
            try:
                case = _Read(self.question.read(self._item(text), self.rules))
                self.answer(case)  # So that a refusal names its line.
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None
            case.line = number
            cases.append(case)
        return cases

    def _item(self, text: str) -> Any:
        given = _value(text)
        if not isinstance(given, dict):
            raise InputError(f"expected one JSON object on each line, not {quoted(text)}")
        keys = ["board", "a", "b"] if self.name == "find_path" else ["board"]
        if self.about_hands:
            keys = ["hand", "counts", "melds"]
        for key in given:
            if key not in (*keys, "expected"):
                raise InputError(f"{self.name} takes {', '.join(keys)}; not {quoted(key)}")
        if self.about_hands:
            return self._hand(given)
        if not all(key in given for key in keys):
            raise InputError(f"{self.name} needs {', '.join(keys)}")
        return (Board(given["board"]), *(given[key] for key in keys[1:]))

    def _hand(self, given: dict[str, Any]) -> Hand:
        spellings = {
            Hand(given[key], rules=self.rules) for key in ("hand", "counts") if key in given
        }
        if len({hand.counts for hand in spellings}) != 1:
            raise InputError('give "hand" or "counts", or both with the same tiles')
        hand = max(spellings, key=lambda hand: len(hand.melds))
        melds = given.get("melds", [])
        if not isinstance(melds, list) or not all(isinstance(meld, str) for meld in melds):
            raise InputError('"melds" is a list of texts, such as ["333z", "456p"]')
        called = [f"[{meld.strip('[]')}]" for meld in melds]
        return Hand(" ".join([str(hand), *called]), rules=self.rules)

    def lines(self, number: int, case: Args) -> Iterator[Line]:
        yield Line(
            number, None, getattr(case, "line", 0), case, json.dumps(self._right_value(case))
        )

    def is_answer(self, text: str) -> bool:
        return _value(text) is not _NOT_JSON

    def is_right(self, line: Line) -> bool:
        return self.is_answer(line.actual) and self._fault(line) is None

    def _fault(self, line: Line) -> str | None:
        return self.question.fault(
            line.asked, self.rules, self.answer(line.asked), _value(line.actual)
        )

    def witness(self, line: Line) -> list[str]:
        case, lines = line.asked, [str(self._fault(line))]
        if not self.about_hands:
            board, *ends = case
            path = self.answer(case)
            corners = outline(path) if isinstance(path, Path) else []
            picture = board_text(flat(board), board.width, {}, corners, ends)
            lines += [*picture.splitlines(), "(the picture counts from 1, and the JSON from 0)"]
        return lines


_NOT_JSON = object()


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return _NOT_JSON
