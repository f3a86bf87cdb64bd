import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial, wraps

import pytest
from distributed import LocalCluster

from meldpath import lianliankan, mahjong, models
from meldpath.cli import main, verifying
from meldpath.core.board import flat, with_cells
from meldpath.core.sliding import without
from meldpath.crosscheck.questions import QUESTIONS
from meldpath.crosscheck.questions.question import always
from meldpath.crosscheck.verify import figures
from meldpath.crosscheck.verify import shards as verify
from meldpath.crosscheck.verify.rivals import RIVALS
from meldpath.solvers import choice
from meldpath.solvers.dfs import link as link_dfs

QUICK = [s for s in verify.plan() if s.part == 0 and s.question in ("play", "batch.connects")]


def only(monkeypatch, shards, threads=True):
    monkeypatch.setattr(verify, "plan", lambda *_: shards)
    if threads:
        monkeypatch.setattr(verifying, "_executor", lambda _: ThreadPoolExecutor(1))
        monkeypatch.setattr(figures, "recount", lambda: figures.KNOWN)


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_rival_agrees(name, monkeypatch):
    """On a tenth of the inputs of `meldpath verify`."""
    rivals = [rival._replace(cases=max(1, rival.cases // 10)) for rival in RIVALS[name]]
    monkeypatch.setitem(RIVALS, name, rivals)
    rows = [verify.run_shard(shard) for shard in verify.plan() if shard.question == name]
    assert [row.failures for row in rows if row.failures] == []
    assert sum(row.cases for row in rows) == sum(rival.cases for rival in rivals) > 0


def lose_the_native_module():
    choice.HAVE_NATIVE = False


def test_a_cluster_gives_the_same_result_unless_a_worker_lacks_the_native_module(
    monkeypatch, capsys
):
    only(monkeypatch, QUICK, threads=False)
    assert main(["verify", "--json", "--workers", "1"]) == 0
    local = capsys.readouterr().out
    assert {row["counted"] == row["known"] for row in json.loads(local)["figures"]} == {True}
    how = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**how) as cluster, cluster.get_client() as client:
        command = ["verify", "--json", "--scheduler", cluster.scheduler_address]
        assert (main(command), capsys.readouterr().out) == (0, local)
        monkeypatch.setattr(figures, "recount", dict)
        client.run(lose_the_native_module)
        assert main(command) == 2
        assert "a worker's fastest backend is dfs" in capsys.readouterr().err


def test_windows_gets_at_most_61_workers(monkeypatch):
    sizes = []

    def pool(workers, *_):
        sizes.append(workers)
        return ThreadPoolExecutor(1)

    only(monkeypatch, QUICK[:1], threads=False)
    monkeypatch.setattr(figures, "recount", lambda: figures.KNOWN)
    monkeypatch.setattr(verifying, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(verifying, "sys", type("Windows", (), {"platform": "win32"}))
    monkeypatch.setattr(verifying.os, "cpu_count", lambda: 128)
    assert (main(["verify"]), main(["verify", "--workers", "100"]), sizes) == (0, 0, [61, 61])


def other_rules(**changes):
    return lambda real, *args, rules: real(*args, rules=replace(rules, **changes))


def spoiled(spoil):
    return lambda real, *args, rules: spoil(real(*args, rules=rules))


def with_core(core):
    return spoiled(lambda why: replace(why, core=core(why.core)) if why.core else why)


def without_seen(real, hand, seen=(), *, rules):
    return real(hand, rules=rules)


def first_move(real, board, *, rules):
    return real(board, rules=rules) and lianliankan.moves(board, rules=rules)[0]


# Each is in the question itself, so that every backend has it and they all agree.
FAULTS = [
    ("is_win", other_rules(seven_pairs="off")),
    ("decompositions", spoiled(lambda readings: readings[:1])),
    ("waits", other_rules(fifth_copy=True)),
    ("shanten", spoiled(lambda distance: max(distance, 0))),
    ("useful_tiles", without_seen),
    ("discards", without_seen),
    ("explain", with_core(lambda core: core[:-1] or mahjong.TILES[:1])),
    ("explain", with_core(lambda core: mahjong.TILES)),
    ("explain", spoiled(lambda why: replace(why, draw=why.draw * 2))),
    ("design", lambda real, *args, rules: None),
    ("score", lambda real, hand, tile, *, rules: real(str(hand).replace("0", "5"), tile)),
    ("aims", spoiled(lambda found: {k: replace(a, shanten=0) for k, a in found.items()})),
    ("design", lambda real, waits, *allowed, rules: real(waits, rules=rules)),
    ("chance", lambda real, hand, draws, seen, rules: real(hand, draws, rules=rules)),
    ("chances", lambda real, hand, draws, seen, rules: real(hand, draws - 1, seen, rules=rules)),
    ("improvements", without_seen),
    ("census", other_rules(tiles=mahjong.RIICHI.tiles)),
    ("batch.deal", other_rules(tiles=mahjong.RIICHI.tiles)),
    ("batch.deal", spoiled(lambda hands: hands[[0] * len(hands)])),
    ("batch.is_win", other_rules(jokers="")),
    ("batch.waits", other_rules(knitted=False)),
    ("batch.shanten", other_rules(thirteen_orphans=False)),
    ("batch.useful_tiles", other_rules(tiles=mahjong.RIICHI.tiles)),
    ("find_path", other_rules(outside=True)),
    ("find_path", spoiled(lambda path: path and replace(path, cells=path.cells[::-1]))),
    ("moves", other_rules(max_turns=2)),
    ("batch.connects", other_rules(outside=False)),
    ("play", lambda real, board, a, b, rules: without(board, a, b, lianliankan.CLASSIC)),
    ("clear", other_rules(gravity=False)),
    ("hint", first_move),
    ("status", spoiled(lambda status: status.replace("lost", "stuck"))),
    ("difficulty", other_rules(gravity=False)),
    ("difficulty", spoiled(lambda share: float(share == 1))),
    ("deal", lambda real, *args, rules: real(*args, solvable=False, rules=rules)),
    ("deal_to_shape", spoiled(lambda board: with_cells(board, [max(k, 0) for k in flat(board)]))),
    ("deal_to_shape", lambda real, shape, kinds, seed, rules: real(shape, 1, seed, rules=rules)),
    ("shuffle", lambda real, board, seed, rules: board),
    ("shuffle", spoiled(lambda board: with_cells(board, [min(k, 1) for k in flat(board)]))),
]


def test_a_fault_is_planted_in_every_question():
    assert {name for name, _ in FAULTS} == set(QUESTIONS)


@pytest.mark.parametrize(("name", "fault"), FAULTS, ids=[name for name, _ in FAULTS])
def test_a_fault_that_all_backends_share_is_caught(name, fault, monkeypatch):
    real = QUESTIONS[name].function

    @wraps(real)
    def faulty(*args, rules, **situation):
        return fault(partial(real, **situation), *args, rules=rules)

    monkeypatch.setitem(QUESTIONS, name, replace(QUESTIONS[name], function=faulty, steps=always()))
    shards = [s for s in verify.plan() if (s.question, s.rival) == (name, "definition")]
    failures = (failure for s in shards for _, failure in verify.run_shard(s).failures)
    assert any(failure.raised is None for failure in failures)


def never(*args, **how):
    return None


def one_move_at_a_time(model):
    found = model.clear()
    return found and tuple((move,) for move in found.moves)


def straight_through(board, a, b, rules, real=link_dfs.find_path):
    path = real(board, a, b, rules)
    return path and replace(path, cells=(a, (-5, -5), b))


@pytest.mark.parametrize(
    ("question", "rival", "owner", "name", "fault"),
    [
        ("waits", "cpsat", models.HandModel, "add_copy_limit", never),
        ("is_win", "SlotModel", models.SlotModel, "is_win", never),
        ("waits", "unordered SlotModel", models.SlotModel, "waits", never),
        ("waits", "TableModel", models.TableModel, "waits", never),
        ("is_win", "AutomatonModel", models.AutomatonModel, "is_win", never),
        ("find_path", "graph", models.LinkGraph, "is_goal", lambda self, cell: cell == self.b),
        ("find_path", "dfs", link_dfs, "find_path", straight_through),
        ("find_path", "CircuitModel", models.CircuitModel, "find_path", never),
        ("clear", "GravityModel", models.GravityModel, "clear", never),
        ("clear", "fewest_rounds", models.ClearingModel, "fewest_rounds", one_move_at_a_time),
    ],
)
def test_a_fault_in_one_rival_is_reported(question, rival, owner, name, fault, monkeypatch, capsys):
    shards = [s for s in verify.plan() if (s.question, s.rival) == (question, rival)]
    only(monkeypatch, shards)
    monkeypatch.setitem(QUESTIONS, question, replace(QUESTIONS[question], steps=always()))
    monkeypatch.setattr(owner, name, fault)
    assert main(["verify", "--json"]) == 1
    (failure,) = json.loads(capsys.readouterr().out)["failures"]
    assert failure.startswith(f"native = {rival}, under ")
    assert "input:" in failure


def test_an_exception_on_our_side_is_a_failure_too(monkeypatch):
    @wraps(lianliankan.moves)
    def fragile(board, *, rules, backend="auto"):
        if backend == "auto" and board.width > 2:
            raise KeyError("wide")
        return lianliankan.moves(board, rules=rules)

    monkeypatch.setitem(QUESTIONS, "moves", replace(QUESTIONS["moves"], function=fragile))
    shard = next(s for s in verify.plan() if (s.question, s.rival) == ("moves", "dfs"))
    ((_, failure),) = verify.run_shard(shard).failures
    assert (failure.raised, failure.args[0].rows) == (KeyError, ((0, 0, 0),))


def test_the_exhaustive_plan_covers_every_one_suit_hand():
    shards = [s for s in verify.plan(exhaustive=True) if s.inputs != verify.SEEDED]
    of_the_model = [s for s in shards if (s.question, s.rival) == ("waits", "cpsat")]
    assert len(of_the_model) * 300 == len(figures.one_suit(13)) == 93_600
    for shard in {s.inputs: s for s in shards if s.rival == "dfs"}.values():
        row = verify.run_shard(shard)
        assert (row.cases >= 300, row.failures) == (True, [])
