"""Sets kept as ranges agree with Python's own."""

import random

from meldpath.lab.tracing.values import span, values_of


def test_each_operation_agrees_with_plain_sets():
    dice = random.Random(1)
    for _ in range(500):
        a, b = (set(dice.sample(range(-6, 7), dice.randint(0, 10))) for _ in "ab")
        low, high, factor = dice.randint(-7, 7), dice.randint(-7, 7), dice.choice([-3, -1, 1, 2])
        x, y = values_of(a), values_of(b)
        for ours, theirs in [
            (x & y, a & b),
            (a & y, a & b),
            (x | y, a | b),
            (x - y, a - b),
            (a - y, a - b),
            (x.between(low, high), {v for v in a if low <= v <= high}),
            (x.outside(low, high), {v for v in a if not low <= v <= high}),
            (x.plus(y), {v + w for v in a for w in b}),
            (x.minus(y), {v - w for v in a for w in b}),
            (x.times(factor), {v * factor for v in a}),
            (x.over(factor), {v for v in range(-6, 7) if v * factor in a}),
        ]:
            assert list(ours) == sorted(theirs)
            assert ours == theirs == ours.plain()
            assert ours.spans == values_of(theirs).spans
            assert (low in ours, len(ours), bool(ours)) == (
                low in theirs,
                len(theirs),
                bool(theirs),
            )


def test_a_wide_set_stays_as_ranges():
    wide = span(0, 2**62) - {5}
    assert (wide.size, repr(wide), wide.plain() is wide) == (2**62, f"{{0..4, 6..{2**62}}}", True)
