"""Examines a program in any language: it reads a JSON object a line, and writes a JSON value."""

import json
from collections.abc import Callable, Iterator, Sequence
from io import BufferedReader
from typing import Any

from meldpath.core.board import Board, flat
from meldpath.core.board_results import Path, outline
from meldpath.core.errors import InputError, quoted
from meldpath.core.hand import Hand
from meldpath.core.notation.files import chunks_of, read_lines
from meldpath.core.tiles import spell
from meldpath.crosscheck.programs.examiner import Answer
from meldpath.crosscheck.programs.examiners.asked import Asked, QuestionExaminer
from meldpath.crosscheck.questions import QUESTIONS, Args
from meldpath.drawing.terminal import board_text
from meldpath.mahjong import Rules as HandRules

# For each question that a program can be asked: from our answer to its JSON value.
AS_JSON: dict[str, Callable[[Any], Any]] = {
    "is_win": bool,
    "waits": lambda tiles: list(map(str, tiles)),
    "shanten": int,
    "useful_tiles": lambda copies: {str(tile): count for tile, count in copies.items()},
    "decompositions": lambda readings: [list(map(str, reading.groups)) for reading in readings],
    "find_path": lambda path: None if path is None else path.cells,
    "moves": list,
    "clear": lambda clearing: None if clearing is None else clearing.moves,
}


class JsonExaminer(QuestionExaminer):
    when_malformed = 'is not a JSON value, such as true, null, 2 or ["1m"]'

    def __init__(self, name: str, rules: Any = None, varied: bool = False) -> None:
        super().__init__(QUESTIONS[name], rules, varied)
        self.name = name
        self.about_hands = isinstance(self.rules, HandRules)

    def write(self, cases: Sequence[Asked]) -> str:
        return "".join(json.dumps(self._object(case.args)) + "\n" for case in cases)

    def write_for_tests(self, cases: Sequence[Asked]) -> str:
        objects = (self._object(c.args) | {"expected": self._expected(c.args)} for c in cases)
        return "".join(json.dumps(one) + "\n" for one in objects)

    def _object(self, args: Args) -> dict[str, Any]:
        if self.about_hands:
            hand = args[0]
            melds = [spell(meld.tiles) for meld in hand.melds]
            return {"hand": spell(hand.tiles), "counts": hand.counts, "melds": melds}
        board, *cells = args
        return {"board": board.rows, **dict(zip("ab", cells))}

    def _expected(self, args: Args) -> Any:
        return AS_JSON[self.name](self.question.answer(args, self.rules))

    def read(self, stream: BufferedReader, encoding: str | None = None) -> list[Asked]:
        cases = []
        for number, text in read_lines(chunks_of(stream), encoding=encoding):
            if not text.strip("\x1a \t"):
                continue
            try:
                args = self.question.read(self._item(text), self.rules)
                self.question.answer(args, self.rules)  # So that a refusal names its line.
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None
            cases.append(Asked(args, line=number))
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

    def right_answers(self, number: int, case: Asked) -> Iterator[Answer]:
        yield Answer(number, None, case.line, json.dumps(self._expected(case.args)))

    def is_answer(self, line: str) -> bool:
        return _value(line) is not _NOT_JSON

    def is_right(self, case: Asked, answer: Answer) -> bool:
        return self.is_right_under(self.rules, case, answer)

    def is_right_under(self, rules: Any, case: Asked, answer: Answer) -> bool:
        return self.is_answer(answer.actual) and self._fault(rules, case, answer) is None

    def _fault(self, rules: Any, case: Asked, answer: Answer) -> str | None:
        expected = self.question.answer(case.args, rules)
        return self.question.fault(case.args, rules, expected, _value(answer.actual))

    def witness(self, case: Asked, answer: Answer) -> list[str]:
        lines = [str(self._fault(self.rules, case, answer))]
        if not self.about_hands:
            board, *ends = case.args
            path = self.question.answer(case.args, self.rules)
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
