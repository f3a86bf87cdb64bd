"""The arguments that `generate` and `check` share: which problem, and which of its cases."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from meldpath import judges
from meldpath.cli import flags
from meldpath.cli.arguments import Options, argument, switch, together
from meldpath.cli.rule_flags import flag_for, rule_flags
from meldpath.core import board_rules, hand_rules
from meldpath.core.errors import InputError, quoted
from meldpath.core.situation import require_riichi

if TYPE_CHECKING:
    from meldpath.crosscheck.formats.format import Format

HAND_QUESTIONS = "is_win", "waits", "shanten", "useful_tiles", "decompositions", "score"
BOARD_QUESTIONS = "find_path", "moves", "clear"
_PROBLEMS = (
    f"a judge's problem ({', '.join(judges.PROBLEMS)}), "
    f"a question over JSON lines ({', '.join(HAND_QUESTIONS + BOARD_QUESTIONS)}), "
    "or a .py file that sets problem = crosscheck.Problem(...)"
)
_RULES = [hand_rules.Rules, board_rules.Rules]
_SWITCHES = {
    "small_only": "keep boards within 10x10",
    "same_cell": "in a judge's problem, ask about the same cell twice, which must not link",
    "melds": "in a question about hands, add called melds and short hands",
    "five_of_a_tile": "with --fifth-copy, add hands that hold five or more of a tile",
    "walls": "in a question about boards, add walls",
}
PROBLEM = together(
    flags.SEED,
    argument("problem", metavar="PROBLEM", help=_PROBLEMS),
    *(switch(flag_for(name), words) for name, words in _SWITCHES.items()),
    rule_flags(hand_rules.Rules, hand_rules.PRESETS, title="rules for hands"),
    # These are last, since only the last type's flags may stand bare.
    rule_flags(board_rules.Rules, title="rules for boards"),
    problem_names=BOARD_QUESTIONS,
)


def format_from(options: Options) -> Format:
    from meldpath.crosscheck.formats.judged import judges_format
    from meldpath.crosscheck.formats.own import OwnFormat

    name = options.problem.lower()
    hand_flags = _typed(options, ["melds", "five_of_a_tile"], [hand_rules.Rules])
    board_flags = _typed(options, ["walls"], [board_rules.Rules])
    if name in HAND_QUESTIONS:
        _refuse(board_flags, f"is for boards, and {name} is about a hand")
        options.rules_type = hand_rules.Rules
        return _json_lines(name, options)
    if name in BOARD_QUESTIONS:
        _refuse(hand_flags, f"is for hands, and {name} is about a board")
        options.rules_type = board_rules.Rules
        return _json_lines(name, options)
    if name in judges.PROBLEMS:
        _refuse(hand_flags + board_flags, f"is not for {name}, whose statement fixes its rules")
        return judges_format(name, options.small_only, options.same_cell)
    if name.endswith(".py"):
        _refuse(_typed(options, [], _RULES), "is not for a problem's file; set rules= there")
        return OwnFormat(options.problem, options.melds or options.walls, options.five_of_a_tile)
    raise InputError(f"the problem must be {_PROBLEMS}; not {quoted(options.problem)}")


def _json_lines(name: str, options: Options) -> Format:
    from meldpath.crosscheck.formats.json_lines import BoardLines, HandLines, LinkLines, ScoreLines
    from meldpath.crosscheck.questions import QUESTIONS

    rules, five = options.rules, options.five_of_a_tile
    if five and not rules.fifth_copy:
        raise InputError("--five-of-a-tile needs --fifth-copy, without which no hand holds five")
    if name == "score":  # Its hands always have melds.
        require_riichi(rules)
        return ScoreLines(name, QUESTIONS[name], rules, varied=True)
    if name in HAND_QUESTIONS:
        return HandLines(name, QUESTIONS[name], rules, options.melds, five)
    lines = LinkLines if name == "find_path" else BoardLines
    return lines(name, QUESTIONS[name], rules, options.walls)


def case_words(options: Options) -> list[str]:
    """The flags that chose the cases and the rules, as they could be typed again."""
    return _typed(options, _SWITCHES, _RULES)


def _typed(options: Options, switches: Iterable[str], rules_types: list[Any]) -> list[str]:
    """Those of the flags for these switches and rules that were given."""
    words = [flag_for(name) for name in switches if getattr(options, name)]
    for name, (preset, _) in hand_rules.PRESETS.items():
        if type(preset) in rules_types and preset in (options.presets or []):
            words.append(flag_for(name))
    for rules_type in rules_types:
        for name, value in options.given_rules(rules_type).items():
            if isinstance(value, bool):
                words.append(flag_for(name if value else f"no_{name}"))
            else:
                words.append(f"{flag_for(name)}={value}")
    return words


def _refuse(flags: list[str], cause: str) -> None:
    if flags:
        raise InputError(f"{flags[0].partition('=')[0]} {cause}")
