import pytest

from tests.helpers import python

BUSY = {
    "short calls": "while True: llk.moves(board, rules=llk.Rules(max_turns=None))",
    "batches": "while True: mahjong.batch.shanten(hands, threads=2)",
}


@pytest.mark.parametrize("work", BUSY)
def test_the_interpreter_exits_while_a_daemon_thread_is_in_native_code(work):
    done = python(f"""
import threading, time
import numpy as np
from meldpath import lianliankan as llk, mahjong

board = llk.Board([[1, 0, 0, 2] * 10] * 10)
hands = np.array([mahjong.Hand("23m55z").counts], np.uint8).repeat(50_000, axis=0)

def work():
    {BUSY[work]}

class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)  # Lets the thread ask for the GIL once the shutdown has begun.

slow = SlowToGo()
threading.Thread(target=work, daemon=True).start()
time.sleep(0.3)
""")
    assert (done.returncode, done.stderr) == (0, "")
