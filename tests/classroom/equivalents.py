"""By exercise, the mutants of its worked solution that give the same answers, each with why."""

_LAST_TILE = "once the other 33 tiles are in groups, the hand's size settles the last"
_SOME_PAIR = "14 tiles cannot be melds alone"
_FIXED_TOTAL = "the groups take 14 tiles, so the equations imply one another"
_SHARED_TILE = "two pairs that share a tile exclude each other already"
_SLOWER = "it is only slower"
_BOOLEAN = "it is 0 or 1"
_NO_SPARE_MOVE = "there are only just enough moves to empty the piles"
_LEFT_OF_RIGHT = "a pair's left tile is before its right one"

_ONE_PAIR = "cp.add(sum(pair) == 1)  ->  cp.add(sum(pair) <= 1)"
_ALL_JOKERS = "self.cp.add(sum(wild.values()) == self.held(joker))"
_BALANCE = "self.cp.add(self.used(t) == natural + wild[t])"
_HEIGHT = "cp.add(after == height[p] - take[p])"
_NO_RIGHT_TURN = "model.cp.add(model.step[here, to_the_right] == 0)"
_ONE_STRAIGHT = "model.cp.add(sum(straight.values()) == 1)"
_LEFT = "cp.new_int_var(0, last, f'left[{k}]')"
_RIGHT = "cp.new_int_var(0, last, f'right[{k}]')"
_FROM_ONE = "cp.new_int_var(0, horizon, 'makespan')  ->  cp.new_int_var(0 + 1, horizon, 'makespan')"

EQUIVALENT = {
    "all_pungs": {"range(34)  ->  range(34 - 1)": _LAST_TILE, _ONE_PAIR: _SOME_PAIR},
    "clear_piles": {
        "cp.add(sum(height) == 0)  ->  cp.add(sum(height) <= 0)": "no height is negative",
        "cp.add(sum(take) == 2)  ->  cp.add(sum(take) <= 2)": _NO_SPARE_MOVE,
        f"{_HEIGHT}  ->  {_HEIGHT.replace('==', '>=')}": _NO_SPARE_MOVE,
    },
    "closed_waits": {
        "model.cp.add(model.draw[t] == 0)  ->  model.cp.add(model.draw[t] <= 0)": _BOOLEAN,
        "t.suit != 'z' and 2 <= t.rank <= 8  ->  2 <= t.rank <= 8": "a chow of honours counts as 0",
    },
    "colouring": {"cp.add(colour[0] == 0)  ->  cp.add(colour[0] <= 0)": "no colour is negative"},
    "falling_tiles": {"lost.add(board)  ->  pass": _SLOWER},
    "job_shop": {_FROM_ONE: "every task takes some time"},
    "jokers": {
        f"{_ALL_JOKERS}  ->  pass": _FIXED_TOTAL,
        f"{_ALL_JOKERS}  ->  {_ALL_JOKERS.replace('==', '<=')}": _FIXED_TOTAL,
        f"{_ALL_JOKERS}  ->  {_ALL_JOKERS.replace('==', '>=')}": _FIXED_TOTAL,
        f"{_BALANCE}  ->  {_BALANCE.replace('==', '<=')}": _FIXED_TOTAL,
        f"{_BALANCE}  ->  {_BALANCE.replace('==', '>=')}": _FIXED_TOTAL,
        "self.variables('wild', mahjong.TILES, 4)  ->  self.variables('wild', mahjong.TILES, 4 - 1)": (  # noqa: E501
            "four jokers that win as one tile also win as several"
        ),
    },
    "left_circuit": {f"{_NO_RIGHT_TURN}  ->  {_NO_RIGHT_TURN.replace('==', '<=')}": _BOOLEAN},
    "mend_link": {
        "board[cell] == 0 and (cell, d, cost) not in seen  ->  board[cell] == 0": _SLOWER,
        "seen.add((cell, d, cost))  ->  pass": _SLOWER,
    },
    "no_search": {"range(34)  ->  range(34 - 1) again": _LAST_TILE},
    "one_row": {
        "i < k < j < m  ->  i <= k < j < m": _SHARED_TILE,
        "i < k < j < m  ->  i < k <= j < m": _SHARED_TILE,
        "i < k < j < m  ->  i < k < j <= m": _SHARED_TILE,
    },
    "pairs_distance": {
        "cp.add(sum(pair) == 7)  ->  cp.add(sum(pair) >= 7)": "an eighth pair never costs less",
    },
    "project": {_FROM_ONE: "every task takes some time"},
    "pure_straight": {
        f"{_ONE_STRAIGHT}  ->  {_ONE_STRAIGHT.replace('==', '>=')}": "14 tiles cannot hold two",
    },
    "readings": {
        "pair_wanted and len(group) == 3  ->  len(group) == 3": (
            "14 tiles with two pairs have four, and too few melds to keep them all apart"
        ),
    },
    "round_chows": {
        "range(34)  ->  range(34 - 1)": _LAST_TILE,
        _ONE_PAIR: _SOME_PAIR,
        "cp.new_int_var(0, 4, f'chow[{t}]')  ->  cp.new_int_var(0, 4 - 1, f'chow[{t}]')": (
            "three equal chows are also three pungs"
        ),
    },
    "spaced_pairs": {
        f"{_LEFT}  ->  {_LEFT.replace('last', 'last - 1')}": _LEFT_OF_RIGHT,
        f"{_RIGHT}  ->  {_RIGHT.replace('0', '0 + 1')}": _LEFT_OF_RIGHT,
    },
    "three_turns": {"turns < 3  ->  turns <= 3": "no edge leaves a state with four turns"},
    "knapsack_bound": {"weight > room  ->  weight >= room": "the piece is then the whole item"},
    "dominance": {"i < j  ->  i <= j": "i and j differ"},
    "bin_packing": {
        "cp.add_implication(later, earlier)  ->  pass": _SLOWER,
        "cp.add(capacity * sum(used) >= sum(sizes))  ->  pass": _SLOWER,
    },
    "neighbourhood": {"cp.add_hint(x, was_packed)  ->  pass": _SLOWER},
    "score_table": {
        f"cp.new_int_var(0, {rest})  ->  cp.new_int_var(0 + 1, {rest})": "no score is 0"
        for rest in ("80, 'hundreds'", "110 * 2 ** 6, 'doubled'", "2000, 'basic'")
    },
    "five_families": {
        "sum((hand.copies[t] for t in family)) >= 1  ->  "
        "sum((hand.copies[t] for t in family)) > 1": "no win has just one tile of a family",
    },
    "two_steps": {
        " for copies, after in edges if copies  ->   for copies, after in edges": "it adds 0",
    },
}
