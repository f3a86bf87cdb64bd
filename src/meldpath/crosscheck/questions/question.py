"""What is said of each question."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import Any, NamedTuple

from meldpath.core.errors import InputError, counted
from meldpath.crosscheck.inputs import shrinking
from meldpath.crosscheck.inputs.generators import seeded_rng
from meldpath.crosscheck.questions import forms

Args = tuple[Any, ...]
Function = Callable[..., Any]
Step = Callable[[Args], Iterator[Args]]
Fails = Callable[[Args], bool]


class Keywords(dict[str, Any]):
    """As the last of a case's arguments, it stands for keyword arguments."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def applied(function: Function, args: Args, **more: Any) -> Any:
    if args and isinstance(args[-1], Keywords):
        return function(*args[:-1], **args[-1], **more)
    return function(*args, **more)


class Case(NamedTuple):
    family: str
    args: Args


class Trial(NamedTuple):
    args: Args
    rules: Any
    expected: Any
    actual: Any
    variant: bool = False
    """The expected answer is from a user's reference, whose rules the referee may not know."""


# A judge makes one test after another, and yields what each finds wrong, or None. It is stopped at
# the first fault, so a test may rely on those before it.
Faults = Iterator[str | None]
Judge = Callable[[Trial], Faults]
# From a generator, the rules, and whether to include called melds, short hands and walls.
Maker = Callable[[Random, Any, bool], Case]


def as_arguments(item: Any, rules: Any) -> Args:
    return item if isinstance(item, tuple) else (item,)


def equal_answers(trial: Trial) -> Faults:
    yield forms.difference(trial.expected, trial.actual)


def equal_rows(trial: Trial) -> Faults:
    """For the questions in `batch`, which have one answer for each row."""
    expected, actual = forms.plain(trial.expected), forms.plain(trial.actual)
    if len(actual) != len(expected):
        yield f"your answer has {counted(len(actual), 'row')}, not {len(expected)}"
    for row in range(len(expected)):
        fault = forms.difference(forms.plain(expected[row]), forms.plain(actual[row]))
        yield fault and f"in row {row} {fault}"


def verdict_fault(expected: bool, actual: bool, verdicts: tuple[str, str]) -> str | None:
    if expected == actual:
        return None
    yes, no = verdicts
    return f"your answer is yes, but {no}" if actual else f"your answer is no, but {yes}"


def witness_faults(trial: Trial, verdicts: tuple[str, str], referee: Function) -> Faults:
    """Where many answers may be right. True and False stand for "there is one" and "none"."""
    yield verdict_fault(forms.found(trial.expected), forms.found(trial.actual), verdicts)
    if forms.is_verdict(trial.actual):
        return
    # A reference for a variant of the rules may give what the referee refuses, and overrules it.
    if not (trial.variant and not forms.is_verdict(trial.expected) and referee(trial.expected)):
        yield referee(trial.actual)


def always(*steps: Step) -> Callable[[Any, Fails], Sequence[Step]]:
    """Shrinking that is the same under any rules."""
    return lambda rules, fails: steps


def fewer_rows(args: Args) -> Iterator[Args]:
    """Shrinks the last argument, which is an array."""
    *rest, array = args
    for rows in shrinking.fewer(range(len(array))):
        yield *rest, array[rows]


@dataclass(frozen=True)
class Question:
    function: Function
    make: Maker | None = None
    judge: Judge = equal_answers
    _: KW_ONLY
    rules: Any = None
    """The default."""
    cases: int = 500
    """How many seeded inputs `check` tries by default."""
    omitted: str | None = None
    """A sentence on what the seeded inputs leave out, unless they are varied."""
    read: Callable[[Any, Any], Args] = as_arguments
    """From an item of a user's `inputs`, and the rules, to the arguments."""
    verdicts: tuple[str, str] = ("this input should have one", "this input should have none")
    """What a yes and a no mean, to one who gave the other."""
    steps: Callable[[Any, Fails], Sequence[Step]] = lambda rules, fails: ()
    """From the rules, and a test of what the subject cannot take, to the ways to shrink a case."""

    @property
    def name(self) -> str:
        name = getattr(self.function, "__name__", "the question")
        is_batch = self.make and self.function.__module__.endswith(".batch")
        return f"batch.{name}" if is_batch else name

    def checked(self, rules: Any) -> Any:
        """The rules to use, given what a user passed."""
        if rules is None:
            return self.rules
        if self.rules is None:
            raise InputError(
                f"rules= is only for meldpath's questions; pass the rules on inside {self.name}"
            )
        if not isinstance(rules, type(self.rules)):
            raise InputError(f"{self.name} needs rules like {self.rules}, not {rules!r}")
        return rules

    def seeded(self, rules: Any, seed: Any, varied: bool = False) -> Iterator[Case]:
        """Endless inputs. `varied` adds called melds and short hands, or walls."""
        make, rng = self.make, seeded_rng(seed)
        if make is None:
            raise InputError(
                f"{self.name} is not a function of meldpath.mahjong or meldpath.lianliankan, "
                "so it has no inputs of its own; give some with inputs="
            )
        return iter(lambda: make(rng, rules, varied), None)

    def answer(self, args: Args, rules: Any) -> Any:
        return applied(self.function, args, **({} if rules is None else {"rules": rules}))

    def fault(self, trial: Trial) -> str | None:
        """What is wrong with an answer in any ordinary form, or None."""
        try:
            return next(filter(None, self.judge(trial)), None)
        except forms.MALFORMED as error:
            return f"this is not the form of an answer to {self.name} ({error})"
