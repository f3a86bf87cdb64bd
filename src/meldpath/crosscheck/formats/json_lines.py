"""A question in any language: a program reads a JSON object a line, and writes a JSON value."""

import json
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from io import BufferedReader
from typing import Any

from meldpath.core.board import Board
from meldpath.core.board_results import Path
from meldpath.core.errors import InputError, naming, quoted
from meldpath.core.hand import Hand
from meldpath.core.notation.files import chunks_of, read_lines
from meldpath.core.tiles import spell
from meldpath.crosscheck.formats.format import QuestionFormat, picture
from meldpath.crosscheck.outcome import Line
from meldpath.crosscheck.questions.question import Args, Function, Trial
from meldpath.crosscheck.questions.scoring import FIGURES, PLAIN, read_a_win

# For each question that a program can be asked: from its answer to the JSON value.
AS_JSON: dict[str, Function] = {
    "is_win": bool,
    "waits": lambda tiles: list(map(str, tiles)),
    "shanten": int,
    "useful_tiles": lambda copies: {str(tile): count for tile, count in copies.items()},
    "decompositions": lambda readings: [list(map(str, reading.groups)) for reading in readings],
    "score": lambda score: score and {name: getattr(score, name) for name in FIGURES},
    "find_path": lambda path: None if path is None else path.cells,
    "moves": list,
    "clear": lambda clearing: None if clearing is None else clearing.moves,
}
_NOT_JSON = object()


class _Read(tuple[Any, ...]):
    """A case that knows its line in the input."""

    line = 0


class JsonLines(QuestionFormat):
    when_malformed = 'is not a JSON value, such as true, null, 2 or ["1m"]'
    needed: Sequence[str] = ()
    optional: Sequence[str] = ()

    @abstractmethod
    def as_object(self, case: Args) -> dict[str, Any]: ...

    @abstractmethod
    def as_item(self, given: dict[str, Any]) -> Any:
        """From an object with the right keys, to what a user would list in `inputs=`."""

    def _right_value(self, case: Args) -> Any:
        return AS_JSON[self.name](self.answer(case))

    def write(self, cases: Sequence[Args]) -> str:
        return "".join(json.dumps(self.as_object(case)) + "\n" for case in cases)

    def write_for_tests(self, cases: Sequence[Args]) -> str:
        objects = (self.as_object(c) | {"expected": self._right_value(c)} for c in cases)
        return "".join(json.dumps(one) + "\n" for one in objects)

    def read(self, stream: BufferedReader, encoding: str | None = None) -> list[Args]:
        cases: list[Args] = []
        for number, text in read_lines(chunks_of(stream), encoding=encoding):
            if not text.strip("\x1a \t"):
                continue
            with naming(f"line {number}"):
                case = _Read(self.question.read(self.as_item(self._object(text)), self.rules))
                self.answer(case)  # So that a refusal names its line.
            case.line = number
            cases.append(case)
        return cases

    def _object(self, text: str) -> dict[str, Any]:
        given, keys = _value(text), [*self.needed, *self.optional]
        if not isinstance(given, dict):
            raise InputError(f"expected one JSON object on each line, not {quoted(text)}")
        for key in given:
            if key not in (*keys, "expected"):
                raise InputError(f"{self.name} takes {', '.join(keys)}; not {quoted(key)}")
        if not all(key in given for key in self.needed):
            raise InputError(f"{self.name} needs {', '.join(self.needed)}")
        return given

    def lines(self, number: int, case: Args) -> Iterator[Line]:
        right = json.dumps(self._right_value(case))
        yield Line(number, None, getattr(case, "line", 0), case, right)

    def is_answer(self, text: str) -> bool:
        return _value(text) is not _NOT_JSON

    def is_right(self, line: Line) -> bool:
        return self.is_answer(line.actual) and self._fault(line) is None

    def _fault(self, line: Line) -> str | None:
        trial = Trial(line.asked, self.rules, self.answer(line.asked), _value(line.actual))
        return self.question.fault(trial)

    def witness(self, line: Line) -> list[str]:
        return [str(self._fault(line))]


class HandLines(JsonLines):
    optional = "hand", "counts", "melds"

    def as_object(self, case: Args) -> dict[str, Any]:
        melds = [spell(meld.tiles) for meld in case[0].melds]
        return {"hand": spell(case[0].tiles), "counts": case[0].counts, "melds": melds}

    def as_item(self, given: dict[str, Any]) -> Hand:
        hands = {Hand(given[key], rules=self.rules) for key in ("hand", "counts") if key in given}
        if len({hand.counts for hand in hands}) != 1:
            raise InputError('give "hand" or "counts", or both with the same tiles')
        hand, melds = max(hands, key=lambda hand: len(hand.melds)), given.get("melds", [])
        if not isinstance(melds, list) or not all(isinstance(meld, str) for meld in melds):
            raise InputError('"melds" is a list of texts, such as ["333z", "456p"]')
        called = [f"[{meld.strip('[]')}]" for meld in melds]
        return Hand(" ".join([str(hand), *called]), rules=self.rules)


class ScoreLines(JsonLines):
    when_malformed = 'is not a JSON value, such as null, 8000 or {"points": 8000, "han": 5}'
    from_the_hand = "counts", "melds", "reds"  # They spare a program the reading of its text.
    needed, optional = ("hand", "tile"), (*from_the_hand, *PLAIN)

    def as_object(self, case: Args) -> dict[str, Any]:
        hand, tile, situation = case
        melds = [{"tiles": spell(meld.tiles), "concealed": meld.concealed} for meld in hand.melds]
        read = {"counts": list(hand.counts), "melds": melds, "reds": len(hand.reds)}
        return {"hand": str(hand), **read, "tile": str(tile), **situation}

    def as_item(self, given: dict[str, Any]) -> Args:
        situation = {key: given[key] for key in PLAIN if key in given}
        win = read_a_win((given["hand"], given["tile"], situation), self.rules)
        for key in self.from_the_hand:
            if key in given and given[key] != self.as_object(win)[key]:
                raise InputError(f'"{key}" does not agree with "hand"; mend it, or leave it out')
        return win


class BoardLines(JsonLines):
    needed: Sequence[str] = ("board",)

    def as_object(self, case: Args) -> dict[str, Any]:
        return dict(zip(self.needed, [case[0].rows, *case[1:]]))

    def as_item(self, given: dict[str, Any]) -> Args:
        return Board(given["board"]), *(given[key] for key in self.needed[1:])

    def witness(self, line: Line) -> list[str]:
        (board, *ends), answer = line.asked, self.answer(line.asked)
        drawn = picture(board, answer if isinstance(answer, Path) else None, ends)
        return [*super().witness(line), *drawn, "(the picture counts from 1, and the JSON from 0)"]


class LinkLines(BoardLines):
    needed = "board", "a", "b"


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return _NOT_JSON
