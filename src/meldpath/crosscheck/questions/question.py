"""What is said of each question."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import Any, NamedTuple

from meldpath.core.errors import InputError, counted
from meldpath.crosscheck.inputs import shrinking
from meldpath.crosscheck.inputs.generators import seeded_rng
from meldpath.crosscheck.questions import forms
from meldpath.solvers.choice import Backend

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


Judge = Callable[[Trial], str | None]
# From a generator, the rules, and whether to include called melds, short hands and walls.
Maker = Callable[[Random, Any, bool], Case]


class Rival(NamedTuple):
    """A second opinion on a question, which `verify` puts `cases` seeded inputs to."""

    name: str
    cases: int
    ask: Function | None = None
    """Takes the question's arguments and `rules=`. Without it, `name` is a backend."""
    honoured: Callable[[], Collection[str]] | None = None
    """The rules that `ask` follows, if not all. A function, so that a model loads only if used."""
    rules: Any = None
    """The values of the other rules, if not the question's default."""
    make: Maker | None = None
    """Easier inputs, if the question's own would be too slow."""


DEFINITION = "definition"


def definition(cases: int, ask: Function, **how: Any) -> Rival:
    """Works the answer out from simpler questions or the referee. It finds the faults in the code
    that a question's backends share, on which they would all agree.
    """
    return Rival(DEFINITION, cases, ask, **how)


def by_the_judge(cases: int, **how: Any) -> Rival:
    """For a question whose judge needs no expected answer."""
    return definition(cases, lambda *args, **keywords: True, **how)


def formulation(
    name: str, cases: int, model: Callable[[], Any], method: Function, **how: Any
) -> Rival:
    """`model` loads a class, and `method` gets the answer from an instance of it."""

    def ask(*args: Any, rules: Any) -> Any:
        return method(model()(*args, rules=rules))

    return Rival(name, cases, ask, lambda: model().honoured, **how)


def backends(**cases: int) -> list[Rival]:
    return [Rival(name, count) for name, count in cases.items()]


def as_arguments(item: Any, rules: Any) -> Args:
    return item if isinstance(item, tuple) else (item,)


def equal_answers(trial: Trial) -> str | None:
    return forms.difference(trial.expected, trial.actual)


def equal_rows(trial: Trial) -> str | None:
    """For the questions in `batch`, which have one answer for each row."""
    expected, actual = forms.plain(trial.expected), forms.plain(trial.actual)
    if len(actual) != len(expected):
        return f"your answer has {counted(len(actual), 'row')}, not {len(expected)}"
    for row in range(len(expected)):
        fault = forms.difference(forms.plain(expected[row]), forms.plain(actual[row]))
        if fault:
            return f"in row {row} {fault}"
    return None


def verdict_fault(expected: bool, actual: bool, verdicts: tuple[str, str]) -> str | None:
    if expected == actual:
        return None
    yes, no = verdicts
    return f"your answer is yes, but {no}" if actual else f"your answer is no, but {yes}"


def witness_fault(
    trial: Trial, verdicts: tuple[str, str], referee: Callable[[Any], str | None]
) -> str | None:
    """Where many answers may be right. True and False stand for "there is one" and "none"."""
    fault = verdict_fault(forms.found(trial.expected), forms.found(trial.actual), verdicts)
    if fault or forms.is_verdict(trial.actual):
        return fault
    # A reference for a variant of the rules may give what the referee refuses, and overrules it.
    if trial.variant and not forms.is_verdict(trial.expected) and referee(trial.expected):
        return None
    return referee(trial.actual)


@dataclass(frozen=True)
class Question:
    function: Function
    _: KW_ONLY
    rules: Any = None
    """The default."""
    make: Maker | None = None
    cases: int = 500
    """How many seeded inputs `check` tries by default."""
    omitted: str | None = None
    """A sentence on what the seeded inputs leave out, unless they are varied."""
    read: Callable[[Any, Any], Args] = as_arguments
    """From an item of a user's `inputs`, and the rules, to the arguments."""
    judge: Judge = equal_answers
    verdicts: tuple[str, str] = ("this input should have one", "this input should have none")
    """What a yes and a no mean, to one who gave the other."""
    shrinking: Callable[[Any, Fails | None], Sequence[Step]] | None = None
    as_json: Callable[[Any], Any] | None = None
    """From an answer to its JSON value. With it, a program can be asked over JSON lines."""
    load_backend: Callable[[str], Backend] | None = None
    rivals: Sequence[Rival] = ()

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

    def fault(
        self, args: Args, rules: Any, expected: Any, actual: Any, variant: bool = False
    ) -> str | None:
        """What is wrong with an answer in any ordinary form, or None."""
        try:
            return self.judge(Trial(args, rules, expected, actual, variant))
        except forms.MALFORMED as error:
            return f"this is not the form of an answer to {self.name} ({error})"

    def steps(self, rules: Any, fails: Fails | None = None) -> Sequence[Step]:
        """For `shrinking.shrink`. With `fails`, hands stay whole if the solver takes no others."""
        return self.shrinking(rules, fails) if self.shrinking else ()


def always(*steps: Step) -> Callable[[Any, Fails | None], Sequence[Step]]:
    """Shrinking that is the same under any rules."""
    return lambda rules, fails: steps


def fewer_rows(args: Args) -> Iterator[Args]:
    """Shrinks the last argument, which is an array."""
    *rest, array = args
    for rows in shrinking.fewer(range(len(array))):
        yield *rest, array[rows]
