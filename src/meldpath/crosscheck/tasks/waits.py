"""The task of a judge who asks for waits. A case is a `HandCase`: 13 tiles, in some order."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from meldpath import mahjong
from meldpath.crosscheck.inputs import hand_families, shrinking
from meldpath.crosscheck.questions.question import Args, Case, Question, always
from meldpath.crosscheck.tasks.task import Task
from meldpath.judges.hand_problems import HandCase, HandProblem


class WaitsTask(Task):
    def __init__(self, problem: HandProblem) -> None:
        def waits(*case: Any) -> list[int]:
            return [t.index for t in mahjong.waits(HandCase(*case).hand, rules=problem.rules)]

        def plainer(case: Args) -> Iterator[Args]:
            return map(HandCase, shrinking.plainer_tiles(case[0], sorted(problem.names)))

        super().__init__(problem.name, Question(waits, shrinking=always(plainer)))
        self.kinds = len(problem.names)

    def families(self) -> Sequence[str]:
        return list(hand_families.FAMILIES)

    def mix(self, seed: Any, family: str | None = None) -> Iterator[Case]:
        rng = Random(seed)
        while True:
            tiles = hand_families.random_tiles(rng, 13, family, self.kinds)
            yield Case("hands", HandCase(tuple(tiles if rng.random() < 0.5 else sorted(tiles))))

    def not_tested(self, cases: Sequence[Args]) -> list[str]:
        return []
