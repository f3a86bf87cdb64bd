"""The findings about a program: in words, as JSON, and saved to a folder."""

import json
import os
from itertools import count
from pathlib import Path
from typing import Any

from meldpath.core.errors import counted, quoted
from meldpath.crosscheck.programs.diagnosis import Diagnosis
from meldpath.crosscheck.programs.examiner import Answer
from meldpath.crosscheck.programs.findings import Findings
from meldpath.drawing.columns import printable

FORMAT = 1
_TEXT_FILES = {"input.txt": "input", "expected.txt": "expected", "actual.txt": "actual"}
_REPORT_FILE = "report.json"
_MOST_LINES = 30
_MOST_WITNESS_LINES = 40
_MOST_DIFFERENCES = 1000
_LONGEST_LINE = 240


def as_json(found: Findings, replay: str) -> dict[str, Any]:
    outcome, run = found.outcome, found.heaviest
    report = {
        "format": FORMAT,
        "problem": found.examiner.name,
        "verdict": outcome.verdict,
        "cases": found.cases,
        "seed": found.seed,
        "differences": [_difference_as_json(answer) for answer in found.differences],
        "notes": found.notes,
        "stderr": outcome.run.errors,
        "peak_memory_bytes": run.peak if run and run.peak else None,
    }
    if found.agrees:
        return report | {"not_tested": found.not_tested}
    return report | {
        "input": found.examiner.write(outcome.cases),
        "expected": outcome.expected,
        "actual": outcome.run.output,
        "diagnosis": found.diagnosis.words,
        "experiments": found.diagnosis.experiments,
        "witness": "\n".join(_witness(found)) or None,
        "replay": replay,
    }


def verdict_lines(found: Findings) -> list[str]:
    checked = f"{counted(found.cases, 'case')} checked"
    lines = [f"{found.outcome.verdict}: {found.examiner.name}, {checked}"]
    if found.differences:
        lines += ["", f"{len(found.differences):,} of {counted(found.answers, 'answer')} differ:"]
        lines += _indented(list(map(_difference, found.differences)), _MOST_DIFFERENCES)
    return lines


def failure_lines(found: Findings) -> list[str]:
    outcome, lines = found.outcome, []
    # Saved output cannot be shrunk, and the user has both files already.
    if found.heaviest and not found.agrees:
        lines += ["", "Input:", *_indented(found.examiner.write(outcome.cases).splitlines())]
        lines += ["Expected:", *_indented(outcome.expected.splitlines())]
        lines += ["Actual:", *_indented(outcome.run.output.splitlines() or ["(nothing)"])]
    witness = _witness(found)
    if witness:
        lines += ["Why:", *_indented(witness, _MOST_WITNESS_LINES)]
    if outcome.run.errors.strip():
        lines += ["Standard error:", *_indented(outcome.run.errors.splitlines())]
    if found.notes:
        lines += ["", *found.notes]
    return lines


def closing_lines(found: Findings, replay: str) -> list[str]:
    lines = _diagnosis_lines(found.diagnosis)
    run = found.heaviest
    if run and run.peak:
        bound = "at most " if run.peak_is_bound else ""
        lines.append(f"Peak memory: {bound}{run.peak / 2**20:.0f} MB")
    if found.not_tested:
        lines.append(f"Not tested: {'; '.join(found.not_tested)}.")
    if not found.agrees:
        lines.append(f"Replay: {replay}")
    return lines


def _diagnosis_lines(diagnosis: Diagnosis) -> list[str]:
    lines = []
    if diagnosis.mistake:
        lines.append(f"Diagnosis: {diagnosis.mistake}.")
        answers = counted(diagnosis.answers, "answer")
        lines += _indented([f"A solver with this fault gives the very same {answers}."])
    if diagnosis.experiments:
        lines.append("By experiment:" if diagnosis.mistake else "Diagnosis, by experiment:")
        lines += _indented([f"- {result}" for result in diagnosis.experiments])
        if diagnosis.shorter_limit:
            lines += _indented([f"Each run of these had {diagnosis.shorter_limit:.1f} s."])
    if diagnosis.out_of_time and not diagnosis.mistake:
        lines.append("The time for diagnosis ran out before everything was tried.")
    return ["", *lines] if lines else []


def unused_folder(folder: Path) -> Path:
    """The folder itself or, so that nothing is overwritten, a numbered one inside it."""
    if not any(os.path.lexists(folder / name) for name in (*_TEXT_FILES, _REPORT_FILE)):
        return folder
    numbered = (folder / str(number) for number in count(2))
    return next(path for path in numbered if not os.path.lexists(path))


def save(report: dict[str, Any], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    texts = {name: report[key] for name, key in _TEXT_FILES.items() if key in report}
    texts[_REPORT_FILE] = json.dumps(report, indent=2) + "\n"
    for name, text in texts.items():
        with (folder / name).open("xb") as file:  # Never over a file that has come meanwhile.
            file.write(text.encode())


def _indented(lines: list[str], most: int = _MOST_LINES) -> list[str]:
    shown = [printable(_cut(line)) for line in lines[:most]]
    if len(lines) > most:
        shown.append(f"... and {counted(len(lines) - most, 'more line')}")
    return [f"    {line}" for line in shown]


def _cut(line: str) -> str:
    return line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "..."


def _difference(answer: Answer) -> str:
    query = f", query {answer.query}" if answer.query else ""
    words = (
        f"case {answer.case}{query}, input line {answer.line}: "
        f"expected {quoted(answer.expected, 60)}, got {quoted(answer.actual, 60)}"
    )
    if answer.unspecified:
        words += f" ({answer.unspecified}{': no fault' if answer.excused else ''})"
    return words


def _difference_as_json(answer: Answer) -> dict[str, Any]:
    keys = "case", "query", "line", "expected", "actual"
    return {key: getattr(answer, key) for key in keys} | {"unspecified": bool(answer.unspecified)}


def _witness(found: Findings) -> list[str]:
    """Shows the first wrong answer to be wrong."""
    outcome = found.outcome
    if outcome.verdict != "wrong-answer" or not outcome.faults:
        return []
    fault = outcome.faults[0]
    return found.examiner.witness(outcome.case_of(fault), fault)
