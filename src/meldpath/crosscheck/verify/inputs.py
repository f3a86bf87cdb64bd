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
from meldpath.crosscheck.questions.question import Args, Question
from meldpath.crosscheck.verify import figures
from meldpath.crosscheck.verify.rivals import DEFINITION, Rival

Asked = Iterator[tuple[Args, Any]]  # Each with its rules.

_ROUNDS_OF_SETTINGS = 2
_CANDIDATES = 50
_HANDS_IN_A_PART = 300
_ROWS_OF_FOUR = list(product(range(3), repeat=4))  # Each cell is empty, or one of two kinds.
# A height, a width, and two cells, counted in reading order.
_PLACEMENTS = [
    (height, width, a, b)
    for height, width in product(range(1, 4), range(1, 5))
    for a, b in combinations(range(height * width), 2)
]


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
    samples = dict.fromkeys((name, value) for name in fields for value in described[name].samples)
    every = [(name, replace(plain, **{name: value})) for name, value in samples]
    return [(name, rules) for name, rules in every if rules != plain]


def seeded(question: Question, rival: Rival, seed: str, numbers: Iterable[int]) -> Asked:
    """Few random inputs depend on any one rule. So the first cases take each setting in turn, with
    an input whose answer it decides.
    """
    rng, make, plain = Random(seed), rival.make or question.make, rival.rules or question.rules
    assert make is not None
    fields = [f for f in descriptions(type(plain)) if rival.honoured is None or f in rival.honoured]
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


def one_suit_hands(part: int, rival: str) -> Asked:
    first = part * _HANDS_IN_A_PART
    for counts in figures.one_suit(13)[first : first + _HANDS_IN_A_PART].tolist():
        yield (mahjong.Hand.from_counts(counts),), mahjong.RIICHI


def small_boards(part: int, rival: str) -> Asked:
    """Two equal tiles anywhere, and each other cell empty or blocked."""
    height, width, a, b = _PLACEMENTS[part]
    for cells in product(*([1] if at in (a, b) else [0, 2] for at in range(height * width))):
        board = Board([cells[at : at + width] for at in range(0, len(cells), width)])
        for turns, outside in product((1, 2, None), (False, True)):
            rules = lianliankan.Rules(max_turns=turns, outside=outside)
            yield (board, divmod(a, width), divmod(b, width)), rules


def small_games(part: int, rival: str) -> Asked:
    gravities = (False, True) if rival == "dfs" else (False,)
    for row, outside, gravity in product(_ROWS_OF_FOUR, (False, True), gravities):
        board = Board([_ROWS_OF_FOUR[part], row])
        yield (board,), lianliankan.Rules(outside=outside, gravity=gravity)


# Each set of inputs: what makes a part of it, its number of parts, and the rivals of each question.
EXHAUSTIVE = {
    "all one-suit hands": (
        one_suit_hands,
        93_600 // _HANDS_IN_A_PART,
        {"waits": ["dfs", "cpsat"], "shanten": ["dfs"]},
    ),
    "all boards to 3x4": (small_boards, len(_PLACEMENTS), {"find_path": ["dfs", "graph"]}),
    "all 2x4 games": (small_games, len(_ROWS_OF_FOUR), {"clear": ["dfs", "cpsat"]}),
}
