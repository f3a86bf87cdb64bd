import pytest

from meldpath import InputError, mahjong
from meldpath.solvers.choice import HAVE_NATIVE
from tests.helpers import HIDE_NATIVE, python


def test_the_native_solvers_are_built():
    assert HAVE_NATIVE


def test_an_unknown_backend():
    with pytest.raises(InputError, match="auto, native, dfs, cpsat"):
        mahjong.waits(mahjong.Hand("1m"), backend="graph")


def test_without_native_auto_warns_once_and_native_says_how_to_get_it():
    done = python(
        HIDE_NATIVE + "from meldpath import crosscheck, lianliankan as llk, mahjong\n"
        "print(*mahjong.waits('23m55z'), mahjong.batch.waits([mahjong.Hand('23m55z').counts]))\n"
        "print(llk.batch.connects([[1, 1]], [[0, 0, 0, 1]]))\n"
        "board = llk.deal(4, 4, seed=1)\n"
        "print(crosscheck.clearing_fault(board, llk.clear(board)))\n"
        "mahjong.waits('1m', backend='native')"
    )
    assert done.stdout == "1m 4m [9]\n[ True]\nNone\n"
    assert done.stderr.count("using the slower dfs") == 1
    assert "install a C++17 compiler" in done.stderr.splitlines()[-1]
