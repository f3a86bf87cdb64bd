from random import Random

from hypothesis import strategies as st

from meldpath import lianliankan, mahjong
from meldpath.core.rule_fields import descriptions
from meldpath.crosscheck.inputs.generators import random_board, random_hand

rngs = st.integers(0, 2**32).map(Random)


def any_rules(rules_type):
    """Each field takes one of the samples in its description."""
    samples = {name: st.sampled_from(r.samples) for name, r in descriptions(rules_type).items()}
    return st.builds(rules_type, **samples)


hand_rules, board_rules = any_rules(mahjong.Rules), any_rules(lianliankan.Rules)
games = rngs.map(lambda rng: random_board(rng, 3, walls=True))


def hands(*sizes):
    """Near a win, and sometimes short or with called melds."""
    return rngs.map(lambda rng: random_hand(rng, rng.choice(sizes), melds=True))


@st.composite
def links(draw, heights, widths):
    """A board with walls and two kinds, and two cells that mostly hold the same tile."""
    rng, height, width = draw(rngs), draw(heights), draw(widths)
    fill = rng.choice([0.03, 0.15, 0.3, 0.5])

    def some_cell():
        kind = rng.choice([-1, 1, 2])
        return kind if rng.random() < fill else 0

    rows = [[some_cell() for _ in range(width)] for _ in range(height)]
    a, b = ((rng.randrange(height), rng.randrange(width)) for _ in range(2))
    if rng.random() < 0.9:
        rows[a[0]][a[1]] = rows[b[0]][b[1]] = 1
    return lianliankan.Board(rows), a, b
