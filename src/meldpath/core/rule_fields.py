"""How a rule is described: once, on its field of a `Rules` class.

The description checks a value, makes the command's flag, and lists the values that `verify` tries.
A backend names the fields that it honours, and the others are refused here.
"""

from collections.abc import Callable, Collection
from dataclasses import Field, dataclass, field, fields
from functools import cached_property, partial
from typing import Any, ClassVar, NamedTuple, TypeVar

from meldpath.core.arguments import one_of
from meldpath.core.errors import InputError

Check = Callable[[Any, str], Any]


class Rule(NamedTuple):
    words: str
    """What the rule means, for `--help`."""
    check: Check
    """From a user's value and the field's name, to the value to keep. Raises InputError."""
    samples: tuple[Any, ...]
    """The values that `verify` and the tests try. Repeat one to try it more often."""
    from_text: Callable[[str], Any] | None = None
    """Reads the value after the flag. A switch has none."""
    metavar: str = ""
    bare: str | None = None
    """If the flag may also stand alone, the text that it then stands for."""
    other_flag: str | None = None
    """A second spelling, for a command on which the field's own name means something else."""


def described(default: Any, words: str, check: Check, samples: tuple[Any, ...], **flag: Any) -> Any:
    """A field of a `Rules` class. The arguments after its default are those of `Rule`."""
    return field(default=default, metadata={"rule": Rule(words, check, samples, **flag)})


def switch(default: bool, words: str) -> Any:
    return described(default, words, partial(one_of, choices=(True, False)), (True, False))


def choice(default: str, choices: tuple[str, ...], words: str) -> Any:
    check = partial(one_of, choices=choices)
    return described(default, words, check, choices, from_text=str, metavar="|".join(choices))


@dataclass(frozen=True, kw_only=True)
class RuleSet:
    """What the two `Rules` classes share."""

    _package: ClassVar[str]
    _described: ClassVar[dict[str, Field[Any]]]

    def __post_init__(self) -> None:
        for name, original in self._described.items():
            value = getattr(self, name)
            if value is not original.default:
                object.__setattr__(self, name, original.metadata["rule"].check(value, name))

    @cached_property
    def _changed(self) -> frozenset[str]:
        """The fields that are not at their default. A subclass's new default is a change too."""
        every = {f.name: f for f in fields(self)} | self._described
        return frozenset(name for name, f in every.items() if getattr(self, name) != f.default)

    def __repr__(self) -> str:
        changed = [f.name for f in fields(self) if f.name in self._changed]
        settings = ", ".join(f"{name}={getattr(self, name)!r}" for name in changed)
        return f"{self._package}.Rules({settings})"

    def __getstate__(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A field that a stored value lacks is newer than the value, and takes its default."""
        for f in fields(self):
            object.__setattr__(self, f.name, state.get(f.name, f.default))
        self.__post_init__()


R = TypeVar("R", bound=RuleSet)


def rules_of(package: str) -> Callable[[type[R]], type[R]]:
    """Marks the class whose fields are the rules of one puzzle."""

    def mark(rules_type: type[R]) -> type[R]:
        rules_type._package = package
        rules_type._described = {f.name: f for f in fields(rules_type)}
        return rules_type

    return mark


def descriptions(rules_type: type[RuleSet]) -> dict[str, Rule]:
    """By field. A field that a user's subclass adds has none."""
    return {name: f.metadata["rule"] for name, f in rules_type._described.items()}


def honours(honoured: frozenset[str], rules: RuleSet) -> bool:
    return rules._changed <= honoured


def unhonoured(rules: RuleSet, honoured: Collection[str]) -> list[str]:
    """The fields that are set, and that a backend would ignore."""
    return sorted(rules._changed.difference(honoured))


def refusal(who: str, rules: RuleSet, lacking: list[str]) -> InputError:
    settings = " or ".join(f"{name}={getattr(rules, name)!r}" for name in lacking)
    return InputError(f"{who} has no {' or '.join(lacking)} rule, so it cannot take {settings}")


def require_honoured(
    who: str, rules: RuleSet, honoured: Collection[str], plain: RuleSet | None = None
) -> None:
    """For a model: refuses each rule that it lacks, unless that is as in `plain`, which by
    default is the default rules.

    A field that a user's own `Rules` adds is left to their subclass of the model.
    """
    lacking = []
    for name, original in rules._described.items():
        usual = getattr(plain, name, original.default)
        if name not in honoured and getattr(rules, name) != usual:
            lacking.append(name)
    if lacking:
        raise refusal(who, rules, lacking)
