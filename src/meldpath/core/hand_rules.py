"""Which mahjong hands win."""

from dataclasses import dataclass
from typing import Literal

from meldpath.core.arguments import one_of
from meldpath.core.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The special forms that win beside melds and a pair. They need 14 concealed tiles.

    `seven_pairs="any"` lets four equal tiles be two of the pairs. `count_melded` says whether
    called tiles count towards the four copies of a tile.
    """

    seven_pairs: Literal["distinct", "any", "off"] = "distinct"
    thirteen_orphans: bool = True
    count_melded: bool = True

    def __post_init__(self) -> None:
        # The same bits as in solvers/cpp/hand.hpp.
        pairs = {"distinct": 1, "any": 3, "off": 0}
        flags = pairs[one_of(self.seven_pairs, "seven_pairs", pairs)]
        flags += 4 * one_of(self.thirteen_orphans, "thirteen_orphans", (True, False))
        flags += 8 * one_of(self.count_melded, "count_melded", (True, False))
        self._flags: int
        object.__setattr__(self, "_flags", flags)


RIICHI = Rules()
STANDARD = Rules(seven_pairs="off", thirteen_orphans=False)


def hand_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a mahjong.Rules, such as mahjong.STANDARD, not {rules!r}")
    return rules
