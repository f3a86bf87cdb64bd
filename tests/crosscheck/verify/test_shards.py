import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import LocalCluster

from meldpath.cli import main, verifying
from meldpath.crosscheck.verify import shards as verify
from meldpath.models import HandModel, LinkGraph
from meldpath.solvers.dfs import hand as hand_dfs
from meldpath.solvers.native import board as board_native
from tests.helpers import meldpath


def test_all_agree_here_and_on_a_cluster():
    local = meldpath("verify", "--json", "--workers", "2")
    assert (local.returncode, json.loads(local.stdout)["passed"]) == (0, True)
    how = {"n_workers": 3, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**how) as cluster:
        assert (
            meldpath("verify", "--json", "--scheduler", cluster.scheduler_address).stdout
            == local.stdout
        )


def no_quads(tiles, real=hand_dfs.melds):
    return () if tiles[:1] and tiles.count(tiles[0]) == 4 else real(tiles)


def shortcut(board, a, b, rules, real=board_native.find_path):
    path = real(board, a, b, rules)
    return path and type(path)((a, b), board, rules)


@pytest.mark.parametrize(
    ("question", "owner", "name", "fault", "words"),
    [
        ("waits", HandModel, "add_copy_limit", lambda self: None, "native = cpsat"),
        ("find_path", LinkGraph, "is_goal", lambda self, cell: cell == self.b, "native = graph"),
        ("is_win", hand_dfs, "melds", no_quads, "native = dfs"),
        ("find_path", board_native, "find_path", shortcut, "the referee refuses"),
    ],
)
def test_a_planted_fault_is_reported(question, owner, name, fault, words, monkeypatch, capsys):
    shards = [shard for shard in verify.plan() if shard.question == question]
    monkeypatch.setattr(verify, "plan", lambda *_: shards)
    monkeypatch.setattr(verifying, "_executor", lambda _: ThreadPoolExecutor(1))
    monkeypatch.setattr(owner, name, fault)
    assert main(["verify", "--json"]) == 1
    failure = json.loads(capsys.readouterr().out)["failures"][0]
    assert words in failure
    assert "input:" in failure


def test_the_exhaustive_plan_covers_every_one_suit_hand():
    shards = [s for s in verify.plan(exhaustive=True) if s.inputs != "seeded"]
    assert sum(s.size for s in shards if (s.question, s.backend) == ("waits", "cpsat")) == 93_600
    for shard in {s.inputs: s for s in shards if s.backend == "dfs"}.values():
        row = verify.run_shard(shard)
        assert (row.cases >= 300, row.failures) == (True, [])
