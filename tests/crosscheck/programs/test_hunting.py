"""With a pretend program, whose times are stated and not spent."""

from meldpath.crosscheck.programs.comparing import text_of
from meldpath.crosscheck.programs.examiners import judge_examiner
from meldpath.crosscheck.programs.hunting import Hunt
from meldpath.crosscheck.programs.running.runner import Run


class Timed(Hunt):
    def __init__(self, seconds_for):
        super().__init__(judge_examiner("hdu4431"), None, time_limit=5)
        self.seconds_for = seconds_for

    def run(self, cases, time_limit):
        seconds = self.seconds_for(cases)
        if seconds > time_limit:
            return Run("", stopped="time", seconds=time_limit)
        return Run(text_of(self.examiner.expected(cases)), seconds=seconds)


def searched(seconds_for):
    hunt = Timed(seconds_for)
    outcome = hunt.search(0, 600, lambda: False)
    return outcome, [case for batch in hunt.searched for case in batch.cases]


def test_a_slow_program_gets_the_same_cases_in_smaller_runs():
    slow, slow_cases = searched(lambda cases: 0.1 * len(cases))
    fast, fast_cases = searched(lambda cases: 0.01)
    assert (slow.verdict, fast.verdict) == ("agree", "agree")
    assert slow_cases == fast_cases


def test_a_hang_that_needs_several_cases_is_a_timeout():
    outcome, cases = searched(lambda cases: 60 if len(cases) > 2 else 0.01)
    assert (outcome.verdict, len(outcome.cases), len(cases)) == ("timeout", 4, 4)
