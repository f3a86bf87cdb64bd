import pytest

from meldpath import cli
from tests.helpers import refusal
from tests.lab.programs import gecode, glpk, module, sat

BOARD = "1 2 2\n0 0 1\n"
CROSSED = "A B\nB A\n"


@pytest.fixture
def exported(capsys):
    """In this process, because loading ortools takes longer than the work."""

    def run(*arguments):
        assert cli.main(list(map(str, arguments))) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("model", ["counts", "slots", "unordered-slots", "table", "automaton"])
def test_each_model_of_a_hand(model, exported):
    for hand, wins in [("123m55z", True), ("124m55z", False)]:
        assert bool(gecode(exported("export", hand, "--model", model, "--format=minizinc"))) == wins


def test_a_long_weighted_sum_stays_small_as_cnf(exported):
    module("pindakaas")
    assert len(exported("export", "11122233344455m", "--model=slots", "--format=dimacs")) < 2**21


def test_the_default_is_the_counts_as_lp_and_shanten_keeps_its_objective(exported, tmp_path):
    assert "+3 pung_5z +2 pair_5z  = 2" in exported("export", "123m55z")
    path = tmp_path / "shanten.lp"
    path.write_text(exported("export", "159m55z", "--model", "shanten"))
    assert glpk(path) == 2  # The tiles that are missing.


def test_latex_is_a_whole_document(exported):
    latex = exported("export", "123m55z", "--format", "latex")
    assert latex.count(r"3\,\mathrm{pung}") == 2 * 34
    assert latex.count("{") == latex.count("}")
    assert latex.endswith("\\end{document}\n")


@pytest.mark.parametrize(
    "flags", ["clearing", "rounds", "gravity", "gravity --gravity left", "circuit --link 1 1 2 {}"]
)
def test_each_model_of_a_board(flags, exported, tmp_path):
    path = tmp_path / "board.txt"
    for board, column, is_possible in [(BOARD, 3, True), (CROSSED, 2, False)]:
        path.write_text(board)
        command = ["export-board", path, "--model", *flags.format(column).split(), "--format"]
        assert bool(gecode(exported(*command, "minizinc"))) == is_possible
        if flags == "rounds":
            assert any(sat(exported(*command, "dimacs", "--no-objective"))) == is_possible


def test_refusals():
    assert "go together" in refusal("export-board --model circuit", stdin=BOARD)
    assert "add --no-objective" in refusal("export 123m55z --model shanten --format dimacs")
    assert "use --model gravity" in refusal("export-board --gravity", stdin=BOARD)
