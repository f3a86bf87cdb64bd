"""Run with a release's own code, this writes that release's folder of stored values:

PYTHONPATH=RELEASE/src python tests/stored/make.py tests/stored/COMMIT
"""

import pickle
import sys
from pathlib import Path

from meldpath import crosscheck, lianliankan, mahjong

ROW = [[1, 2, 2, 1]]
VALUES = {
    "tile": lambda: mahjong.Tile("7s"),
    "hand": lambda: mahjong.Hand("46p123s99m [555z] [8888s]"),
    "hand_rules": lambda: mahjong.Rules(seven_pairs="off"),
    "readings": lambda: mahjong.decompositions("222333444p11z"),
    "useful_tiles": lambda: mahjong.useful_tiles("45s11z", seen="3s"),
    "discards": lambda: mahjong.discards("145s11z"),
    "explanation": lambda: mahjong.explain("457s11z"),
    "board": lambda: lianliankan.Board.parse("owl . fox\nfox # owl"),
    "board_rules": lambda: lianliankan.Rules(max_turns=3, gravity=True),
    "path": lambda: lianliankan.find_path(ROW, (0, 0), (0, 3), rules=lianliankan.SHISEN_SHO),
    "clearing": lambda: lianliankan.clear(ROW),
    "report": lambda: crosscheck.check(lambda hand: False, mahjong.is_win),
}

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for name, make in VALUES.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(make()))
