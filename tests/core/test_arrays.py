import pandas as pd
import pytest

from meldpath import InputError
from meldpath.mahjong import batch


def test_a_batch_may_have_nullable_columns():
    counts = pd.DataFrame([[2] + [0] * 33, [1, 1] + [0] * 32], dtype="Int64")
    assert batch.is_win(counts).tolist() == [True, False]
    counts.iloc[0, 5] = pd.NA
    with pytest.raises(InputError, match="missing entries"):
        batch.is_win(counts)
