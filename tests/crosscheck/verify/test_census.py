from meldpath.crosscheck.verify import census
from meldpath.models.hand import census as model

HONOURS = model.Suit(tuple(range(1, 8)), honours=True)


def test_one_wrong_entry_of_a_table_is_noticed(monkeypatch):
    assert census.equal_entries(HONOURS) == 64_200 * 12
    right = model.distance_table

    def wrong(suit, share, rules):
        table = right(suit, share, rules)
        table[4, 4, 4, 4, 1, 0, 0] += share == ("standard", 5, 1)
        return table

    monkeypatch.setattr(model, "distance_table", wrong)
    assert census.equal_entries(HONOURS) == 64_200 * 12 - 1
