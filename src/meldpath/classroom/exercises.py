"""The exercises of the lessons, in order. Each has `check`, `hint` and `solution`."""

from functools import partial

from meldpath import crosscheck, lianliankan, mahjong
from meldpath.classroom.exercise import Exercise
from meldpath.course import (
    board_inputs,
    classic_inputs,
    classics,
    hand_inputs,
    method_inputs,
    methods,
    puzzle_inputs,
    puzzles,
    variants,
    worked,
    worked_methods,
    worked_puzzles,
)
from meldpath.mahjong import STANDARD

_FALLING = lianliankan.Rules(gravity=True)

all_pungs = Exercise(
    "All pungs",
    mahjong.is_win,
    returns="model",
    reference=variants.wins_with_pungs,
    inputs=hand_inputs.pungs,
    advice="Leave out the chow variables. What still says that there is exactly one pair?",
    worked=worked.all_pungs,
)
jokers = Exercise(
    "Add jokers",
    mahjong.is_win,
    returns="model",
    reference=variants.wins_with_jokers,
    inputs=hand_inputs.jokers,
    advice="Give each tile a variable `wild[t]` for the jokers that play it. They add to the "
    "right of its balance equation, and together they are all the jokers. Then look "
    "again at each domain: with jokers there can be six of a tile.",
    worked=worked.jokers,
)
knapsack = Exercise(
    "The knapsack",
    classics.knapsack,
    returns="optimum",
    inputs=classic_inputs.knapsacks,
    advice="One integer for each item counts the copies that you take, so its domain comes from "
    "`copies`. The weight is a constraint, and the value is the objective.",
    worked=classics.knapsack,
)
pure_straight = Exercise(
    "Mend the straight",
    mahjong.is_win,
    returns="model",
    reference=variants.wins_with_a_straight,
    inputs=hand_inputs.straights,
    advice="Must any suit have the straight? And may the fourth meld be one more `123`, `456` "
    "or `789`?",
    worked=worked.pure_straight,
)
mend_melds = Exercise(
    "Mend the melds",
    puzzles.meld_counts,
    returns="solutions",
    inputs=puzzle_inputs.suits_of_melds,
    advice="May a tile be left over? And with six copies of each rank, how often can one chow be "
    "used?",
    worked=worked_puzzles.mend_melds,
)
mend_magic = Exercise(
    "Mend the magic square",
    classics.magic_square,
    returns="solutions",
    inputs=classic_inputs.magic_clues,
    advice="How many diagonals has a square? And the rows share the numbers from 1 to `n * n` "
    "equally, so what must each add up to?",
    worked=classics.magic_square,
)
closed_waits = Exercise(
    "Closed waits",
    mahjong.waits,
    returns="model",
    reference=variants.closed_waits,
    inputs=hand_inputs.closed_waits,
    advice="Start from `HandModel(hand, rules=STANDARD)`. Tile `t` may be drawn only if the chow "
    "that starts one below it is used: `draw[t] <= chow[t - 1]`, or 0 if there is no such chow.",
    worked=worked.closed_waits,
)
readings = Exercise(
    "Each reading once",
    mahjong.decompositions,
    rules=STANDARD,
    inputs=hand_inputs.standard,
    advice="`111123` is a pung then a chow, and a chow then a pung. Sort the groups of a "
    "reading, and keep the readings in a set.",
    worked=worked.readings,
)
colouring = Exercise(
    "Each colouring once",
    classics.colouring,
    returns="solutions",
    inputs=classic_inputs.maps,
    advice="Node 0 has colour 0. For each later node, `add_max_equality` gives the highest "
    "colour before it, and its own is at most one more.",
    worked=classics.colouring,
)
no_search = Exercise(
    "No search at all",
    mahjong.is_win,
    rules=STANDARD,
    inputs=hand_inputs.standard,
    advice="Take out each possible pair. Then the lowest tile must start `count % 3` chows, "
    "since three equal chows are the same tiles as three pungs.",
    worked=worked.no_search,
)
round_chows = Exercise(
    "Chows that wrap round",
    mahjong.is_win,
    returns="model",
    reference=variants.wins_round,
    inputs=hand_inputs.round_runs,
    advice="There are now nine chows in each suit. Take the rank modulo 9, and keep the suit.",
    worked=worked.round_chows,
)
set_cover = Exercise(
    "Fire stations",
    classics.set_cover,
    returns="optimum",
    inputs=classic_inputs.stations,
    advice="One Boolean for each site. For each town, the Booleans of the sites that reach it "
    "add up to at least 1. A town may be reached twice.",
    worked=classics.set_cover,
)
prune_sum = Exercise(
    "A propagator for a sum",
    puzzles.supported_values,
    inputs=puzzle_inputs.sums,
    advice="For each term, find the set of totals that the others can make: start from `{0}`, and "
    "add one term at a time. A value has a support if `total - value` is in that set.",
    worked=worked_puzzles.prune_sum,
)
spaced_pairs = Exercise(
    "Spaced pairs",
    puzzles.spaced_rows,
    returns="solutions",
    inputs=puzzle_inputs.gaps,
    advice="Give each tile a variable for its cell. A pair's right tile is `gap + 1` past its left "
    "one, and one all-different keeps the tiles apart.",
    worked=worked_puzzles.spaced_pairs,
)
sudoku = Exercise(
    "Sudoku",
    classics.sudoku,
    returns="solutions",
    uses=["all_diff"],
    inputs=classic_inputs.sudokus,
    advice="One all-different for each row, column and box. With `side = math.isqrt(n)`, the "
    "cell `(r, c)` is in the box `(r // side, c // side)`.",
    worked=classics.sudoku,
)
some_melds = Exercise(
    "Slots by element",
    puzzles.choices_of_melds,
    returns="solutions",
    inputs=puzzle_inputs.suits_to_choose_from,
    advice="For each rank, list its copies in each of the 16 melds. An element constraint then "
    "says how many copies a slot takes. Two slots may hold the same meld.",
    worked=worked_puzzles.some_melds,
)
no_melds = Exercise(
    "No melds at all",
    puzzles.parts_without_melds,
    returns="solutions",
    inputs=puzzle_inputs.suits_to_thin_out,
    advice="Let the state be how many ranks in a row have had a tile: 0, 1 or 2. A count of 0 "
    "starts again. What has no transition is forbidden, and every state accepts.",
    worked=worked_puzzles.no_melds,
)
roster = Exercise(
    "The ward's roster",
    classics.roster,
    returns="solutions",
    uses=["automaton"],
    inputs=classic_inputs.wards,
    advice="The state is how many shifts in a row the nurse has worked, and whether the last was "
    "a night. To count the nurses on a shift, channel: `shift == day + 2 * night` for two "
    "Booleans.",
    worked=classics.roster,
)
pairs_distance = Exercise(
    "The distance to seven pairs",
    mahjong.shanten,
    returns="model",
    reference=variants.pairs_shanten,
    inputs=hand_inputs.pairs,
    advice="One Boolean for each tile says whether the target pairs it, and seven are true. "
    "A chosen tile costs the copies that the hand lacks of two.",
    worked=worked.pairs_distance,
)
useful = Exercise(
    "Useful tiles",
    mahjong.useful_tiles,
    inputs=hand_inputs.useful_tiles,
    advice="Try `hand.draw(t)` for each tile, unless the hand has all four, and compare shanten.",
    worked=worked.useful,
)
warehouses = Exercise(
    "Warehouses",
    classics.warehouses,
    returns="optimum",
    inputs=classic_inputs.depots,
    advice="Add a Boolean for each warehouse that says whether it is rented. The shops that it "
    "serves number at most its capacity times that Boolean.",
    worked=classics.warehouses,
)
three_turns = Exercise(
    "Allow three turns",
    lianliankan.find_path,
    returns="graph",
    rules=lianliankan.Rules(max_turns=3),
    inputs=board_inputs.links,
    advice="Add one layer. The two ends must still be different cells that hold the same tile.",
    worked=worked.three_turns,
)
left_turns = Exercise(
    "Left turns only",
    lianliankan.find_path,
    returns="graph",
    reference=variants.links_turning_left,
    inputs=board_inputs.links,
    advice="Rows grow downwards, so to the left of `(down, right)` is `(-right, down)`.",
    worked=worked.left_turns,
)
jugs = Exercise(
    "Two jugs",
    classics.jugs,
    inputs=classic_inputs.pairs_of_jugs,
    advice="A state is the litres in each jug, and six edges leave it. A pour moves the lesser "
    "of what one jug holds and what the other has room for.",
    worked=classics.jugs,
)
staircases = Exercise(
    "Staircases",
    puzzles.staircases,
    returns="solutions",
    inputs=puzzle_inputs.stairs,
    advice="Put a Boolean between each two steps. If it is true they differ, and if it is false "
    "they are equal. Then add those Booleans up.",
    worked=worked_puzzles.staircases,
)
left_circuit = Exercise(
    "Left turns, as a circuit",
    lianliankan.find_path,
    returns="model",
    reference=variants.links_turning_left,
    inputs=board_inputs.links,
    advice="If a step into a cell is taken, the step out of it to the right is not. To the right "
    "of the direction `(down, right)` is `(right, -down)`.",
    worked=worked.left_circuit,
)
round_trip = Exercise(
    "The round trip",
    puzzles.has_a_round_trip,
    returns="model",
    inputs=puzzle_inputs.rooms,
    advice="One circuit, in which no cell may skip. But a circuit knows a node only from its arcs, "
    "so see to a cell that has no empty neighbour.",
    worked=worked_puzzles.round_trip,
)
salesman = Exercise(
    "The travelling salesman",
    classics.salesman,
    returns="optimum",
    inputs=classic_inputs.road_maps,
    advice="One circuit over all the roads, with no arc from a town to itself. The objective "
    "adds up each road's distance times its Boolean.",
    worked=classics.salesman,
)
one_row = Exercise(
    "Clear one row",
    lianliankan.clear,
    returns="model",
    inputs=board_inputs.rows,
    advice="No times are needed. Two pairs block each other just when they cross: i < k < j < l.",
    worked=worked.one_row,
)
falling_tiles = Exercise(
    "Clear with gravity",
    lianliankan.clear,
    rules=_FALLING,
    inputs=partial(board_inputs.games, _FALLING),
    referee=partial(crosscheck.clearing_fault, rules=_FALLING),  # A bare True will not do.
    advice="Try every move, not only the first, and remember the lost boards in a set. Pass "
    "`rules` to both `moves` and `play`.",
    worked=worked.falling_tiles,
)
job_shop = Exercise(
    "The job shop",
    classics.job_shop,
    returns="optimum",
    uses=["no_overlap"],
    inputs=classic_inputs.shops,
    advice="Each task is an interval, which starts once the task before it in its job has ended. "
    "Gather the intervals by machine. The sum of all the lengths is a safe horizon.",
    worked=classics.job_shop,
)
two_players = Exercise(
    "Two players",
    puzzles.rounds_for_two,
    returns="optimum",
    inputs=puzzle_inputs.small_games,
    advice="Start from `ClearingModel(board).with_makespan()`. Each tile is a task that starts at "
    "its `time`. How many tiles can go in one round?",
    worked=worked_puzzles.two_players,
)
clear_piles = Exercise(
    "Clear the piles",
    puzzles.piles_clear,
    returns="model",
    inputs=puzzle_inputs.piles,
    advice="The state is the height of each pile, and an element constraint gives the top tile at "
    "that height. A move chooses a kind and two piles, whose tops must be of that kind.",
    worked=worked_puzzles.clear_piles,
)
project = Exercise(
    "The project",
    classics.project,
    returns="optimum",
    uses=["cumulative"],
    inputs=classic_inputs.projects,
    advice="Make each task's interval once, and give the same intervals to one cumulative for "
    "each resource. The makespan is at least the end of every task, not only of the last.",
    worked=classics.project,
)
mend_waits = Exercise(
    "Mend the waits",
    mahjong.waits,
    rules=STANDARD,
    inputs=hand_inputs.waits,
    advice="There are two faults. How many copies of a tile exist, and where does a suit end?",
    worked=worked.mend_waits,
)
mend_change = Exercise(
    "Mend the change",
    classics.change_by_model,
    inputs=classic_inputs.purses,
    advice="No rule for choosing the next coin will do. Work out the fewest coins for each "
    "amount from 0 upwards: it is one more than the best of the amounts that are one coin "
    "less.",
    worked=classics.change_by_table,
)
mend_link = Exercise(
    "Mend the link",
    lianliankan.find_path,
    inputs=board_inputs.links_with_room,
    advice="What must two visits share before the second can be skipped? And which two cells "
    "are a pair at all?",
    worked=worked.mend_link,
)
knapsack_bound = Exercise(
    "A bound by cutting",
    methods.fractional_value,
    inputs=method_inputs.knapsacks,
    advice="Sort the items by value for each unit of weight. Take whole ones while they fit, and "
    "then the part of the next that fills the room. Everything may fit.",
    worked=worked_methods.knapsack_bound,
)
dominance = Exercise(
    "Dominance with twins",
    methods.undominated_packings,
    returns="solutions",
    inputs=method_inputs.knapsacks,
    advice="If `i` dominates `j`, then `take[j]` implies `take[i]`. Between twins, add that in one "
    "direction only, or you could never take just one of them.",
    worked=worked_methods.dominance,
)
bin_packing = Exercise(
    "Bin packing",
    methods.fewest_bins,
    returns="optimum",
    inputs=method_inputs.items_to_pack,
    advice="Offer as many bins as there are items, with a Boolean `used[b]` for each. The load of "
    "a bin is at most `capacity * used[b]`.",
    worked=worked_methods.bin_packing,
)
order_encoding = Exercise(
    "The order encoding",
    methods.ordered_pairs,
    returns="solutions",
    uses=["bool_or"],
    inputs=method_inputs.gaps,
    advice="For each `v` from 0 to `top`, `x >= v` implies `y >= v + gap`. A bound of 0 or less is "
    "`True`, and one above `top` is `False`. And each number needs its own ladder.",
    worked=worked_methods.order_encoding,
)
refutation = Exercise(
    "Check a learned clause",
    methods.has_a_counterexample,
    returns="model",
    inputs=method_inputs.claims,
    advice="Add each clause with `add_bool_or`. The claim is false just when every one of its "
    "literals is false.",
    worked=worked_methods.refutation,
)
neighbourhood = Exercise(
    "A neighbourhood by distance",
    methods.best_nearby,
    returns="optimum",
    inputs=method_inputs.packed_knapsacks,
    advice="An item that was packed has changed if `1 - take[i]` is 1, and any other if `take[i]` "
    "is. Add those up. Fewer changes are allowed too.",
    worked=worked_methods.neighbourhood,
)
matching = Exercise(
    "The largest matching",
    methods.most_matched,
    inputs=method_inputs.domains,
    advice="Keep a dict from each value to its owner. An item can have a value that is free, or "
    "whose owner can be placed elsewhere. Ask for each value only once in one such search.",
    worked=worked_methods.matching,
)
all_different = Exercise(
    "All-different by matching",
    methods.different_values,
    inputs=method_inputs.domains,
    advice="Put `{value}` in the place of one item's domain. The value stays just if a matching "
    "then still covers every item.",
    worked=worked_methods.all_different,
)
timetable = Exercise(
    "The timetable",
    methods.possible_starts,
    referee=methods.timetable_fault,
    inputs=method_inputs.tasks,
    advice="A task surely runs during `range(max(starts), min(starts) + size)`. Add up those "
    "loads. When you try a start for a task, leave its own part out of the load.",
    worked=worked_methods.timetable,
)
score_table = Exercise(
    "The table of scores",
    methods.scores_between,
    returns="solutions",
    inputs=method_inputs.ranges_of_points,
    advice="Give each han a Boolean, under which the power of two is a constant. Cap with "
    "`add_min_equality`. The points are 100 times an integer, and 0 to 99 above what is owed.",
    worked=worked_methods.score_table,
)
five_families = Exercise(
    "Five families",
    methods.points_with_five_families,
    returns="optimum",
    inputs=method_inputs.wins,
    advice="A family is present if the sum of `hand.copies[t]` over its tiles is at least 1. Join "
    "the five conditions with `hand.all_of`. The winds are `TILES[27:31]`.",
    worked=worked_methods.five_families,
)
count_packings = Exercise(
    "Count the packings",
    methods.packings_counted,
    inputs=method_inputs.weights_to_count,
    advice="The later items can tell two packings apart only by their weight. So keep a count for "
    "each weight, and bring in one item at a time.",
    worked=worked_methods.count_packings,
)
two_steps = Exercise(
    "Two steps, exactly",
    methods.chance_of_two_steps,
    inputs=method_inputs.walls,
    advice="A state is whether you are ready, how many of the second tiles are left, and how many "
    "draws are made. Before you are ready, a draw has three outcomes.",
    worked=worked_methods.two_steps,
)
roll_again = Exercise(
    "Roll again?",
    methods.best_average,
    inputs=method_inputs.dice,
    advice="Start from the last roll, whose value is the average face. One roll earlier, each face "
    "is worth the larger of itself and that value.",
    worked=worked_methods.roll_again,
)

__all__ = [name for name, value in globals().items() if isinstance(value, Exercise)]
