import pytest

from meldpath import SolveTimeout, mahjong


@pytest.mark.parametrize(
    ("question", "hand"),
    [
        (mahjong.is_win, "123m55z"),
        (mahjong.decompositions, "123m55z"),
        (mahjong.waits, "23m55z"),
        (mahjong.shanten, "23m55z"),
        (mahjong.useful_tiles, "23m55z"),
        (mahjong.discards, "239m55z"),
    ],
)
def test_the_model_keeps_to_a_time_limit(question, hand):
    assert question(hand, backend="cpsat", time_limit=60) == question(hand, backend="dfs")
    with pytest.raises(SolveTimeout):
        question(hand, backend="cpsat", time_limit=0)
