import pytest

from meldpath import InputError
from meldpath.lianliankan import SHISEN_SHO, Rules, deal
from meldpath.models import ClearingModel, solutions, solve
from meldpath.models.board.clearing import PARAMETERS, SHORT_GAME
from tests.oracles import boards as oracle


def test_dominated_routes_are_left_out():
    # Along each of the three rows.
    model = ClearingModel([[1, 2, 1], [0, 2, 0], [3, 3, 0]])
    assert sorted(map(sorted, model.blockers[(0, 0), (0, 2)])) == [
        [(0, 1)],
        [(1, 1)],
        [(2, 0), (2, 1)],
    ]
    assert ClearingModel([[1, 2, 1], [0, 0, 0], [2, 3, 3]]).blockers[(0, 0), (0, 2)] == [
        frozenset()
    ]


def test_added_constraints_are_kept():
    model = ClearingModel([[1, 1, 2, 2]])
    model.cp.add(model.time[0, 2] < model.time[0, 0])
    assert model.clear().moves == (((0, 2), (0, 3)), ((0, 0), (0, 1)))
    model.cp.add(model.match[(0, 0), (0, 1)] == 0)
    assert model.clear() is None


def test_the_ordering_is_what_rules_out_a_deadlock():
    loosened = type("Loosened", (ClearingModel,), {"add_ordering": lambda self: None})
    assert ClearingModel([[1, 2, 1, 2]]).clear() is None
    assert loosened([[1, 2, 1, 2]]).clear() is not None


def test_before_orders_two_tiles():
    model = ClearingModel([[1, 1, 2, 2]])
    model.cp.add(model.before((0, 2), (0, 0)) == 1)
    assert model.clear().moves == (((0, 2), (0, 3)), ((0, 0), (0, 1)))
    model.cp.add(model.before((0, 1), (0, 3)) == 1)
    assert model.clear() is None


class Plain(ClearingModel):
    def add_other_two(self):
        pass

    def add_waiting(self):
        pass


@pytest.mark.parametrize("rows", ["1 1 2\n1 2 1", "1 2 2 1\n1 3 3 1", "1 2 1\n2 1 1", "1 1 1 1"])
def test_the_redundant_constraints_rule_out_no_schedule(rows):
    full, plain = ClearingModel(rows), Plain(rows)
    expected = solutions(plain.cp, over=[plain.match, plain.time])
    assert solutions(full.cp, over=[full.match, full.time]) == expected


def test_a_subclass_may_leave_tiles_without_a_partner():
    loosened = type("Loosened", (ClearingModel,), {"add_pairing": lambda self: None})
    assert solve(loosened([[1, 2, 1, 2]]).cp) is not None


def test_a_game_may_be_longer_than_the_short_one():
    half = list(range(1, SHORT_GAME + 3))
    model = ClearingModel([half + half[::-1]])
    assert len(model.clear().moves) == len(model.fewest_rounds()) == SHORT_GAME + 2


def test_a_full_deal_needs_few_conflicts():
    model = ClearingModel(deal(8, 18, seed=110, solvable=False), rules=SHISEN_SHO)
    assert solve(model.cp, max_number_of_conflicts=200, **PARAMETERS) is not None


def test_gravity_is_refused():
    with pytest.raises(InputError, match="gravity"):
        ClearingModel([[1, 1]], rules=Rules(gravity=True))


def least_rounds(rows, rules):
    """Breadth first, over every set of moves that are legal together."""
    positions, rounds = {rows}, 0
    while positions and all(max(map(max, position)) > 0 for position in positions):
        following = set()
        for position in positions:
            reached = {position}
            for a, b in oracle.moves(position, rules):
                untouched = [p for p in reached if p[a[0]][a[1]] and p[b[0]][b[1]]]
                reached |= {oracle.after(p, a, b, False) for p in untouched}
            following |= reached - {position}
        positions, rounds = following, rounds + 1
    return rounds if positions else None


@pytest.mark.parametrize("seed", range(16))
def test_the_fewest_rounds_match_brute_force(seed):
    rules = Rules(outside=seed % 2 == 1)
    rows = deal(3, 4, seed=seed, solvable=False).rows
    rounds = ClearingModel(rows, rules=rules).fewest_rounds()
    assert (rounds and len(rounds)) == least_rounds(rows, rules)
    for moves in rounds or ():
        assert set(moves) <= set(oracle.moves(rows, rules))
        for move in moves:
            rows = oracle.after(rows, *move, False)
    assert rounds is None or max(map(max, rows)) == 0


def test_scheduling_keeps_added_constraints_and_adds_none():
    model = ClearingModel([[1, 1, 2, 2]])
    assert model.fewest_rounds() == ((((0, 0), (0, 1)), ((0, 2), (0, 3))),)
    model.cp.add(model.time[0, 2] < model.time[0, 0])
    assert model.fewest_rounds() == ((((0, 2), (0, 3)),), (((0, 0), (0, 1)),))
    assert not model.cp.has_objective()
    assert ClearingModel([[0]]).fewest_rounds() == ()


def test_a_subclass_may_have_its_own_variable_for_the_rounds():
    class Quick(ClearingModel):
        def add_strategy(self):
            self.rounds = self.cp.new_int_var(0, 9, "rounds")
            self.cp.add_max_equality(self.rounds, self.time.values())
            self.cp.minimize(self.rounds)

    assert Quick([[1, 2, 2, 1]]).clear().moves == (((0, 1), (0, 2)), ((0, 0), (0, 3)))


def test_a_board_that_is_too_large_is_refused_before_any_walk(monkeypatch):
    monkeypatch.setattr("meldpath.models.board.routes._walks", None)
    with pytest.raises(InputError, match="over 1,000,000 routes"):
        ClearingModel(deal(30, 30, seed=1, solvable=False))
