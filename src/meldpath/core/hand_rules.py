"""Which mahjong hands win."""

from dataclasses import dataclass
from typing import Literal

from meldpath.core.errors import InputError
from meldpath.core.rule_fields import RuleSet, choice, switch


@dataclass(frozen=True, kw_only=True)
class Rules(RuleSet):
    """The special forms that win beside melds and a pair. They need 14 concealed tiles.

    `seven_pairs="any"` lets four equal tiles be two of the pairs. `count_melded` says whether
    called tiles count towards the four copies of a tile.
    """

    seven_pairs: Literal["distinct", "any", "off"] = choice(
        "distinct", ("distinct", "any", "off"), "seven pairs win; with any, a quad is two of them"
    )
    thirteen_orphans: bool = switch(True, "the thirteen orphans win")
    count_melded: bool = switch(True, "called tiles count towards the four copies of a tile")

    def __post_init__(self) -> None:
        super().__post_init__()
        # The same bits as in solvers/cpp/hand/hand.hpp.
        flags = {"distinct": 1, "any": 3, "off": 0}[self.seven_pairs]
        flags += 4 * self.thirteen_orphans + 8 * self.count_melded
        self._flags: int
        object.__setattr__(self, "_flags", flags)


RIICHI = Rules()
STANDARD = Rules(seven_pairs="off", thirteen_orphans=False)

# By the name of its flag: each preset, and what it means.
PRESETS = {
    "standard": (STANDARD, "melds and a pair only: no seven pairs and no thirteen orphans"),
}


def hand_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a mahjong.Rules, such as mahjong.STANDARD, not {rules!r}")
    return rules
