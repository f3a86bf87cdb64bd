import io
from collections import Counter

import pytest

from meldpath import InputError, mahjong
from meldpath.crosscheck.formats.judged import judges_format
from meldpath.judges import PROBLEMS, problem_named
from meldpath.judges.board_problems import BoardProblem
from meldpath.lianliankan import SHISEN_SHO, Rules
from tests.oracles import boards as board_oracle

LINKS = judges_format("hdu1175")


@pytest.mark.parametrize("name", PROBLEMS)
def test_every_family_is_legal_and_reads_back(name):
    problem, format = problem_named(name), judges_format(name)
    for family in [None, *format.families()]:
        if name == "hdu1175" and family in ("far-route", "rim"):
            continue  # A million cells each. The other two problems share these families.
        is_large = family in ("large", "far-route", "rim", "many-turns")
        cases = format.generate(3, 1 if is_large else 20, family)
        text = format.write(cases)
        assert format.write(format.read(io.BytesIO(text.encode()))) == text
        for board, queries, _ in cases if isinstance(problem, BoardProblem) else ():
            assert not any(problem.ruled_out(board, query) for query in queries)
            assert board.height <= problem.largest[0]
            assert board.width <= problem.largest[1]
            assert 1 <= len(queries) <= problem.most_queries
            if problem.maze:
                assert board[queries[0].a] == board[queries[0].b] == 0
                assert 1 <= queries[0].rules.max_turns <= 10
            else:
                assert all(query.a != query.b for query in queries)


def test_the_judges_limit_on_cases():
    with pytest.raises(InputError, match="1 to 50"):
        judges_format("uva11210").generate(0, 51)


@pytest.mark.parametrize("turns", range(4))
def test_exact_turns(turns):
    for board, (query, _), _ in LINKS.generate(0, 20, f"turns-{turns}"):
        assert board_oracle.best_link(board.rows, query.a, query.b, Rules(max_turns=3))[0] == turns


def test_outside_only():
    for board, (query, *_), _ in LINKS.generate(0, 20, "outside"):
        assert board_oracle.best_link(board.rows, query.a, query.b, SHISEN_SHO)
        assert not board_oracle.best_link(board.rows, query.a, query.b, Rules())


def test_the_classic_recipe():
    for board, queries, _ in LINKS.generate(0, 50, "classic"):
        counts = Counter(kind for row in board.rows for kind in row)
        assert counts.pop(0) > sum(counts.values())
        assert (max(counts.values()), len(queries) < 50, max(board.height, board.width) < 10) == (
            2,
            True,
            True,
        )


def test_small_only_keeps_large_numbers():
    boards = [case.board for case in judges_format("hdu1175", small_only=True).generate(0, 200)]
    assert max(max(board.height, board.width) for board in boards) == 10
    assert max(max(board.tiles(), default=0) for board in boards) == 2**31 - 1


def test_many_hands_are_ready():
    cases = judges_format("hdu4431").generate(0, 500)
    assert 150 < sum(bool(mahjong.waits(case.hand)) for case in cases) < 450


def test_far_routes_and_mazes_decide_something():
    game = judges_format("poj1101")
    middles = set()
    for board, queries, _ in game.generate(0, 20, "far-route"):
        paths = [game.problem.path(board, query) for query in queries]
        middles |= {path.corners[0] for path in paths if path and path.turns == 2}
    assert max(row for row, _ in middles) >= 74 <= max(col for _, col in middles)

    for board, (query, _), _ in game.generate(0, 2, "many-turns"):
        assert game.problem.turns(board, query) > 100
    mazes = judges_format("hdu1728", small_only=True)
    answers = Counter(
        answer.expected for answer in mazes.expected(mazes.generate(0, 40, "many-turns"))
    )
    assert min(answers["yes"], answers["no"]) >= 5
