"""The second opinions on each question, and how many seeded inputs each is given."""

from collections.abc import Collection
from functools import partial
from typing import Any, NamedTuple

from meldpath import mahjong, models
from meldpath.core.hand import Hand
from meldpath.crosscheck.questions import board_inputs, counting, hand_inputs
from meldpath.crosscheck.questions.hand_inputs import FULL, WAITING, a_hand, with_seen_tiles
from meldpath.crosscheck.questions.question import Function, Maker
from meldpath.crosscheck.verify import board_definitions as boards
from meldpath.crosscheck.verify import counting_definitions as counts
from meldpath.crosscheck.verify import hand_definitions as hands
from meldpath.models.hand import census, design
from meldpath.solvers.choice import HAVE_NATIVE

DEFINITION = "definition"


class Rival(NamedTuple):
    name: str
    cases: int
    ask: Function | None = None
    """Takes the question's arguments and `rules=`. Without it, `name` is a backend."""
    make: Maker | None = None
    """Other inputs than the question's own, such as easier ones."""
    honoured: Collection[str] | None = None
    """The rules that it follows, if not all."""
    rules: Any = None
    """The values of the other rules, if not the question's default."""


# A definition works the answer out from simpler questions or the referee. It finds the faults in
# the code that a question's backends share, on which they would all agree.
definition = partial(Rival, DEFINITION)
dfs, cpsat, graph = (partial(Rival, backend) for backend in ("dfs", "cpsat", "graph"))


def there_is_one(*args: Any, **keywords: Any) -> bool:
    """The definition of a question whose judge needs no expected answer."""
    return True


def formulation(model: Any, method: str, cases: int, **how: Any) -> Rival:
    def ask(*args: Any, rules: Any) -> Any:
        return getattr(model(*args, rules=rules), method)()

    return Rival(model.__name__, cases, ask, honoured=model.honoured, **how)


def rival_models(method: str) -> list[Rival]:
    def unordered_slots(hand: Hand, *, rules: Any) -> Any:
        return getattr(models.SlotModel(hand, break_symmetry=False, rules=rules), method)()

    slots = formulation(models.SlotModel, method, 16, rules=mahjong.STANDARD)
    return [
        slots,
        slots._replace(name="unordered SlotModel", cases=8, ask=unordered_slots),
        formulation(models.TableModel, method, 12, rules=mahjong.STANDARD),
        formulation(models.AutomatonModel, method, 16, rules=mahjong.STANDARD),
    ]


def of_odds(ask: Function, shortfalls: tuple[int, ...], farthest: int) -> list[Rival]:
    """`farthest` is the highest shanten for which the slower backends are quick enough."""
    games = partial(counting.a_game, shortfalls, farthest)
    return [graph(40, make=games(17)), dfs(16, make=games(5)), definition(60, ask, games(14))]


def fewest_rounds(board: Any, *, rules: Any) -> Any:
    rounds = models.ClearingModel(board, rules=rules).fewest_rounds()
    if rounds is None:
        return None
    fault = boards.rounds_fault(board, rounds, rules)
    if fault:
        raise AssertionError(fault)
    return [move for moves in rounds for move in moves]


clearing_model = partial(cpsat, make=board_inputs.a_game_for_a_model)
small_game = board_inputs.a_game(3)

RIVALS: dict[str, list[Rival]] = {
    "is_win": [dfs(1200), cpsat(100), *rival_models("is_win"), definition(200, hands.is_win)],
    "decompositions": [dfs(800), cpsat(60), definition(100, hands.decompositions)],
    "waits": [dfs(400), cpsat(80), *rival_models("waits"), definition(400, hands.waits)],
    "shanten": [dfs(240), cpsat(48), definition(400, hands.shanten)],
    "useful_tiles": [dfs(24), cpsat(8), definition(200, hands.useful, with_seen_tiles(WAITING))],
    "discards": [
        dfs(4),
        cpsat(2, make=a_hand(FULL, most=5)),
        definition(40, hands.discards, with_seen_tiles(FULL)),
    ],
    "explain": [definition(24, there_is_one)],
    "design": [definition(12, hands.design, hand_inputs.decidable_waits, design.Designer.honoured)],
    "batch.is_win": [definition(40, hands.row_by_row(mahjong.is_win))],
    "batch.waits": [definition(40, hands.row_by_row(mahjong.waits))],
    "batch.shanten": [definition(40, hands.row_by_row(mahjong.shanten))],
    "batch.useful_tiles": [definition(40, hands.row_by_row(mahjong.useful_tiles))],
    "score": [definition(400, there_is_one, honoured=())],
    "aims": [definition(4, hands.aims, honoured=())],
    "chance": of_odds(counts.chance, WAITING, farthest=1),
    "chances": of_odds(counts.chances, FULL, farthest=0),
    "improvements": [definition(12, counts.improvements, with_seen_tiles(WAITING))],
    "census": [definition(12, counts.census, counting.a_size(7_000), census.HONOURED)],
    "batch.deal": [definition(20, there_is_one)],
    "find_path": [
        dfs(1600),
        graph(600),
        formulation(models.CircuitModel, "find_path", 60, make=board_inputs.a_link(5)),
        definition(600, boards.links),
    ],
    "moves": [dfs(600), graph(200), definition(200, boards.moves)],
    "batch.connects": [definition(200, boards.connects)],
    "play": [dfs(20), graph(20), definition(400, boards.play)],
    "clear": [
        dfs(1200),
        clearing_model(80),
        formulation(models.GravityModel, "clear", 24, make=small_game),
        Rival("fewest_rounds", 24, fewest_rounds, small_game, models.ClearingModel.honoured),
        definition(300, boards.clears),
    ],
    "hint": [dfs(100), clearing_model(12), definition(100, boards.has_hint)],
    "status": [dfs(100), clearing_model(12), definition(100, boards.status)],
    "difficulty": [dfs(20, make=board_inputs.games(3, 200)), definition(200, boards.difficulty)],
    "deal": [definition(100, there_is_one)],
    "deal_to_shape": [definition(100, there_is_one)],
    "shuffle": [definition(100, there_is_one)],
}
if HAVE_NATIVE:  # Or else the model is the only backend that scores.
    RIVALS["score"].insert(0, cpsat(60, honoured=()))
