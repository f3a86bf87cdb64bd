"""How a subcommand is declared, and what it gets when it runs."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from meldpath.core.errors import InputError
from meldpath.core.rule_fields import RuleSet, descriptions


class Options(Namespace):
    """What was typed."""

    gap = ""
    """What sets the next answer apart from the one before."""

    @cached_property
    def rules(self) -> Any:
        """The preset, if one was named, with each rule that has a flag of its own changed."""
        presets = set(getattr(self, "presets", None) or [self.rules_type()])
        if len(presets) > 1:
            raise InputError(
                "name one preset of rules, and change it with the flags of single rules"
            )
        return replace(presets.pop(), **self.given_rules(self.rules_type))

    @cached_property
    def how(self) -> dict[str, Any]:
        """Those of the arguments that most questions take, for which this command has flags."""
        return {"rules": self.rules} | self.given("backend", "time_limit")

    def given(self, *names: str, prefix: str = "") -> dict[str, Any]:
        return {name: getattr(self, prefix + name) for name in names if prefix + name in self}

    def given_rules(self, rules_type: type[RuleSet]) -> dict[str, Any]:
        return self.given(*descriptions(rules_type), prefix="rule_")


Run = Callable[[Options], int | None]
"""A subcommand. It may return an exit status."""
Argument = Callable[[Any], object]
"""Adds itself to a parser."""

COMMANDS: dict[str, tuple[Run, str, Argument]] = {}


def command(example: str, *arguments: Argument) -> Callable[[Run], Run]:
    """Makes a function the subcommand of its name. Its docstring is the summary for --help, and
    `example` is what follows the name.
    """

    def register(run: Run) -> Run:
        COMMANDS[run.__name__.replace("_", "-")] = run, example, together(*arguments)
        return run

    return register


def argument(*names: str, **how: Any) -> Argument:
    """As `add_argument` takes it."""
    return lambda parser: parser.add_argument(*names, **how)


def together(*arguments: Argument, title: str = "", **defaults: Any) -> Argument:
    """With a title, they have their own section in --help."""

    def add(parser: ArgumentParser) -> None:
        parser.set_defaults(**defaults)
        section = parser.add_argument_group(title) if title else parser
        for each in arguments:
            each(section)

    return add


def number(name: str, metavar: str | tuple[str, ...], words: str, **how: Any) -> Argument:
    return argument(name, type=int, metavar=metavar, help=words, **how)


def switch(name: str, words: str, **how: Any) -> Argument:
    return argument(name, action="store_true", help=words, **how)
