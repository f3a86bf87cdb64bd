from itertools import combinations, permutations, product

import networkx as nx
import pytest
from ortools.sat.python.cp_model import CpModel

from meldpath import InputError, lianliankan, mahjong, models
from meldpath.crosscheck import check


def safe(order):
    return all(abs(a - b) != j - i for (i, a), (j, b) in combinations(enumerate(order), 2))


def placements(n):
    return list(filter(safe, permutations(range(n))))


def queens(n, signs=(1, -1), highest=None, more=lambda cp, q: None):
    cp = CpModel()
    q = [cp.new_int_var(0, highest or n - 1, f"q[{row}]") for row in range(n)]
    for sign in (0, *signs):
        cp.add_all_different(q[row] + sign * row for row in range(n))
    more(cp, q)
    return cp, q


def reason(function, question, returns, inputs=range(2, 6), **how):
    report = check(function, question, returns=returns, inputs=inputs, **how)
    return report.failure.reason if report.failure else None


def test_solutions():
    def breaks_symmetry(cp, q):
        cp.add(q[0] < q[-1]).with_name("mirror")

    def told(function, **how):
        return reason(function, placements, "solutions", **how)

    assert told(queens) is None
    assert told(lambda n: queens(n, signs=[1]), referee=lambda n, q: "a diagonal").splitlines() == [
        "your model is too loose: (q[0] = 0, q[1] = 1) is a solution, but should not be",
        "a diagonal",
    ]
    assert told(lambda n: queens(n, more=breaks_symmetry)).splitlines() == [
        "your model is too tight: (q[0] = 2, q[1] = 0, q[2] = 3, q[3] = 1) "
        "should be a solution, but is not",
        "It is forbidden by 1 constraint of yours:",
        "  mirror: q[0] <= q[3] - 1",
    ]
    assert "q[1] = 3, outside its domain" in told(lambda n: queens(n, highest=2), inputs=[4])
    assert "too loose" in told(lambda n: queens(n, highest=10**9), inputs=[5])
    assert "a set has no order" in told(lambda n: (queens(n)[0], set(queens(n)[1])))
    assert "not the model alone" in told(lambda n: queens(n)[0])
    assert "you returned 1 variable" in told(lambda n: (queens(n)[0], [0]), inputs=[4])
    assert "another model" in told(lambda n: (CpModel(), queens(n)[1]))


@pytest.mark.parametrize(
    ("returns", "expected", "words"),
    [
        ("optimum", [(1, 3, 0, 2)], "must give the best value"),
        ("optimum", float("inf"), "or None if there is no solution"),
        ("solutions", True, "must give every solution"),
        ("solutions", [(0.5, 1, 2, 3)], "whole numbers"),
    ],
)
def test_a_reference_of_the_wrong_kind_is_not_blamed_on_the_student(returns, expected, words):
    with pytest.raises(InputError, match=words):
        reason(queens, lambda n: expected, returns, [4])


def test_solutions_may_be_nested_or_from_cpmpy():
    cpmpy = pytest.importorskip("cpmpy")

    def latin(n):
        grid = cpmpy.intvar(1, n, shape=(n, n))
        return cpmpy.Model([cpmpy.AllDifferent(line) for line in [*grid, *grid.T]]), grid

    squares = [((1, 2), (2, 1)), ((2, 1), (1, 2))]
    assert reason(latin, lambda n: squares, "solutions", [2]) is None
    assert "too tight" in reason(latin, lambda n: [*squares, (1, 1, 1, 1)], "solutions", [2])


def test_a_model():
    def told(function):
        return reason(function, lambda n: bool(placements(n)), "model")

    assert told(lambda n: queens(n)[0]) is None
    assert told(lambda n: queens(n, signs=[1])[0]).splitlines() == [
        "your model has a solution, but this input should have none",
        "That solution has q[0] = 0, q[1] = 1.",
    ]
    too_tight = told(lambda n: queens(n, more=lambda cp, q: cp.add(q[0] == 0))[0])
    assert too_tight.startswith("your model has no solution, but this input should have one")
    assert "q[0] = 0" in too_tight
    assert told(queens) is None
    assert "return the CpModel unsolved, not the bool" in told(lambda n: True)


ITEMS = [(3, 4), (4, 5), (2, 3)]  # Each weight and worth.


def best_worth(room):
    loads = [[item for item, on in zip(ITEMS, c) if on] for c in product((0, 1), repeat=3)]
    fitting = [load for load in loads if sum(weight for weight, _ in load) <= room]
    return max((sum(worth for _, worth in load) for load in fitting), default=None)


def knapsack(room, most=1, aim="maximize", scale=1):
    cp = CpModel()
    take = [cp.new_int_var(0, most, f"take[{i}]") for i in range(3)]
    cp.add(sum(weight * x for (weight, _), x in zip(ITEMS, take)) <= room).with_name("room")
    getattr(cp, aim)(sum(scale * worth * x for (_, worth), x in zip(ITEMS, take)))
    return cp


def test_an_optimum():
    def told(function, reference=best_worth, inputs=range(-1, 10)):
        return reason(function, reference, "optimum", inputs)

    assert told(knapsack) is None
    assert told(lambda r: knapsack(r, scale=0.1), lambda r: best_worth(r) / 10, range(10)) is None
    assert told(lambda room: knapsack(room, most=2)).splitlines() == [
        "your model is too loose: it reaches 6, but the best is 5",
        "That solution has take[0] = 0, take[1] = 0, take[2] = 2.",
    ]
    too_tight = told(lambda room: knapsack(room - 1), inputs=[2])
    assert too_tight.startswith("your model is too tight: its best is 0, but 3 can be reached")
    assert "room: " in too_tight
    assert "it has no solution" in told(lambda room: knapsack(room - 1))
    assert "should have none" in told(lambda room: knapsack(room + 1))
    assert "no objective" in told(lambda room: CpModel())

    backwards = check(
        lambda room: knapsack(room, aim="minimize"), best_worth, inputs=range(9), returns="optimum"
    )
    assert "optimises the wrong way" in repr(backwards)
    assert "input:" not in repr(backwards)


def test_large_optima_are_compared_exactly():
    def largest(n):
        cp = CpModel()
        cp.maximize(cp.new_int_var(0, n, "x"))
        return cp

    assert reason(largest, lambda n: n, "optimum", [2**55 + 1]) is None
    assert "too tight" in reason(largest, lambda n: n + 1, "optimum", [2**55])


def test_models_of_our_own_questions():
    def maximised(hand):
        model = models.ShantenModel(hand)
        model.cp.maximize(-sum(model.missing.values()))
        return model

    def told(function, question, *inputs):
        return reason(function, question, "model", inputs)

    assert told(models.ShantenModel, mahjong.shanten, "147m5z", "55z") is None
    assert "maximises" in told(maximised, mahjong.shanten, "147m5z")
    assert told(models.HandModel, mahjong.waits, "23m55z", "147m5z") is None
    any_draws = CpModel()
    draw = [any_draws.new_bool_var("") for _ in mahjong.TILES]
    assert "more than one tile" in told(lambda hand: (any_draws, draw), mahjong.waits, "1m")
    by_pairs = {("m", 1): draw[0]}
    assert "must be a tile" in told(lambda hand: (any_draws, by_pairs), mahjong.waits, "1m")
    assert "this hand should not win" in told(lambda hand: CpModel(), mahjong.is_win, "56z")
    links = ([[1, 0], [2, 1]], (0, 0), (1, 1)), ([[1, 2], [2, 1]], (0, 0), (1, 1))
    assert told(models.CircuitModel, lianliankan.find_path, *links) is None
    assert "should not link" in told(lambda *link: CpModel(), lianliankan.find_path, *links)


def test_a_slow_model_names_its_input():
    def factors(product):
        cp = CpModel()
        x, y = (cp.new_int_var(2, 2**31, name) for name in "xy")
        cp.add_multiplication_equality(product, x, y)
        return cp

    prime = 2**61 - 1
    report = check(factors, lambda n: False, inputs=[prime], returns="model", time_limit=1)
    assert (report.failure.args, "within 1 s" in report.failure.reason) == ((prime,), True)


@pytest.mark.parametrize(
    ("states", "words"),
    [
        ([(1, 0), (1, 1), (1, 1), (1, 2), (0, 2)], None),
        ([(0, 1), (0, 2)], "crosses (0, 1)"),
        ([(1, 0), (1, 2)], None),
        ([(0, 2)], "crosses (0, 1)"),
        ([(1, 1), (1, 2)], "each edge must go straight"),
        (["somewhere"], "each node must be a state"),
    ],
)
def test_a_graphs_path_must_be_a_link(states, words):
    nodes = ["source", *((cell, "east", n) for n, cell in enumerate(states)), "target"]
    link = [[1, 2, 1], [0, 0, 0]], (0, 0), (0, 2)
    told = reason(
        lambda *_: nx.path_graph(nodes, nx.DiGraph), lianliankan.find_path, "graph", [link]
    )
    assert words in told if words else told is None


def test_a_graph_is_told_which_end_it_lacks():
    graph, link = nx.DiGraph([("source", "goal")]), ([[1, 1]], (0, 0), (0, 1))
    told = reason(lambda *_: graph, lianliankan.find_path, "graph", [link])
    assert told == 'your graph has no node "target", but these cells should link'


def test_a_reference_that_returns_a_model_is_solved():
    def alone(n):
        return queens(n)[0]

    assert reason(alone, alone, "model") is None
    assert "should have none" in reason(lambda n: CpModel(), alone, "model")
    assert reason(queens, queens, "solutions") is None
    assert "too loose" in reason(lambda n: queens(n, signs=[1]), queens, "solutions")
    assert reason(knapsack, knapsack, "optimum", range(-1, 9)) is None
    assert "the best is 5" in reason(lambda r: knapsack(r, most=2), knapsack, "optimum", [4])
    for returns in ("answer", "optimum", "solutions"):
        with pytest.raises(InputError, match="the reference"):
            reason(queens, alone, returns)
    for misread in (lambda n: (*queens(n), "more"), lambda n: nx.path_graph(n, nx.DiGraph)):
        with pytest.raises(InputError, match="the reference"):
            reason(alone, misread, "model")


@pytest.mark.parametrize(
    ("question", "returns", "model", "inputs"),
    [
        (mahjong.is_win, "model", models.HandModel, ["55z", "56z"]),
        (mahjong.waits, "model", models.HandModel, ["23m55z", "147m5z"]),
        (mahjong.shanten, "model", models.ShantenModel, ["23m55z", "147m5z"]),
        (
            lianliankan.find_path,
            "graph",
            models.LinkGraph,
            [([[1, 2, 1]], (0, 0), (0, 2)), ([[1, 0, 1]], (0, 0), (0, 2))],
        ),
    ],
)
def test_the_reference_of_our_own_questions_may_be_a_model(question, returns, model, inputs):
    assert reason(model, question, returns, inputs, reference=model) is None
    first = inputs[0] if isinstance(inputs[0], tuple) else inputs[:1]
    assert reason(lambda *_: model(*first), question, returns, inputs, reference=model)
