"""Which Lianliankan tiles link."""

from dataclasses import dataclass

from meldpath.core.arguments import one_of, whole_number
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_TURNS


@dataclass(frozen=True, kw_only=True)
class Rules:
    """`max_turns=None` is no limit. `outside` adds a free ring round the board. With `gravity`,
    after each move every tile falls as far as the bottom, a wall or another tile.
    """

    max_turns: int | None = 2
    outside: bool = False
    gravity: bool = False

    def __post_init__(self) -> None:
        if self.max_turns is not None:
            turns = whole_number(self.max_turns, "max_turns", 0, MAX_TURNS)
            object.__setattr__(self, "max_turns", turns)
        for name in ("outside", "gravity"):
            object.__setattr__(self, name, one_of(getattr(self, name), name, (True, False)))

    def allows(self, turns: int) -> bool:
        """Whether a path may turn this often."""
        return self.max_turns is None or turns <= self.max_turns


CLASSIC = Rules()
SHISEN_SHO = Rules(outside=True)


def board_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a lianliankan.Rules, such as SHISEN_SHO, not {rules!r}")
    return rules
