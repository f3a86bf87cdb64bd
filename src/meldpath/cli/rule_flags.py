"""A flag for every rule, made from the rule's own description."""

import os
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction
from collections.abc import Collection, Mapping
from typing import Any

from meldpath.cli.arguments import Argument, argument, together
from meldpath.core.rule_fields import Rule, RuleSet, descriptions


def rule_flags(
    rules_type: type[RuleSet],
    presets: Mapping[str, tuple[RuleSet, str]] | None = None,
    taken: Collection[str] = (),
    title: str = "rules",
) -> Argument:
    """`taken` are flags that the command uses for something else."""
    arguments = [
        argument(flag_for(name), dest="presets", action="append_const", const=rules, help=words)
        for name, (rules, words) in (presets or {}).items()
    ]
    defaults = rules_type()
    for name, rule in descriptions(rules_type).items():
        reading: dict[str, Any] = {"type": rule.from_text, "metavar": rule.metavar}
        if rule.from_text is None:
            reading = {"action": BooleanOptionalAction}
        elif rule.bare is not None:
            names = dict.fromkeys(sample for sample in rule.samples if isinstance(sample, str))
            reading |= {"nargs": "?", "const": rule.bare, "choices": list(names)}
        words = rule.words + _default_in_words(getattr(defaults, name))
        flags = [flag for flag in (flag_for(name), rule.other_flag) if flag and flag not in taken]
        reading |= {"dest": f"rule_{name}", "default": SUPPRESS}
        arguments.append(argument(*flags, help=words, **reading))
    return together(*arguments, title=title, rules_type=rules_type)


def flag_for(name: str) -> str:
    return "--" + name.replace("_", "-")


def with_bare_flags_filled(arguments: list[str], command: ArgumentParser) -> list[str]:
    """Keeps a flag whose value is optional from taking the command's next argument, as in
    `--gravity board.txt`.
    """
    rules_type = command.get_default("rules_type")
    rules = descriptions(rules_type) if rules_type else {}
    optional = {flag_for(name): rule for name, rule in rules.items() if rule.bare is not None}
    problems = command.get_default("problem_names") or ()
    filled = []
    for word, following in zip(arguments, [*arguments[1:], ""]):
        if word in optional and not _is_value(following, optional[word], problems):
            word = f"{word}={optional[word].bare}"
        filled.append(word)
    return filled


def _is_value(word: str, rule: Rule, problems: Collection[str]) -> bool:
    """A value's name always is. So is any other plain word that names nothing, as a slip."""
    if word in rule.samples:
        return True
    is_plain_word = word[:1].isalpha() and word.replace("-", "").isalpha()
    return is_plain_word and word.lower() not in problems and not os.path.exists(word)


def _default_in_words(default: object) -> str:
    if default is True:
        return " (default: yes)"
    return f" (default: {default})" if default and isinstance(default, str | int) else ""
