"""What holds of all a program's answers: the known mistakes that they fit, or when they fail."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from meldpath.core.arguments import Deadline
from meldpath.crosscheck.diagnosis.record import Reply, Trial

Test = Callable[[Any], object]

_MOST_MISTAKES = 3
_WRONG_TO_A_MISTAKE = 2  # Nearly any single wrong answer fits some mistake.
_FEWEST_WRONG = 4  # For any pattern.
_FEWEST_SURE = 8  # For "whenever".


class Mistake(NamedTuple):
    words: str
    change: Mapping[str, Any]
    """To the settings of a right solver. It changes one."""
    kind: str = ""
    """Words for what it shares with the mistakes that are like it."""


Account = tuple[Mistake, ...]


def settings(account: Account) -> dict[str, Any]:
    return {name: value for mistake in account for name, value in mistake.change.items()}


class Topic:
    """What is known of a sort of problem: how solvers go wrong on it, and how its cases differ."""

    mistakes: Sequence[Mistake] = ()
    traits: Mapping[str, Test] = {}
    """Words that can follow "when", each with its test of a case."""
    measures: Mapping[str, Callable[[Any], int]] = {}
    """The same for numbers: "the board has {} or more rows"."""

    def fits(self, account: Account, reply: Reply) -> bool | None:
        """Whether a solver with these mistakes could answer so. None if it could do anything."""
        raise NotImplementedError

    def describe(self, case: Any) -> Any:
        """The case in the form that the traits and measures take."""
        return case

    def symptom(self, reply: Reply) -> str | None:
        """How an answer is wrong, in words that can follow "every wrong answer"."""
        return None

    def variants(self, case: Any) -> Iterable[Any]:
        """Cases like this one, which show what about it is of no account."""
        return ()


def accounts(
    topic: Topic, mistakes: Sequence[Mistake], replies: Sequence[Reply], deadline: Deadline
) -> list[Account]:
    """All the smallest sets of mistakes that every reply fits."""
    order = sorted(replies, key=lambda reply: reply.right)
    wrong = [reply for reply in replies if not reply.right]

    def fits_all(account: Account) -> bool:
        for at, reply in enumerate(order):
            deadline.left()
            if topic.fits(account, reply) is False:
                order.insert(0, order.pop(at))  # It is likely to dismiss the next one too.
                return False
        explained = [reply for reply in wrong if topic.fits(account, reply)]
        return _different(explained) >= _WRONG_TO_A_MISTAKE * len(account)

    for size in range(1, min(_MOST_MISTAKES, _different(wrong) // _WRONG_TO_A_MISTAKE) + 1):
        sets = combinations(mistakes, size)
        fitting = [some for some in sets if len(settings(some)) == size and fits_all(some)]
        if fitting:
            return fitting
    return []


def shared(fitting: Sequence[Account]) -> Iterator[str]:
    """The mistakes that every account has, or else the kinds of mistake."""
    every = [mistake for account in fitting for mistake in account]
    for mistake in fitting[0] if fitting else ():
        if sum(other.words == mistake.words for other in every) == len(fitting):
            yield mistake.words
        elif mistake.kind and sum(other.kind == mistake.kind for other in every) == len(fitting):
            yield mistake.kind


def patterns(
    topic: Topic, replies: Sequence[Reply], silent: Sequence[Trial], verb: str, deadline: Deadline
) -> Iterator[str]:
    """How the wrong answers are alike, and on which cases they come."""
    failures = [reply for reply in replies if not reply.right]
    if _different(failures) < _FEWEST_WRONG:
        return
    symptom, *unlike = {topic.symptom(reply) if reply.said else None for reply in failures}
    if symptom and not unlike:
        yield f"every wrong answer {symptom} (all {len(failures):,})"

    wrong = [topic.describe(reply.case) for reply in failures]
    right = [topic.describe(reply.case) for reply in replies if reply.right]
    unblamed = [[topic.describe(reply.case) for reply in trial.replies] for trial in silent]

    def having(test: Test, cases: list[Any]) -> Iterator[int]:
        return (at for at, case in enumerate(cases) if deadline.left() and test(case))

    needed: dict[str, set[int]] = {}  # Each trait of every failure, and the successes that have it.
    enough: dict[str, set[int]] = {}  # Each trait of no success, and the failures that have it.
    tests = dict(_tests(topic, wrong, right)) if right else {}
    for words, test in tests.items():
        failed = set(having(test, wrong))
        if len(failed) == len(wrong):
            needed[words] = set(having(test, right))
        if failed and next(having(test, right), None) is None:
            enough[words] = failed

    conditions: list[str] = []
    spared = set(range(len(right)))
    for words in sorted(needed, key=lambda words: len(needed[words])):
        suspects = [list(filter(tests[words], cases)) for cases in unblamed]
        if spared and len(spared & needed[words]) <= len(spared) / 2 and all(suspects):
            conditions.append(words)
            spared, unblamed = spared & needed[words], suspects
    if conditions:
        when = f"{'only' if spared else 'exactly'} when {', and '.join(conditions)}"
        share = f"{len(wrong):,} of {len(wrong) + len(spared):,} such cases"
        yield f"it {verb} {when} ({share}, and none of {len(right) - len(spared):,} others)"
        if len(spared) <= len(wrong) / 10:
            return  # Little is left to say.
    told: set[int] = set()
    for words in sorted(enough, key=lambda words: -len(enough[words])):
        if len(enough[words] - told) >= max(_FEWEST_SURE, len(enough[words]) / 2):
            told |= enough[words]
            yield f"it {verb} whenever {words} (all {len(enough[words]):,} such cases)"


def _tests(topic: Topic, wrong: list[Any], right: list[Any]) -> Iterator[tuple[str, Test]]:
    """The traits, and for each measure the sizes at which failure begins and success ends."""

    def at_least(measure: Callable[[Any], int], size: int) -> Test:
        return lambda case: measure(case) >= size

    yield from topic.traits.items()
    for words, measure in topic.measures.items():
        sizes, largest_right = sorted(map(measure, wrong)), max(map(measure, right))
        for size in sizes[:1] + [size for size in sizes if size > largest_right][:1]:
            yield words.format(size), at_least(measure, size)


def _different(replies: Sequence[Reply]) -> int:
    """A case that was asked again counts once."""
    return len({repr(reply.case) for reply in replies})
