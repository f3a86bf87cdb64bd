"""With a pretend program, whose times are stated and not spent."""

import io

from meldpath.crosscheck.formats.format import text_of
from meldpath.crosscheck.formats.judged import judges_format
from meldpath.crosscheck.pipeline import Check
from meldpath.crosscheck.running.runner import Run
from meldpath.crosscheck.subjects.program import ProgramSubject

FORMAT = judges_format("hdu4431")


def searched(seconds_for):
    """The first failure, and the inputs of the runs that agreed."""

    def run(text, limit, by_the_clock):
        cases = FORMAT.read(io.BytesIO(text.encode()))
        if seconds_for(cases) > limit:
            return Run("", stopped="time", seconds=limit)
        return Run(text_of(FORMAT.expected(cases)), seconds=seconds_for(cases))

    subject = ProgramSubject(FORMAT, run, time_limit=5)
    check = Check(subject)
    check.search(FORMAT.batches(0), lambda: bool(check.tally.failure), 600)
    agreed = [case for outcome in subject.outcomes if not outcome.failed for case in outcome.cases]
    return check.tally, agreed


def test_a_slow_program_gets_the_same_cases_in_smaller_runs():
    slow, slow_cases = searched(lambda cases: 0.1 * len(cases))
    fast, fast_cases = searched(lambda cases: 0.01)
    assert (slow.failure, fast.failure, len(slow_cases)) == (None, None, 600)
    assert slow_cases == fast_cases


def test_a_hang_that_needs_several_cases_is_a_timeout():
    tally, _ = searched(lambda cases: 60 if len(cases) > 2 else 0.01)
    assert (tally.failure.verdict, len(tally.failure.cases), tally.cases) == ("timeout", 4, 4)
