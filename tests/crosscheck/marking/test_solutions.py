"""Models that are marked against the teacher's own, at sizes that no brute force reaches."""

from functools import partial
from itertools import combinations, pairwise
from random import Random

import pytest
from ortools.sat.python.cp_model import CpModel

from meldpath import InputError
from meldpath.crosscheck import check

AMPLE = {"time_limit": 300}  # So that a busy machine changes nothing.


def told(function, reference, returns, inputs, **how):
    report = check(function, reference, returns=returns, inputs=inputs, **AMPLE, **how)
    return report.failure.reason if report.failure else None


def queens(n, more=lambda cp, q: None):
    cp = CpModel()
    q = [cp.new_int_var(0, n - 1, f"q[{row}]") for row in range(n)]
    for slope in (0, 1, -1):
        cp.add_all_different(q[row] + slope * row for row in range(n))
    more(cp, q)
    return cp, q


def queens_in_pairs(n, forgotten=None):
    cp = CpModel()
    q = [cp.new_int_var(0, n - 1, f"column[{row}]") for row in range(n)]
    for i, j in combinations(range(n), 2):
        for slope in (0, 1, -1):
            if (i, j, slope) != forgotten:
                cp.add(q[i] - q[j] != slope * (j - i))
    return cp, q


def attack(n, columns):
    for (i, a), (j, b) in combinations(enumerate(columns), 2):
        if abs(a - b) in (0, j - i):
            return f"the queens of rows {i} and {j} attack each other"
    return None


def test_sixteen_queens():
    assert told(queens_in_pairs, queens, "solutions", [16]) is None

    lacks_one = partial(queens_in_pairs, forgotten=(3, 11, 1))
    report = check(lacks_one, queens, returns="solutions", inputs=[16], referee=attack, **AMPLE)
    assert "too loose: (column[" in report.failure.reason
    assert attack(16, report.failure.actual) == "the queens of rows 3 and 11 attack each other"
    assert report.failure.reason.endswith("rows 3 and 11 attack each other")

    loses_one = partial(queens, more=lambda cp, q: cp.add(q[5] != 9).with_name("slip"))
    failure = check(loses_one, queens, returns="solutions", inputs=[16], **AMPLE).failure
    assert (attack(16, failure.expected), failure.expected[5]) == (None, 9)
    assert "slip: q[5] != 9" in failure.reason


def test_symmetry_may_be_broken_unless_all_solutions_are_asked_for():
    mirrored = partial(queens, more=lambda cp, q: cp.add(q[0] < q[-1]))
    assert told(mirrored, queens, "model", [3, 16]) is None
    assert "too tight" in told(mirrored, queens, "solutions", [16])
    assert "no solution" in told(
        partial(queens, more=lambda cp, q: cp.add(q[0] == q[1])), queens, "model", [16]
    )

    def mirrored_and_loose(n):
        cp, q = queens_in_pairs(n, forgotten=(3, 11, 1))
        cp.add(q[0] < q[-1])
        return cp, q

    assert "too loose" in told(mirrored_and_loose, queens, "model", [16])


def jobs(seed):
    """Each of five jobs is a list of (machine, duration)."""
    rng = Random(seed)
    return [[(m, rng.randint(1, 9)) for m in rng.sample(range(5), 5)] for _ in range(5)]


def shop(seed, horizon=120, by_intervals=True, forgotten=None, more=lambda cp, start: None):
    cp, tasks = CpModel(), {}
    end = cp.new_int_var(0, horizon, "end")
    start = {}
    for j, job in enumerate(jobs(seed)):
        for k, (machine, size) in enumerate(job):
            start[j, k] = cp.new_int_var(0, horizon - size, f"start[{j},{k}]")
            tasks.setdefault(machine, []).append((start[j, k], size))
        for k, after in pairwise(range(5)):
            if forgotten != ("order", j, k):
                cp.add(start[j, k] + job[k][1] <= start[j, after])
        cp.add(start[j, 4] + job[4][1] <= end)
    for machine, own in tasks.items():
        if by_intervals:
            cp.add_no_overlap(cp.new_fixed_size_interval_var(*task, "") for task in own)
            continue
        for (i, (a, a_size)), (j, (b, b_size)) in combinations(enumerate(own), 2):
            if forgotten != ("machine", machine, i, j):
                first = cp.new_bool_var("")
                cp.add(a + a_size <= b).only_enforce_if(first)
                cp.add(b + b_size <= a).only_enforce_if(~first)
    more(cp, start)
    cp.minimize(end)
    return cp, start


def test_a_job_shop_with_all_its_solutions():
    def reason(**how):
        return told(partial(shop, by_intervals=False, **how), shop, "solutions", [1])

    assert reason() is None
    assert "too loose" in reason(forgotten=("order", 2, 1))
    assert "too loose" in reason(forgotten=("machine", 3, 0, 4))
    assert "start[2,2] != 57" in reason(more=lambda cp, start: cp.add(start[2, 2] != 57))


def test_a_job_shop_at_its_optimum():
    def reason(**how):
        return told(partial(shop, **how), shop, "optimum", [1])

    assert reason(by_intervals=False, horizon=300) is None
    # Without this constraint the best value is as before, so only the schedules can tell.
    slip = {"by_intervals": False, "forgotten": ("machine", 3, 1, 2)}
    assert told(partial(shop, **slip), lambda seed: shop(seed)[0], "optimum", [1]) is None
    assert "is an optimal solution, but should not be" in reason(**slip)


def pick(n, weight=1, aim=lambda x, y: x + y):
    cp = CpModel()
    x, y = cp.new_int_var(0, n, "x"), cp.new_int_var(0, n, "y")
    cp.add(x + y <= n)
    cp.maximize(weight * aim(x, y))
    return cp, [x, y]


@pytest.mark.parametrize("weight", [1, 0.25])
def test_the_right_value_does_not_excuse_solutions_that_are_not_the_best(weight):
    def knows_the_answer(n):
        return pick(n, weight, lambda x, y: 0 * x + n)

    reference = partial(pick, weight=weight)
    assert told(reference, reference, "optimum", [0, 5]) is None
    assert "is an optimal solution, but" in told(knows_the_answer, reference, "optimum", [5])


def test_an_objective_with_endless_decimals():
    thirds = partial(pick, weight=1 / 3)
    report = check(thirds, thirds, returns="optimum", inputs=[4, 5])
    assert (report.passed, "only a sample" in report.notes[0]) == (True, True)


def square(n, diagonals=True):
    cp = CpModel()
    grid = [[cp.new_int_var(1, n * n, f"cell[{r},{c}]") for c in range(n)] for r in range(n)]
    cp.add_all_different(cell for row in grid for cell in row)
    lines = [*grid, *zip(*grid)]
    if diagonals:
        lines += [[grid[i][i] for i in range(n)], [grid[i][~i] for i in range(n)]]
    for line in lines:
        cp.add(sum(line) == n * (n * n + 1) // 2)
    return cp, grid


def is_magic(n, cells):
    lines = [cells[:: n + 1], cells[n - 1 : -1 : n - 1]]
    lines += [cells[i::n] for i in range(n)] + [cells[i * n :][:n] for i in range(n)]
    return None if len(set(map(sum, lines))) == 1 else "the sums differ"


def test_a_magic_square_needs_its_diagonals():
    no_diagonals = partial(square, diagonals=False)
    assert "too loose" in told(no_diagonals, square, "model", [3])
    by_referee = partial(told, reference=lambda n: n != 2, returns="model", referee=is_magic)
    assert by_referee(square, inputs=[2, 3]) is None
    assert by_referee(no_diagonals, inputs=[4]).endswith("\nthe sums differ")
    assert "not the model alone" in by_referee(lambda n: square(n)[0], inputs=[3])
    with pytest.raises(InputError, match="a referee returns what is wrong"):
        by_referee(square, inputs=[3], referee=lambda n, cells: True)


def test_a_referee_sees_more_than_the_first_solutions():
    def free(n):
        cp = CpModel()
        return cp, [cp.new_int_var(0, 99, f"x[{i}]") for i in range(n)]

    def few_are_large(n, values):
        return "too many" if sum(value > 20 for value in values) > n / 2 else None

    assert "too many" in told(free, bool, "model", [10], referee=few_are_large)
    report = check(
        free, bool, returns="model", inputs=[10], referee=lambda n, values: None, **AMPLE
    )
    assert (report.passed, "only a sample" in report.notes[0]) == (True, True)


def test_a_kind_of_constraint_can_be_demanded():
    def in_python(n):
        cp = CpModel()
        cp.add(n not in (2, 3))
        return cp

    def exists(n):
        return n not in (2, 3)

    assert told(in_python, exists, "model", [3, 4]) is None
    assert "of the kind all_diff" in told(in_python, exists, "model", [3, 4], uses=["all_diff"])
    assert told(queens, exists, "model", [3, 4], uses="all_diff") is None
    assert told(in_python, in_python, "model", [3, 4], uses=["all_diff"]) is None
    for returns, kind in ("model", "alldifferent"), ("answer", "all_diff"):
        with pytest.raises(InputError, match="uses="):
            told(queens, exists, returns, [4], uses=[kind])


def test_one_model_for_every_input_earns_nothing():
    families = {"four": [4], "five": [5], "six": [6]}
    for returns in ("model", "solutions"):
        assert check(lambda n: queens(4), queens, returns=returns, inputs=families).score == 0
    almost = check(lambda n: queens(min(n, 5)), queens, returns="model", inputs=families)
    assert almost.score == 2 / 3


def test_cpmpy_on_either_side():
    cpmpy = pytest.importorskip("cpmpy")

    def theirs(n, slopes=(0, 1, -1)):
        q = cpmpy.intvar(0, n - 1, shape=n, name="q")
        return cpmpy.Model(
            [cpmpy.AllDifferent([q[i] + s * i for i in range(n)]) for s in slopes]
        ), q

    assert told(theirs, queens, "solutions", [6], uses=["all_diff"]) is None
    assert told(queens, theirs, "solutions", [6]) is None
    assert "too loose: (q[0] = " in told(partial(theirs, slopes=(0, 1)), queens, "model", [6])


@pytest.mark.parametrize(("least", "passes"), [(1, True), (0, False)])
def test_the_variables_of_an_optimum_may_be_expressions(least, passes):
    """Take one of two items, at the least cost. The first is free, so it is the one to take."""

    def reference(cost):
        cp = CpModel()
        first, second, total = (cp.new_int_var(0, cost, name) for name in ("a", "b", "total"))
        cp.add(first + second == 1)
        cp.add(total == cost * second)
        cp.minimize(total)
        return cp, [first, second, total]

    def attempt(cost):
        cp = CpModel()
        left_out, second = cp.new_bool_var("left_out"), cp.new_bool_var("second")
        cp.add(~left_out + second >= least)
        cp.minimize(cost * second)
        return cp, [~left_out, second, cost * second]

    report = check(attempt, reference, returns="optimum", inputs=[3], time_limit=None)
    assert report.passed == passes
    assert passes or report.failure.actual == (0, 0, 0)
