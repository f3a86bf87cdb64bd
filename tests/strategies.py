from random import Random

from hypothesis import strategies as st

from meldpath import lianliankan, mahjong
from meldpath.crosscheck.generators import random_board, random_hand

rngs = st.integers(0, 2**32).map(Random)
hand_rules = st.builds(
    mahjong.Rules,
    seven_pairs=st.sampled_from(["distinct", "any", "off"]),
    thirteen_orphans=st.booleans(),
    count_melded=st.booleans(),
)
board_rules = st.builds(
    lianliankan.Rules,
    max_turns=st.sampled_from([2, 0, 1, 3, 5, None]),
    outside=st.booleans(),
    gravity=st.booleans(),
)
games = rngs.map(lambda rng: random_board(rng, 3, walls=True))


def hands(*sizes):
    """Near a win, and sometimes short or with called melds."""
    return rngs.map(lambda rng: random_hand(rng, rng.choice(sizes), melds=True))


@st.composite
def links(draw, heights, widths):
    """A board with walls and two kinds, and two cells that mostly hold the same tile."""
    rng, height, width = draw(rngs), draw(heights), draw(widths)
    fill = rng.choice([0.03, 0.15, 0.3, 0.5])
    rows = [
        [rng.choice([-1, 1, 2]) * (rng.random() < fill) for _ in range(width)]
        for _ in range(height)
    ]
    a, b = ((rng.randrange(height), rng.randrange(width)) for _ in range(2))
    if rng.random() < 0.9:
        rows[a[0]][a[1]] = rows[b[0]][b[1]] = 1
    return lianliankan.Board(rows), a, b
