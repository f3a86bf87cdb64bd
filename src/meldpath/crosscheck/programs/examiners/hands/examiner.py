"""The cases, shrinking and witnesses of the problems that ask for waits."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from meldpath import mahjong
from meldpath.crosscheck.inputs import hand_families, shrinking
from meldpath.crosscheck.programs.examiner import Answer, Lab, Mistake, Step
from meldpath.crosscheck.programs.examiners.hands.experiments import experiments
from meldpath.crosscheck.programs.examiners.hands.mistakes import mistakes
from meldpath.crosscheck.programs.examiners.judged import JudgeExaminer
from meldpath.judges.hand_problems import HandCase, HandProblem


class HandExaminer(JudgeExaminer[HandCase]):
    def __init__(self, problem: HandProblem) -> None:
        super().__init__(problem)
        self.problem = problem

    def families(self) -> Sequence[str]:
        return list(hand_families.FAMILIES)

    def cases(self, seed: int, family: str | None = None) -> Iterator[HandCase]:
        rng = Random(seed)
        while True:
            tiles = hand_families.random_tiles(rng, 13, family, len(self.problem.names))
            yield HandCase(tuple(tiles if rng.random() < 0.5 else sorted(tiles)))

    def right_answers(self, number: int, case: HandCase) -> Iterator[Answer]:
        for line in self.problem.output(number, case):
            yield Answer(number, None, case.line, line)

    def case_steps(self, fails: Callable[[HandCase], bool]) -> Sequence[Step[HandCase]]:
        allowed = sorted(self.problem.names)
        return [lambda case: map(HandCase, shrinking.plainer_tiles(case.tiles, allowed))]

    def witness(self, case: HandCase, answer: Answer) -> list[str]:
        right, given = self.problem.listed(answer.expected), self.problem.listed(answer.actual)
        lines = []
        for tile, name in self.problem.names.items():
            if tile in right and tile not in given:
                lines.append(f"{name} wins: {self._reading(case, tile)}")
            elif tile in given and case.tiles.count(tile) == 4:
                lines.append(f"{name} does not win: the hand holds all four")
            elif tile in given and tile not in right:
                lines.append(f"{name} does not win: the 14 tiles have no reading")
        return lines or [
            "the same tiles win, but their order, their count or the case number is wrong"
        ]

    def _reading(self, case: HandCase, wait: int) -> str:
        won = case.hand.draw(mahjong.TILES[wait])
        reading = mahjong.decompositions(won, rules=self.problem.rules)[0]
        names = self.problem.names
        return " | ".join(" ".join(names[t.index] for t in group.tiles) for group in reading.groups)

    def mistakes(self, lab: Lab) -> Iterator[Iterable[Mistake]]:
        return mistakes(self.problem)

    def experiments(self, lab: Lab) -> Iterator[str]:
        return experiments(self.problem, lab)
