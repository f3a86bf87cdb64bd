"""What the report on a program holds beside its verdict; and both in words, as JSON, and saved."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from meldpath.core.errors import counted, quoted
from meldpath.crosscheck.diagnosis.diagnosing import Diagnosis
from meldpath.crosscheck.formats.format import Format
from meldpath.crosscheck.outcome import Line, Outcome
from meldpath.crosscheck.report import Report
from meldpath.crosscheck.running.runner import Run
from meldpath.drawing.columns import printable

FORMAT = 1
_TEXT_FILES = {"input.txt": "input", "expected.txt": "expected", "actual.txt": "actual"}
_REPORT_FILE = "report.json"
_MOST_LINES = 30
_MOST_WITNESS_LINES = 40
_MOST_DIFFERENCES = 1000
_LONGEST_LINE = 240


@dataclass
class Transcript:
    format: Format
    report: Report
    outcome: Outcome
    """The smallest failure so far, or the last run that agreed."""
    not_tested: Sequence[str] = ()
    differences: Sequence[Line] = ()
    """On the user's own input."""
    heaviest: Run | None = None
    """The run that took the most memory. Saved output has none."""
    diagnosis: Diagnosis = field(default_factory=Diagnosis)

    @property
    def errors(self) -> str:
        return self.outcome.run.errors if self.outcome.run else ""

    def as_json(self, replay: str) -> dict[str, Any]:
        report, outcome, run = self.report, self.outcome, self.heaviest
        always = {
            "format": FORMAT,
            "problem": report.question,
            "verdict": outcome.verdict,
            "cases": report.cases,
            "seed": report.seed,
            "differences": list(map(_difference_as_json, self.differences)),
            "notes": report.notes,
            "stderr": self.errors,
            "peak_memory_bytes": run.peak if run and run.peak else None,
        }
        if report.failure is None:
            return always | {"not_tested": self.not_tested}
        return always | {
            "input": self.format.write(outcome.cases),
            "expected": outcome.expected,
            "actual": outcome.actual,
            "diagnosis": self.diagnosis.words,
            "experiments": self.diagnosis.experiments,
            "witness": report.failure.reason or None,
            "replay": replay,
        }

    def verdict_lines(self) -> list[str]:
        """Before any shrinking."""
        checked = f"{counted(self.report.cases, 'case')} checked"
        lines = [f"{self.outcome.verdict}: {self.report.question}, {checked}"]
        if self.differences:
            asked = sum(len(getattr(case, "queries", [case])) for case in self.outcome.cases)
            lines += ["", f"{len(self.differences):,} of {counted(asked, 'answer')} differ:"]
            lines += _indented(list(map(_difference, self.differences)), _MOST_DIFFERENCES)
        return lines

    def failure_lines(self) -> list[str]:
        report, outcome, lines = self.report, self.outcome, []
        # Saved output cannot be shrunk, and the user has both files already.
        if self.heaviest and report.failure:
            lines += ["", "Input:", *_indented(self.format.write(outcome.cases).splitlines())]
            lines += ["Expected:", *_indented(outcome.expected.splitlines())]
            lines += ["Actual:", *_indented(outcome.actual.splitlines() or ["(nothing)"])]
        if report.failure and report.failure.reason:
            lines += ["Why:", *_indented(report.failure.reason.splitlines(), _MOST_WITNESS_LINES)]
        if self.errors.strip():
            lines += ["Standard error:", *_indented(self.errors.splitlines())]
        if report.notes:
            lines += ["", *report.notes]
        return lines

    def closing_lines(self, replay: str) -> list[str]:
        lines = ["", *self.diagnosis.lines] if self.diagnosis.lines else []
        run = self.heaviest
        if run and run.peak:
            bound = "at most " if run.peak_is_bound else ""
            lines.append(f"Peak memory: {bound}{run.peak / 2**20:.0f} MB")
        if self.not_tested:
            lines.append(f"Not tested: {'; '.join(self.not_tested)}.")
        if self.outcome.failed:
            lines.append(f"Replay: {replay}")
        return lines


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


def _difference(line: Line) -> str:
    query = f", query {line.query}" if line.query else ""
    words = (
        f"case {line.case}{query}, input line {line.line}: "
        f"expected {quoted(line.expected, 60)}, got {quoted(line.actual, 60)}"
    )
    if line.unspecified:
        words += f" ({line.unspecified}{': no fault' if line.excused else ''})"
    return words


def _difference_as_json(line: Line) -> dict[str, Any]:
    keys = "case", "query", "line", "expected", "actual"
    return {key: getattr(line, key) for key in keys} | {"unspecified": bool(line.unspecified)}
