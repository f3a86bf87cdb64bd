import subprocess
import sys

from tests.helpers import HIDE_NATIVE

WITHOUT_NATIVE = """
import warnings
warnings.simplefilter("error")
from meldpath import mahjong
print(mahjong.score("234m406p789s11z {7777z}", "4m").yaku)
try:
    mahjong.score("234m406p789s11z {7777z}", "4m", backend="native")
except ImportError as error:
    print(error)
"""


def test_without_native_code_the_model_scores_unless_native_is_asked_for():
    command = [sys.executable, "-c", HIDE_NATIVE + WITHOUT_NATIVE]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert "{'chun': 1, 'aka_dora': 1}" in done.stdout, done.stderr
    assert "installed without its native solvers" in done.stdout
