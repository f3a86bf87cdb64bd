"""Puts a wrong program to the test, and words what was seen."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from meldpath.core.arguments import Deadline
from meldpath.core.errors import SolveTimeout, counted
from meldpath.crosscheck.diagnosis.boards import MARKING, Boards
from meldpath.crosscheck.diagnosis.hands import Hands
from meldpath.crosscheck.diagnosis.marking import Sighting, watch_the_search
from meldpath.crosscheck.diagnosis.patterns import Account, Topic, accounts, patterns, shared
from meldpath.crosscheck.diagnosis.questions import JsonLinks, OtherRules
from meldpath.crosscheck.diagnosis.record import CHANCE, STATE, Record
from meldpath.crosscheck.formats.format import Format, QuestionFormat
from meldpath.crosscheck.formats.judged import JudgesFormat, PathsFormat
from meldpath.crosscheck.outcome import Outcome
from meldpath.crosscheck.subjects.program import ProgramSubject

_FRESH_CASES = 600
_SHARE_FOR_RUNS = 0.7  # Of the time. The rest is kept for reading the record.


@dataclass
class Diagnosis:
    mistake: str | None = None
    """The known mistakes that every answer fits."""
    experiments: list[str] = field(default_factory=list)
    """Whatever else was seen."""
    lines: list[str] = field(default_factory=list)
    """Both, with their pictures and cures, ready to print."""

    @property
    def words(self) -> str | None:
        return self.mistake or "; ".join(self.experiments) or None

    def show(self, sentence: str, *details: str) -> None:
        self.lines = self.lines or ["Diagnosis:"]
        self.lines.append(f"    - {sentence[0].upper()}{sentence[1:]}.")
        self.lines += [f"      {line}" for line in details]

    def add(self, sentence: str, *details: str) -> None:
        self.experiments.append(sentence)
        self.show(sentence, *details)


def diagnose(
    subject: ProgramSubject, shown: Outcome, seed: int, seconds: float, can_run: bool
) -> Diagnosis:
    """From the runs so far, of which the report prints `shown`, and more runs if it can run."""
    topic, found, deadline = _topic(subject.format), Diagnosis(), Deadline(seconds)
    record = Record(subject, shown, Deadline(seconds * _SHARE_FOR_RUNS))
    failure = next((reply for reply in record.trials[0].replies if not reply.right), None)
    if failure is None:
        return found
    sighting = None
    with suppress(SolveTimeout):  # What was seen before the time ran out still holds.
        if can_run:
            fresh = islice(subject.format.small_cases(seed + 1), _FRESH_CASES)
            _gather(record, list(topic.variants(failure.case)), list(fresh))
        if can_run and isinstance(topic, Boards) and record.upset != CHANCE:
            sighting = watch_the_search(topic, record, failure)
    if record.upset:
        found.add(*record.upset)
    try:
        if record.upset != CHANCE:
            _read(topic, record, sighting, found, deadline)
    except SolveTimeout:
        found.show("the time for diagnosis ran out before everything was tried")
    return found


def _topic(format: Format) -> Topic:
    if isinstance(format, JudgesFormat):
        return Boards(format.problem) if isinstance(format, PathsFormat) else Hands(format.problem)
    assert isinstance(format, QuestionFormat)
    return JsonLinks(format.rules) if format.name == "find_path" else OtherRules(format)


def _gather(record: Record, variants: list[Any], fresh: list[Any]) -> None:
    record.test_the_shown_run()
    if not record.upset:
        record.ask(variants + fresh)
        record.test_for_state(record.trials[1:])
    if record.upset == STATE:
        if fresh:  # This takes the cases apart into their queries.
            record.attempt(fresh[: record.subject.format.most_cases])
        record.ask([reply.case for trial in record.trials for reply in trial.replies])


def _read(
    topic: Topic, record: Record, sighting: Sighting | None, found: Diagnosis, deadline: Deadline
) -> None:
    """Nothing is run from here on, so each sentence has seen every answer."""
    scope = "when it is asked one thing in a run, " if record.upset else ""
    replies = record.replies()
    if record.upset and all(reply.right for reply in replies):
        found.add(f"{scope}it is right ({counted(len(replies), 'answer')})")
        return

    marks = sighting and sighting.cause.startswith(MARKING.words)
    known = [*topic.mistakes, MARKING] if marks else topic.mistakes
    fitting = accounts(topic, known, record.answers(), deadline)
    if sighting and sighting.others and (*sighting.others, MARKING) not in fitting:
        sighting, fitting = None, []  # It rested on mistakes that no longer fit.
    names = list(shared(fitting))
    if sighting:
        names = [sighting.cause if name == MARKING.words else name for name in names]
    if names:
        found.mistake = scope + "; and ".join(names)
        found.show(found.mistake, _extent(topic, fitting[0], record))
    if sighting:
        cause = "" if sighting.cause in names else f"{sighting.cause}: "
        found.add(cause + sighting.sentence, *sighting.lines)
    if names:
        return

    verb = "fails"
    if not record.upset and record.trials[0].replies[0].said is None:
        verb = "gives no usable answer"
        replies = [replace(reply, right=reply.said is not None) for reply in replies]
    elif sighting:
        scope += "where no two routes meet, "
        replies = [reply for reply in replies if not topic.describe(reply.case).has_two_routes]
    for sentence in patterns(topic, replies, record.silent_trials(), verb, deadline):
        found.add(scope + sentence)


def _extent(topic: Topic, account: Account, record: Record) -> str:
    fits = [topic.fits(account, reply) for reply in record.answers()]
    words = f"This fits all {fits.count(True):,} of its answers"
    if None in fits:
        words += f", besides {fits.count(None):,} where it would start on a cell that it cannot use"
    failed = sum(None in trial.said for trial in record.trials)
    return f"{words}. It gave none in {counted(failed, 'run')}." if failed else f"{words}."
