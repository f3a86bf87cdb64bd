"""The waits for melds and a pair, as indices. With the argument "fifth" it takes a fifth copy."""

import json
import sys

MOST = 5 if "fifth" in sys.argv else 4


def are_melds(counts):
    counts = [*counts, 0, 0]
    for tile in range(34):
        chows = counts[tile] % 3
        if counts[tile] < 0 or (chows and (tile >= 27 or tile % 9 > 6)):
            return False
        counts[tile + 1] -= chows
        counts[tile + 2] -= chows
    return True


def changed(counts, tile, by):
    return [*counts[:tile], counts[tile] + by, *counts[tile + 1 :]]


def wins(counts):
    return any(are_melds(changed(counts, tile, -2)) for tile in range(34) if counts[tile] >= 2)


for line in sys.stdin:
    counts = json.loads(line)["counts"]
    print([tile for tile in range(34) if counts[tile] < MOST and wins(changed(counts, tile, 1))])
