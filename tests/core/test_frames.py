import pandas as pd
import pytest

from meldpath import InputError, lianliankan, mahjong

COUNTS = [mahjong.Hand("1145m123p456789s").counts]
NAMES = [str(tile) for tile in mahjong.TILES]


@pytest.mark.parametrize(
    "columns", [range(34), range(1, 35), [str(n) for n in range(34)], NAMES, mahjong.TILES]
)
def test_columns_are_read_by_their_labels_in_any_order(columns):
    frame = pd.DataFrame(COUNTS, columns=columns).sample(frac=1, axis=1, random_state=1)
    (mask,) = mahjong.batch.waits(frame)
    assert list(map(str, mahjong.batch.tiles(mask))) == ["3m", "6m"]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        (["one?", *NAMES[1:]], '"one\\?" is not known'),
        ([*NAMES[:-1], "1m"], "no column is labelled for 7z"),
        ([*range(33), 40], "no column is labelled for 7z"),
        ([f"c{n}" for n in range(34)], "to_numpy"),
    ],
)
def test_labels_that_do_not_settle_the_order_are_refused(columns, cause):
    with pytest.raises(InputError, match=cause):
        mahjong.batch.shanten(pd.DataFrame(COUNTS, columns=columns))


def test_queries_are_read_by_their_labels_too():
    queries = pd.DataFrame({"r1": [0], "r2": [0], "c1": [1], "c2": [2]})
    assert lianliankan.batch.connects([[1, 2, 2, 1]], queries).tolist() == [True]
    with pytest.raises(InputError, match='"x1" is not known'):
        lianliankan.batch.connects([[1, 2, 2, 1]], queries.rename(columns={"c1": "x1"}))
