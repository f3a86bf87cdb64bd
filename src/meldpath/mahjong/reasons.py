"""The two questions that only a constraint model answers: why not, and which hand?"""

from collections import Counter
from collections.abc import Sequence

from meldpath.core.arguments import Deadline
from meldpath.core.hand import Hand, HandLike, as_hand
from meldpath.core.hand_results import Explanation
from meldpath.core.hand_rules import RIICHI, Rules, hand_rules
from meldpath.core.notation.tile_values import TilesLike, as_tiles
from meldpath.core.tiles import TILES, Tile, spell
from meldpath.mahjong.engines import engine


def explain(hand: HandLike, *, rules: Rules = RIICHI) -> Explanation:
    """Why a hand does not win, with the nearest hand that does. A hand of 3n+1 tiles is allowed
    any one draw, so its core is empty when it is ready.

    >>> why = explain("124m55z")
    >>> why.wins, why.draw
    (False, (Tile('3m'),))
    """
    from meldpath.models.hand.counts import HandModel
    from meldpath.models.hand.explain import CoreModel
    from meldpath.models.hand.shanten import ShantenModel

    hand = as_hand(hand)
    reading = ShantenModel(hand, rules=rules).nearest()
    assert reading is not None, "some winning hand is always legal"
    held = Counter(hand.tiles)
    target = Counter(t for group in reading.groups if not group.called for t in group.tiles)
    drop, draw = (tuple(sorted(tiles.elements())) for tiles in (held - target, target - held))
    if not draw:
        return Explanation(True, (), (), (), reading, f"{hand} wins, as {reading}.")
    if not drop:
        waits = _listed([str(t) for t in HandModel(hand, rules=rules).waits()], "or")
        text = (
            f"{hand} is one tile short of a win, and waits on {waits}: {draw[0]} makes {reading}."
        )
        return Explanation(False, (), (), draw, reading, text)

    model = CoreModel(hand, rules=rules)
    core = model.minimal_core()
    # Part of a core may be there only to rule out a special form, which deserves its own clause.
    model.cp.add(model.form["standard"] == 1)
    main = model.minimal_core(core)
    text = f"{hand} does not win: melds and a pair cannot hold {_in_words(hand, main)}"
    if len(draw) > len(drop):
        text = f"{hand} is not ready: no draw makes melds and a pair of {_in_words(hand, main)}"
    if rest := [tile for tile in core if tile not in main]:
        text += f"; and with {_in_words(hand, rest)} as well, no special form fits"
    text += f". The nearest win is {reading}: drop {spell(drop)} and draw {spell(draw)}."
    return Explanation(False, core, drop, draw, reading, text)


def _in_words(hand: Hand, tiles: Sequence[Tile]) -> str:
    numbers = "no", "one", "two", "three", "four"
    held = [f"{numbers[hand.counts[t]]} {t}" for t in tiles if hand.counts[t]]
    absent = [str(t) for t in tiles if not hand.counts[t]]
    facts = [f"exactly {_listed(held, 'and')}"] if held else []
    return " with ".join(facts + ([f"no {_listed(absent, 'or')}"] if absent else []))


def _listed(words: Sequence[str], last: str) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def design(
    waits: TilesLike,
    tiles: TilesLike | None = None,
    *,
    rules: Rules = RIICHI,
    time_limit: float | None = None,
) -> Hand | None:
    """A 13-tile hand with exactly these waits, or None when there is none. `tiles` restricts the
    kinds that it may hold.

    >>> design("123456789m"), design("159m")
    (Hand('1112345678999m'), None)
    """
    from meldpath.models.hand.design import Designer

    kinds = set(TILES if tiles is None else as_tiles(tiles))
    wanted, check = set(as_tiles(waits)), engine("auto", rules).waits
    return Designer(wanted, kinds, hand_rules(rules), check, Deadline(time_limit)).design()
