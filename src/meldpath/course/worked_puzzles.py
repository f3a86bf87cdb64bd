"""Worked solutions to the exercises of `puzzles`, in the manner of `worked`."""

# mypy: allow-untyped-defs, allow-untyped-calls, no-check-untyped-defs
# ruff: noqa: ANN001, ANN201, ANN202


def mend_melds(counts):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    most = max(counts)  # A bound from the data, since a suit may hold any number of copies.
    pung = [cp.new_int_var(0, most // 3, f"pung[{r}]") for r in range(9)]
    chow = [cp.new_int_var(0, most, f"chow[{r}]") for r in range(7)]
    for r in range(9):
        chows = sum(chow[max(0, r - 2) : r + 1])
        cp.add(3 * pung[r] + chows == counts[r])  # No tile is left over.
    return cp, pung + chow


def prune_sum(domains, total):
    def totals(terms):
        reached = {0}
        for term in terms:
            reached = {so_far + value for so_far in reached for value in term}
        return reached

    kept = []
    for i in range(len(domains)):
        of_the_others = totals(domains[:i] + domains[i + 1 :])
        kept.append({value for value in domains[i] if total - value in of_the_others})
    return kept


def spaced_pairs(gaps):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    last = 2 * len(gaps) - 1
    left = [cp.new_int_var(0, last, f"left[{k}]") for k in range(len(gaps))]
    right = [cp.new_int_var(0, last, f"right[{k}]") for k in range(len(gaps))]
    for k, gap in enumerate(gaps):
        cp.add(right[k] == left[k] + gap + 1)
    cp.add_all_different(left + right)
    return cp, left


def some_melds(counts, n):
    from ortools.sat.python.cp_model import CpModel

    melds = [(r, r, r) for r in range(9)] + [(r, r + 1, r + 2) for r in range(7)]
    cp = CpModel()
    slot = [cp.new_int_var(0, len(melds) - 1, f"slot[{i}]") for i in range(n)]
    for r in range(9):
        copies = [meld.count(r) for meld in melds]
        takes = [cp.new_int_var(0, 3, f"takes[{i},{r}]") for i in range(n)]
        for i in range(n):
            cp.add_element(slot[i], copies, takes[i])
        cp.add(sum(takes) <= counts[r])
    for i in range(n - 1):
        cp.add(slot[i] <= slot[i + 1])
    return cp, slot


def no_melds(counts, size):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    kept = [cp.new_int_var(0, counts[r], f"kept[{r}]") for r in range(9)]
    cp.add(sum(kept) == size)
    # The state is how many ranks in a row have had a tile. No transition reads three copies.
    transitions = [(run, 0, 0) for run in range(3)]
    transitions += [(run, copies, run + 1) for run in range(2) for copies in (1, 2)]
    cp.add_automaton(kept, 0, [0, 1, 2], transitions)
    return cp, kept


def staircases(down, right, turns):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    step = [cp.new_bool_var(f"step[{i}]") for i in range(down + right)]
    turn = [cp.new_bool_var(f"turn[{i}]") for i in range(down + right - 1)]
    cp.add(sum(step) == right)
    for i, turned in enumerate(turn):
        cp.add(step[i] != step[i + 1]).only_enforce_if(turned)
        cp.add(step[i] == step[i + 1]).only_enforce_if(~turned)
    cp.add(sum(turn) == turns)
    return cp, step


def round_trip(board):
    from itertools import product

    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    cells = product(range(board.height), range(board.width))
    empty = [cell for cell in cells if board[cell] == 0]
    arcs = []
    for i, here in enumerate(empty):
        arcs.append((i, i, False))  # The circuit would not know of a cell that has no arcs.
        for j, there in enumerate(empty):
            if abs(here[0] - there[0]) + abs(here[1] - there[1]) == 1:
                arcs.append((i, j, cp.new_bool_var(f"step[{here},{there}]")))
    cp.add_circuit(arcs)
    return cp


def two_players(board):
    from meldpath import models

    model = models.ClearingModel(board)
    cp = model.with_makespan()
    tasks = [cp.new_fixed_size_interval_var(time, 1, "") for time in model.time.values()]
    cp.add_cumulative(tasks, [1] * len(tasks), 4)  # Two pairs are four tiles.
    return cp


def clear_piles(piles):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    height = [len(pile) for pile in piles]  # At the start; then the variables after each move.
    for s in range(sum(height) // 2):
        kind = cp.new_int_var(1, 9, f"kind[{s}]")
        take = [cp.new_bool_var(f"take[{s},{p}]") for p in range(len(piles))]
        cp.add(sum(take) == 2)
        for p, pile in enumerate(piles):
            top = cp.new_int_var(0, 9, f"top[{s},{p}]")
            cp.add_element(height[p], [0, *pile], top)  # An empty pile shows 0, which is no kind.
            cp.add(top == kind).only_enforce_if(take[p])
            after = cp.new_int_var(0, len(pile), f"height[{s + 1},{p}]")
            cp.add(after == height[p] - take[p])
            height[p] = after
    cp.add(sum(height) == 0)
    return cp
