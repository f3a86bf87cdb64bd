"""What `verify` asks: seeded inputs under varied rules, or every small input."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import combinations, product
from random import Random
from typing import Any

from meldpath import lianliankan, mahjong
from meldpath.core.board import Board
from meldpath.core.errors import InputError
from meldpath.core.rule_fields import descriptions
from meldpath.crosscheck.questions import forms
from meldpath.crosscheck.questions.question import DEFINITION, Args, Question, Rival
from meldpath.crosscheck.verify import figures

Asked = tuple[Args, Any]  # With the rules.

_ROUNDS_OF_SETTINGS = 2
_CANDIDATES = 50

HANDS_IN_A_PART = 300
SMALL_SHAPES = [shape for shape in product(range(1, 4), range(1, 5)) if shape != (1, 1)]
ROWS_OF_FOUR = list(product(range(3), repeat=4))  # Each cell is empty, or one of two kinds.


def varied_fields(question: Question, ours: str, rival: Rival) -> list[str]:
    """Those that both sides follow. On any other, "auto" would turn to a slower backend."""
    assert question.load_backend is not None
    followed = set(question.load_backend(ours).HONOURED)
    if rival.ask is None:
        followed &= question.load_backend(rival.name).HONOURED
    if rival.honoured is not None:
        followed &= set(rival.honoured())
    return [name for name in descriptions(type(question.rules)) if name in followed]


def some_rules(rng: Random, plain: Any, fields: Collection[str]) -> Any:
    """Few rules are varied together most often, since one rule can leave another nothing to
    decide, and the usual rules have code of their own.
    """
    share = rng.choice([0.25, 0.5, 1])
    described = descriptions(type(plain))
    chosen = [name for name in fields if rng.random() < share]
    return replace(plain, **{name: rng.choice(described[name].samples) for name in chosen})


def settings(plain: Any, fields: Collection[str]) -> list[tuple[str, Any]]:
    """For each sample of each field, the field and the rules that differ from `plain` in it."""
    described = descriptions(type(plain))
    every = [
        (name, replace(plain, **{name: value}))
        for name in fields
        for value in described[name].samples
    ]
    return [(name, rules) for name, rules in dict.fromkeys(every) if rules != plain]


def seeded(
    question: Question, ours: str, rival: Rival, seed: str, numbers: Iterable[int]
) -> Iterator[Asked]:
    """Few random inputs depend on any one rule. So the first cases take each setting in turn, with
    an input whose answer it decides.
    """
    rng, fields = Random(seed), varied_fields(question, ours, rival)
    make = rival.make or question.make
    assert make is not None
    plain = rival.rules or question.rules
    # A question with only a definition may be too slow to ask about many candidates.
    aims = [] if rival.name == DEFINITION else settings(plain, fields) * _ROUNDS_OF_SETTINGS
    for number in numbers:
        if number < min(len(aims), 2 * rival.cases // 3):
            name, rules = aims[number]
            for _ in range(_CANDIDATES):
                args = make(rng, rules, True).args
                if decides(question, args, rules, name):
                    break
        else:
            rules = some_rules(rng, plain, fields)
            args = make(rng, rules, True).args
        yield args, rules


def decides(question: Question, args: Args, rules: Any, name: str) -> bool:
    """Whether the answer would be another, were this one rule at its default."""

    def gist(rules: Any) -> Any:
        try:
            answer = question.answer(args, rules)
        except InputError:
            return "refused"
        is_witness = isinstance(answer, lianliankan.Path | lianliankan.Clearing)
        return "found" if is_witness else forms.plain(answer)

    default = replace(rules, **{name: getattr(question.rules, name)})
    try:
        return bool(gist(rules) != gist(default))
    except Exception:  # A fault of ours. The comparison will meet it, and report its input.
        return True


def one_suit_hands(part: int) -> Iterator[Asked]:
    first = part * HANDS_IN_A_PART
    for counts in figures.one_suit(13)[first : first + HANDS_IN_A_PART].tolist():
        yield (mahjong.Hand.from_counts(counts),), mahjong.RIICHI


def placements() -> list[tuple[int, int, int, int]]:
    """A height, a width, and two cells, counted in reading order."""
    return [(h, w, a, b) for h, w in SMALL_SHAPES for a, b in combinations(range(h * w), 2)]


def small_boards(part: int) -> Iterator[Asked]:
    """Two equal tiles anywhere, and each other cell empty or blocked."""
    height, width, a, b = placements()[part]
    for others in product((0, 2), repeat=height * width - 2):
        cells = list(others)
        cells.insert(a, 1)
        cells.insert(b, 1)
        board = Board([cells[at : at + width] for at in range(0, len(cells), width)])
        for turns, outside in product((1, 2, None), (False, True)):
            rules = lianliankan.Rules(max_turns=turns, outside=outside)
            yield (board, divmod(a, width), divmod(b, width)), rules


def small_games(part: int, gravities: tuple[bool, ...]) -> Iterator[Asked]:
    for row, outside, gravity in product(ROWS_OF_FOUR, (False, True), gravities):
        board = Board([ROWS_OF_FOUR[part], row])
        yield (board,), lianliankan.Rules(outside=outside, gravity=gravity)
