"""The two questions that only a constraint model answers: why not, and which hand?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from meldpath.core.arguments import Deadline
from meldpath.core.hand import Hand, HandLike, as_hand, check_in_set, no_winning_hand
from meldpath.core.hand_results import Decomposition, Explanation
from meldpath.core.hand_rules import RIICHI, Rules, hand_rules
from meldpath.core.notation.tile_values import TilesLike, as_tiles
from meldpath.core.rule_fields import refusal, unhonoured
from meldpath.core.tiles import TILES, Tile, spell
from meldpath.mahjong.engines import MODEL, engine

_NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four"}


def explain(
    hand: HandLike, *, rules: Rules = RIICHI, time_limit: float | None = None
) -> Explanation:
    """Why a hand does not win, with the nearest hand that does.

    Parameters
    ----------
    hand : Hand, str or 34 counts
        One of 3n+1 tiles is allowed any one draw, so its core is empty when it is ready.
    rules, time_limit
        As `help(mahjong)` describes them.

    Returns
    -------
    Explanation
        The tiles that conflict, and which to drop and draw. `str()` gives it in words.

    Examples
    --------
    >>> why = explain("124m55z")
    >>> why.wins, why.draw
    (False, (Tile('3m'),))
    """
    backend, deadline = engine(MODEL, rules, time_limit), Deadline(time_limit)
    hand = as_hand(hand, rules)
    reading, target = _nearest_win(hand, rules, deadline)
    held = Counter(hand.tiles)
    drop = tuple(sorted((held - target).elements()))
    draw = tuple(sorted((target - held).elements()))

    if not draw:
        return Explanation(True, (), (), (), reading, f"{hand} wins, as {reading}.")
    if not drop:
        waits = _listed([str(t) for t in backend.waits(hand, rules)], "or")
        text = f"{hand} is one tile short of a win, and waits on {waits}"
        return Explanation(False, (), (), draw, reading, f"{text}: {draw[0]} makes {reading}.")
    core, cause = _conflict(hand, rules, deadline)
    cure = f"The nearest win is {reading}: drop {spell(drop)} and draw {spell(draw)}."
    return Explanation(False, core, drop, draw, reading, f"{cause}. {cure}")


def _nearest_win(
    hand: Hand, rules: Rules, deadline: Deadline
) -> tuple[Decomposition, Counter[Tile]]:
    """Its reading, and its concealed tiles, among which a joker is itself."""
    from meldpath.lab.solve import solve
    from meldpath.models.hand.shanten import ShantenModel

    model = ShantenModel(hand, rules=rules)
    best = solve(model.cp, time_limit=deadline.left())
    if best is None:
        raise no_winning_hand(hand, rules)
    tiles = Counter({t: best.value(model.used(t)) for t in TILES})
    return model.decode(best.value, hand.melds), tiles


def _conflict(hand: Hand, rules: Rules, deadline: Deadline) -> tuple[tuple[Tile, ...], str]:
    """A minimal core, and the same in words."""
    from meldpath.mahjong.cores import CoreModel

    model = CoreModel(hand, rules=rules)
    core = model.minimal_core(rules.kinds, deadline)
    # Part of a core may be there only to rule out a special form, which deserves its own clause.
    model.cp.add(model.form["standard"] == 1)
    main = model.minimal_core(core, deadline)
    rest = [tile for tile in core if tile not in main]

    about_to_draw = len(hand.tiles) % 3 == 1
    verdict = "is not ready" if about_to_draw else "does not win"
    if not main:
        cause = "the set is too small for melds and a pair"
    elif about_to_draw:
        cause = f"no draw makes melds and a pair of {_in_words(hand, main)}"
    else:
        cause = f"melds and a pair cannot hold {_in_words(hand, main)}"
    if rest:
        as_well = " as well" if main else ""
        cause += f"; and with {_in_words(hand, rest)}{as_well}, no special form fits"
    return core, f"{hand} {verdict}: {cause}"


def _in_words(hand: Hand, tiles: Sequence[Tile]) -> str:
    """Such as "exactly one 1m and two 2m with no 3m"."""
    held, absent = [], []
    for tile in tiles:
        copies = hand.counts[tile]
        if copies:
            held.append(f"{_NUMBERS.get(copies, f'{copies} of')} {tile}")
        else:
            absent.append(str(tile))
    facts = []
    if held:
        facts.append(f"exactly {_listed(held, 'and')}")
    if absent:
        facts.append(f"no {_listed(absent, 'or')}")
    return " with ".join(facts)


def _listed(words: Sequence[str], last: str) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def design(
    waits: TilesLike,
    tiles: TilesLike | None = None,
    *,
    rules: Rules = RIICHI,
    time_limit: float | None = None,
) -> Hand | None:
    """A hand with exactly these waits.

    Parameters
    ----------
    waits, tiles : tiles, in any spelling
        The waits, and the kinds that the hand may hold, which by default is the whole set.
    rules, time_limit
        As `help(mahjong)` describes them. Jokers are refused.

    Returns
    -------
    Hand or None
        It has one tile fewer than the rules' `size`. None means that there is no such hand.

    Examples
    --------
    >>> design("123456789m"), design("159m")
    (Hand('1112345678999m'), None)
    """
    from meldpath.models.hand.design import Designer

    lacking = unhonoured(hand_rules(rules), Designer.honoured)
    if lacking:
        raise refusal("design", rules, lacking)
    wanted = set(as_tiles(waits))
    check_in_set(sorted(wanted), rules, "waits")
    kinds = set(rules.kinds)
    if tiles is not None:
        kinds &= set(as_tiles(tiles))
    waits_of = engine("auto", rules).waits
    return Designer(wanted, kinds, rules, waits_of, Deadline(time_limit)).design()
