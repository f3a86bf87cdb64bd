"""The boards on which the exercises are marked, by family: seeded ones, and fixed ones that catch
each slip whatever the seed.
"""

from collections.abc import Iterator
from itertools import product
from random import Random

from meldpath import crosscheck
from meldpath.core.board import Board, Cell
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.board_rules import Rules

Link = tuple[Board, Cell, Cell]

_STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
# With no turn, one, two, three and four; all one way round, or as stairs.
_ROUTES = "E", "EEE", "EENN", "EENNWW", "ENNE", "EEENNNWWS", "ENENN", "EEEENNNNWWWSSE", "ENENE"
_TILE, _OTHER_TILE = 1, 2
ALWAYS = 31_415  # The seed of the random inputs that every check has.


def _every_way(route: str) -> Iterator[str]:
    """The route turned and mirrored."""
    for compass in ("NESW", "ESWN", "SWNE", "WNES", "NWSE", "WSEN", "SENW", "ENWS"):
        yield route.translate(str.maketrans("NESW", compass))


def corridor(route: str, ends: tuple[int, int] = (_TILE, _TILE), middle: int = EMPTY) -> Link:
    """A board that is full but for this route, half way along which is `middle`."""
    cells = [(0, 0)]
    for down, right in map(_STEPS.__getitem__, route):
        cells.append((cells[-1][0] + down, cells[-1][1] + right))
    top, left = map(min, zip(*cells))
    cells = [(row - top, col - left) for row, col in cells]
    bottom, far_right = map(max, zip(*cells))

    kinds = dict.fromkeys(cells, EMPTY) | {cells[len(cells) // 2]: middle}
    kinds[cells[0]], kinds[cells[-1]] = ends
    rows = [
        [kinds.get((row, col), _OTHER_TILE) for col in range(far_right + 1)]
        for row in range(bottom + 1)
    ]
    return Board(rows), cells[0], cells[-1]


def links(seed: int) -> dict[str, list[Link]]:
    short_routes = _ROUTES[1:5]
    blocked = [corridor("EEE")]
    for route, middle in product(short_routes, (_TILE, _OTHER_TILE, WALL)):
        blocked.append(corridor(route, middle=middle))
    # Only by going off one edge and coming back at the other, or round the outside.
    blocked += [corridor(route, middle=_OTHER_TILE) for route in ("EE", "WW", "NN", "SS")]

    bad_ends = [corridor("EEE")]
    not_a_pair = (EMPTY, EMPTY), (WALL, WALL), (_TILE, _OTHER_TILE), (_TILE, EMPTY), (EMPTY, _TILE)
    for route, ends in product(_ROUTES[:3], not_a_pair):
        bad_ends.append(corridor(route, ends))
    for side in (1, 2, 3):  # A tile and itself, with ever more room to come back in.
        rows = [[EMPTY] * side for _ in range(side)]
        rows[0][0] = _TILE
        bad_ends.append((Board(rows), (0, 0), (0, 0)))

    return {
        "seeded": list(crosscheck.links(100, walls=True, seed=seed)),
        "turns": [corridor(way) for route in _ROUTES for way in _every_way(route)],
        "blocked": blocked,
        "bad ends": bad_ends,
    }


def links_with_room(seed: int) -> dict[str, list[Link]]:
    """For a search, which can go wrong where a cell is reached in several ways."""
    families = links(seed)
    families["open areas"] = list(crosscheck.links(500, family="open-area", seed=ALWAYS))
    families["seeded"] += crosscheck.links(500, family="open-area", seed=seed)
    return families


def _shuffled_rows(seed: int, most_pairs: int) -> list[Board]:
    rng, boards = Random(seed), []
    for _ in range(30):
        row = rng.choices((1, 2, 3), k=rng.randint(2, most_pairs)) * 2 + [EMPTY] * rng.randrange(3)
        boards.append(Board([rng.sample(row, len(row))]))
    return boards


def rows(seed: int) -> dict[str, list[Board]]:
    neighbours = [kind for kind in range(2, 12) for _ in range(2)]
    with_a_lone_tile = [[*neighbours[:at], 1, *neighbours[at:]] for at in range(len(neighbours))]
    # Each tile has a partner with an even count of every kind between them, and yet it is lost.
    tangled = list(map(int, "1212131321213131"))
    full = [(1, *rest) for size in (1, 3, 5) for rest in product((1, 2, 3), repeat=size)]
    paired_off = [row for row in full if all(row.count(kind) % 2 == 0 for kind in row)]
    short = [row for size in (1, 2, 3, 4) for row in product((EMPTY, 1, 2), repeat=size)]
    return {
        "seeded": _shuffled_rows(seed, most_pairs=3),
        "long rows": [
            *_shuffled_rows(ALWAYS, most_pairs=5),
            *(Board([row]) for row in [neighbours, tangled, *with_a_lone_tile]),
        ],
        "full rows": [Board([row]) for row in paired_off],
        "gaps and odd tiles": [Board([row]) for row in short if any(row)],
    }


def games(rules: Rules, seed: int) -> dict[str, list[Board]]:
    # Only a late move wins the first. In the second, a lost position has the outline of a won one.
    rare = ["1.\n12\n1.\n21", "333\n411\n124\n231"]
    return {
        "seeded": list(crosscheck.boards(200, seed=seed, rules=rules)),
        "fixed": [*crosscheck.boards(200, seed=ALWAYS, rules=rules), *map(Board.parse, rare)],
    }
