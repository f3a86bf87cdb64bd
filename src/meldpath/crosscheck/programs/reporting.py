"""The findings about a program: in words, as JSON, and saved to a folder."""

import json
from itertools import count
from pathlib import Path
from typing import Any

from meldpath import mahjong
from meldpath.core.board import flat
from meldpath.core.board_results import outline
from meldpath.core.errors import counted, quoted
from meldpath.core.referee.boards import ends_fault
from meldpath.crosscheck.programs.comparing import Answer
from meldpath.crosscheck.programs.findings import Findings
from meldpath.drawing.columns import printable
from meldpath.drawing.terminal import board_text
from meldpath.judges.problems import BoardProblem, HandCase, HandProblem

FORMAT = 1
_FILES = "input.txt", "expected.txt", "actual.txt", "report.json"
_MOST_LINES = 30


def as_json(found: Findings, replay: str | None) -> dict[str, Any]:
    outcome, run = found.outcome, found.heaviest
    report = {
        "format": FORMAT,
        "problem": found.problem.name,
        "verdict": outcome.verdict,
        "cases": found.cases,
        "seed": found.options.seed,
        "differences": [difference._asdict() for difference in found.differences],
        "notes": found.notes,
        "stderr": outcome.run.errors,
        "peak_memory_bytes": run.peak if run and run.peak else None,
    }
    if outcome.verdict == "agree":
        return report | {"not_tested": found.not_tested}
    return report | {
        "input": found.problem.write(outcome.cases),
        "expected": outcome.expected,
        "actual": outcome.run.output,
        "diagnosis": found.diagnosis,
        "witness": "\n".join(_witness(found)) or None,
        "replay": replay,
    }


def as_text(found: Findings, replay: str | None) -> str:
    outcome, run = found.outcome, found.heaviest
    lines = [f"{outcome.verdict}: {found.problem.name}, {counted(found.cases, 'case')} checked"]
    if found.differences:
        lines += ["", f"{len(found.differences):,} of {counted(found.answers, 'answer')} differ:"]
        lines += _indented(
            [_difference(d, found.options.same_cell) for d in found.differences], 1000
        )
    if outcome.verdict != "agree":
        if run:  # Saved output cannot be shrunk, and the user has both files already.
            lines += ["", "Input:", *_indented(found.problem.write(outcome.cases).splitlines())]
            lines += ["Expected:", *_indented(outcome.expected.splitlines())]
            lines += ["Actual:", *_indented(outcome.run.output.splitlines() or ["(nothing)"])]
        if witness := _witness(found):
            lines += ["Why:", *_indented(witness, 40)]
    lines += ["", *found.notes] if found.notes or found.diagnosis else []
    if found.diagnosis:
        lines.append(
            f"Diagnosis: {found.diagnosis}. A solver with this fault agrees on every case run."
        )
    if outcome.run.errors.strip():
        lines += ["Standard error:", *_indented(outcome.run.errors.splitlines())]
    if run and run.peak:
        lines.append(f"Peak memory: {'at most ' * run.peak_is_bound}{run.peak / 2**20:.0f} MB")
    if found.not_tested:
        lines.append(f"Not tested: {'; '.join(found.not_tested)}.")
    if replay and outcome.verdict != "agree":
        lines.append(f"Replay: {replay}")
    return "\n".join(lines)


def unused_folder(folder: Path) -> Path:
    """The folder itself or, so that nothing is overwritten, a numbered one inside it."""
    numbered = (folder / str(number) for number in count(2))
    if not any((folder / name).exists() for name in _FILES):
        return folder
    return next(path for path in numbered if not path.exists())


def save(report: dict[str, Any], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    texts = *map(report.get, ("input", "expected", "actual")), json.dumps(report, indent=2) + "\n"
    for name, text in zip(_FILES, texts):
        if text is not None:
            (folder / name).write_bytes(text.encode())


def _indented(lines: list[str], most: int = _MOST_LINES) -> list[str]:
    shown = [printable(line if len(line) <= 160 else line[:160] + "...") for line in lines[:most]]
    more = [f"... and {counted(len(lines) - most, 'more line')}"] if len(lines) > most else []
    return [f"    {line}" for line in shown + more]


def _difference(d: Answer, same_cell: bool) -> str:
    query = f", query {d.query}" if d.query else ""
    mark = " (the same cell twice, which is unspecified" + (")" if same_cell else ": no fault)")
    answers = f"expected {quoted(d.expected, 60)}, got {quoted(d.actual, 60)}"
    return f"case {d.case}{query}, input line {d.line}: {answers}{mark * d.unspecified}"


def _witness(found: Findings) -> list[str]:
    """Shows the first wrong answer to be wrong."""
    problem, outcome = found.problem, found.outcome
    wrong = [d for d in outcome.differences if d.matters(found.options.same_cell)]
    if outcome.verdict != "wrong-answer":
        return []
    case = outcome.cases[wrong[0].case - 1]
    if isinstance(problem, HandProblem):
        return _hand_witness(problem, case, wrong[0])
    assert isinstance(problem, BoardProblem)
    if wrong[0].query is None:
        return []
    query = list(case.queries)[wrong[0].query - 1]
    board = problem.as_link(case.board, query)
    path = problem.path(case.board, query)
    if path:
        words = f"a path with {counted(path.turns, 'turn')} joins the ends"
    elif query.a == query.b and problem.maze:
        words = "the walk ends where it starts"
    elif not (words := ends_fault(board, query.a, query.b) or ""):
        unlimited = type(query.rules)(max_turns=None, outside=query.rules.outside)
        path = problem.path(case.board, query._replace(rules=unlimited))
        words = (
            f"the best path has {counted(path.turns, 'turn')}: too many"
            if path
            else "no path joins the ends"
        )
    points = outline(path) if path else []
    return [
        words,
        *board_text(flat(board), board.width, {}, points, [query.a, query.b]).splitlines(),
    ]


def _hand_witness(problem: HandProblem, case: HandCase, answer: Answer) -> list[str]:
    right, given = set(answer.expected.split()), set(answer.actual.split())
    lines = []
    for tile, name in problem.names.items():
        if name in right - given:
            won = case.hand.draw(mahjong.TILES[tile])
            reading = mahjong.decompositions(won, rules=problem.rules)[0]
            groups = (" ".join(problem.names[t.index] for t in g.tiles) for g in reading.groups)
            lines.append(f"{name} wins: {' | '.join(groups)}")
        elif name in given - right:
            held = case.tiles.count(tile) == 4
            lines.append(
                f"{name} does not win: "
                + ("the hand holds all four" if held else "the 14 tiles have no reading")
            )
    return lines or ["the same tiles win, but their order, their count or the case number is wrong"]
