"""Worked solutions, written as a student would write them in a notebook cell.

Each is shown alone, so it imports what it needs and shares no helper.
"""

# mypy: allow-untyped-defs, allow-untyped-calls, no-check-untyped-defs


def all_pungs(hand):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    pung = [cp.new_bool_var(f"pung[{t}]") for t in range(34)]
    pair = [cp.new_bool_var(f"pair[{t}]") for t in range(34)]
    cp.add(sum(pair) == 1)
    for t in range(34):
        cp.add(3 * pung[t] + 2 * pair[t] == hand.counts[t])
    return cp


def jokers(hand):
    from meldpath import mahjong, models

    class JokerModel(models.HandModel):
        def add_copy_limit(self):
            """A joker may be a fifth copy."""

        def add_balance(self):
            joker = mahjong.Tile("7z")
            wild = self.variables("wild", mahjong.TILES, 4)
            self.cp.add(sum(wild.values()) == self.held(joker))
            for t in mahjong.TILES:
                natural = 0 if t == joker else self.held(t)
                self.cp.add(self.used(t) == natural + wild[t])

    return JokerModel(hand, rules=mahjong.STANDARD).cp


def pure_straight(hand):
    from meldpath import mahjong, models

    model = models.HandModel(hand, rules=mahjong.STANDARD)
    straight = {suit: model.cp.new_bool_var(f"straight[{suit}]") for suit in "mps"}
    model.cp.add(sum(straight.values()) == 1)  # Some suit must have it.
    for suit in "mps":
        for rank in (1, 4, 7):
            model.cp.add(model.chow[f"{rank}{suit}"] >= straight[suit])  # There may be more.
    return model.cp


def closed_waits(hand):
    from meldpath import mahjong, models

    model = models.HandModel(hand, rules=mahjong.STANDARD)
    for t in mahjong.TILES:
        if t.suit != "z" and 2 <= t.rank <= 8:
            model.cp.add(model.draw[t] <= model.chow[t.index - 1])
        else:
            model.cp.add(model.draw[t] == 0)
    return model.cp, model.draw


def readings(hand):
    def split(tiles, pair_wanted):
        if not tiles:
            yield ()
            return
        t = tiles[0]
        groups = [(t, t, t)]
        if pair_wanted:
            groups.append((t, t))
        if t < 27 and t % 9 < 7:
            groups.append((t, t + 1, t + 2))
        for group in groups:
            if all(tiles.count(u) >= group.count(u) for u in group):
                rest = list(tiles)
                for u in group:
                    rest.remove(u)
                for others in split(rest, pair_wanted and len(group) == 3):
                    yield tuple(sorted([group, *others]))

    return set(split([tile.index for tile in hand.tiles], True))


def no_search(hand):
    def only_melds(left):
        for t in range(34):
            chows = left[t] % 3
            starts_chow = t < 27 and t % 9 < 7
            if left[t] < 0 or (chows and not starts_chow):
                return False
            if chows:
                left[t + 1] -= chows
                left[t + 2] -= chows
        return True

    for pair in range(34):
        left = list(hand.counts)
        left[pair] -= 2
        if only_melds(left):
            return True
    return False


def round_chows(hand):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    pung = [cp.new_bool_var(f"pung[{t}]") for t in range(34)]
    pair = [cp.new_bool_var(f"pair[{t}]") for t in range(34)]
    chow = [cp.new_int_var(0, 4, f"chow[{t}]") for t in range(27)]
    cp.add(sum(pair) == 1)
    for t in range(34):
        suit, rank = divmod(t, 9)
        chows = sum(chow[9 * suit + (rank - i) % 9] for i in range(3)) if suit < 3 else 0
        cp.add(3 * pung[t] + chows + 2 * pair[t] == hand.counts[t])
    return cp


def pairs_distance(hand):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    pair = [cp.new_bool_var(f"pair[{t}]") for t in range(34)]
    cp.add(sum(pair) == 7)
    cp.minimize(sum(max(0, 2 - hand.counts[t]) * pair[t] for t in range(34)))
    return cp


def useful(hand):
    from meldpath import mahjong

    now = mahjong.shanten(hand)
    found = {}
    for t in mahjong.TILES:
        left = 4 - hand.counts[t.index]
        if left > 0 and mahjong.shanten(hand.draw(t)) < now:
            found[t] = left
    return found


def three_turns(board, a, b):
    from itertools import product

    import networkx as nx

    graph = nx.DiGraph()
    if a == b or board[a] != board[b] or board[a] <= 0:
        return graph

    def state_after(cell, direction, turns):
        return (cell[0] + direction[0], cell[1] + direction[1]), direction, turns

    cells = product(range(board.height), range(board.width))
    empty = [cell for cell in cells if board[cell] == 0]
    for direction in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        down, right = direction
        graph.add_edge("source", state_after(a, direction, 0))
        for turns in range(4):
            graph.add_edge((b, direction, turns), "target")
            for cell in empty:
                state = cell, direction, turns
                graph.add_edge(state, state_after(cell, direction, turns))
                if turns < 3:
                    graph.add_edge(state, state_after(cell, (right, down), turns + 1))
                    graph.add_edge(state, state_after(cell, (-right, -down), turns + 1))
    return graph


def left_turns(board, a, b):
    from meldpath import models

    graph = models.LinkGraph(board, a, b).graph
    for state, after in list(graph.edges):
        if state != "source" and after != "target":
            down, right = state[1]
            if after[1] not in [(down, right), (-right, down)]:
                graph.remove_edge(state, after)
    return graph


def left_circuit(board, a, b):
    from meldpath import models

    model = models.CircuitModel(board, a, b)
    for (before, here), step_in in model.step.items():
        down, right = here[0] - before[0], here[1] - before[1]
        to_the_right = here[0] + right, here[1] - down
        if (here, to_the_right) in model.step:
            model.cp.add(model.step[here, to_the_right] == 0).only_enforce_if(step_in)
    return model.cp


def one_row(board):
    from itertools import combinations

    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    row = board.rows[0]
    tiles = [i for i, kind in enumerate(row) if kind > 0]
    pairs = [(i, j) for i, j in combinations(tiles, 2) if row[i] == row[j]]
    match = {pair: cp.new_bool_var(f"match{list(pair)}") for pair in pairs}
    for i in tiles:
        cp.add_exactly_one(match[pair] for pair in pairs if i in pair)
    for (i, j), (k, m) in combinations(pairs, 2):
        if i < k < j < m:
            cp.add_at_most_one(match[i, j], match[k, m])
    return cp


def falling_tiles(board):
    from meldpath import lianliankan

    rules = lianliankan.Rules(gravity=True)
    lost = set()

    def search(board):
        if not board.tiles():
            return []
        if board not in lost:
            for move in lianliankan.moves(board, rules=rules):
                rest = search(lianliankan.play(board, *move, rules=rules))
                if rest is not None:
                    return [move, *rest]
            lost.add(board)
        return None

    return search(board)


def mend_waits(hand):
    def wins(tiles, pair_wanted=True):
        if not tiles:
            return True
        t = tiles[0]
        if tiles[:3] == [t] * 3 and wins(tiles[3:], pair_wanted):
            return True
        if pair_wanted and tiles[:2] == [t] * 2 and wins(tiles[2:], False):
            return True
        if t < 27 and t % 9 < 7 and t + 1 in tiles and t + 2 in tiles:  # Runs stay in one suit.
            rest = tiles[1:]
            rest.remove(t + 1)
            rest.remove(t + 2)
            return wins(rest, pair_wanted)
        return False

    tiles = [tile.index for tile in hand.tiles]
    drawable = [t for t in range(34) if tiles.count(t) < 4]  # There is no fifth copy.
    return [t for t in drawable if wins(sorted([*tiles, t]))]


def mend_link(board, a, b):
    if a == b or board[a] != board[b] or board[a] <= 0:  # The ends must be two equal tiles.
        return False
    todo, seen = [(a, None, 0)], set()
    for (r, c), heading, turns in todo:
        for d in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            cell = r + d[0], c + d[1]
            cost = turns if heading in (None, d) else turns + 1
            if cost > 2 or not (0 <= cell[0] < board.height and 0 <= cell[1] < board.width):
                continue
            if cell == b:
                return True
            if board[cell] == 0 and (cell, d, cost) not in seen:  # The whole state is marked.
                seen.add((cell, d, cost))
                todo.append((cell, d, cost))
    return False
