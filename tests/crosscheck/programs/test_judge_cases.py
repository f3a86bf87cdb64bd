import io
from collections import Counter

import pytest

from meldpath import InputError, mahjong
from meldpath.crosscheck.programs.findings import read_cases
from meldpath.crosscheck.programs.judge_cases import families, generate
from meldpath.judges import PROBLEMS, problem_named
from meldpath.judges.problems import BoardProblem
from meldpath.lianliankan import SHISEN_SHO, Rules
from tests.oracles import boards as board_oracle

LINKS = problem_named("hdu1175")


@pytest.mark.parametrize("name", PROBLEMS)
def test_every_family_is_legal_and_reads_back(name):
    problem = problem_named(name)
    for family in [None, *families(problem)]:
        cases = generate(problem, 3, 1 if family == "large" else 20, family)
        text = problem.write(cases)
        assert problem.write(read_cases(problem, io.BytesIO(text.encode()))) == text
        for board, queries, _ in cases if isinstance(problem, BoardProblem) else ():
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
        generate(problem_named("uva11210"), 0, 51)


@pytest.mark.parametrize("turns", range(4))
def test_exact_turns(turns):
    for board, (query, _), _ in generate(LINKS, 0, 20, f"turns-{turns}"):
        assert board_oracle.best_link(board.rows, query.a, query.b, Rules(max_turns=3))[0] == turns


def test_outside_only():
    for board, (query, *_), _ in generate(LINKS, 0, 20, "outside"):
        assert board_oracle.best_link(board.rows, query.a, query.b, SHISEN_SHO)
        assert not board_oracle.best_link(board.rows, query.a, query.b, Rules())


def test_the_classic_recipe():
    for board, queries, _ in generate(LINKS, 0, 50, "classic"):
        counts = Counter(kind for row in board.rows for kind in row)
        assert counts.pop(0) > sum(counts.values())
        assert (max(counts.values()), len(queries) < 50, max(board.height, board.width) < 10) == (
            2,
            True,
            True,
        )


def test_small_only_keeps_large_numbers():
    boards = [case.board for case in generate(LINKS, 0, 200, small_only=True)]
    assert max(max(board.height, board.width) for board in boards) == 10
    assert max(max(board.tiles(), default=0) for board in boards) == 2**31 - 1


def test_many_hands_are_ready():
    cases = generate(problem_named("hdu4431"), 0, 500)
    assert 150 < sum(bool(mahjong.waits(case.hand)) for case in cases) < 450
