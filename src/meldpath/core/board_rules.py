"""Which Lianliankan tiles link."""

from dataclasses import dataclass
from typing import Any

from meldpath.core.arguments import one_of, whole_number
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_TURNS
from meldpath.core.rule_fields import RuleSet, described, rules_of, switch

GRAVITIES = (
    "down",
    "up",
    "left",
    "right",
    "to-middle-row",
    "from-middle-row",
    "to-middle-column",
    "from-middle-column",
)


def _checked_gravity(value: Any, name: str) -> bool | str:
    gravity = one_of(value, name, (False, True, *GRAVITIES))
    return "down" if gravity is True else gravity


def _checked_turns(value: Any, name: str) -> int | None:
    return None if value is None else whole_number(value, name, 0, MAX_TURNS)


def turn_limit(text: str) -> int | None:
    return None if text.lower() in ("none", "any", "inf", "unlimited") else int(text)


@rules_of("lianliankan")
@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(RuleSet):
    """Which tiles link, and what happens after a move.

    Parameters
    ----------
    max_turns : int or None, default 2
        The most turns that a path may make. None is no limit.
    outside : bool, default False
        Whether a path may leave the board, through a free ring of cells round it.
    gravity : False or str, default False
        The way that tiles slide after each move, as far as an edge, a wall or another tile: "down"
        (or True), "up", "left", "right", "to-middle-row", "from-middle-row", "to-middle-column" or
        "from-middle-column". The last four cut the board after `n // 2` rows or columns.

    Examples
    --------
    >>> Rules(outside=True, gravity=True)
    lianliankan.Rules(outside=True, gravity='down')
    """

    max_turns: int | None = described(
        2,
        words="the most turns of a path, or none",
        check=_checked_turns,
        samples=(2, 2, 2, 0, 1, 3, 5, None),
        from_text=turn_limit,
        metavar="N",
    )
    outside: bool = switch(False, "let paths go round the outside of the board")
    gravity: bool | str = described(
        False,
        words=f"tiles slide after each move: {', '.join(GRAVITIES)}; alone, it is down",
        check=_checked_gravity,
        samples=(False, False, False, False, False, "down", *GRAVITIES),
        from_text=str,
        metavar="WAY",
        bare="down",
    )

    def allows(self, turns: int) -> bool:
        """Whether a path may turn this often."""
        return self.max_turns is None or turns <= self.max_turns


CLASSIC = Rules()
SHISEN_SHO = Rules(outside=True)


def board_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a lianliankan.Rules, such as SHISEN_SHO, not {rules!r}")
    return rules
