"""A winning hand as a word that one automaton accepts."""

from collections.abc import Iterator
from typing import NamedTuple

from ortools.sat.python.cp_model import LinearExprT

from meldpath.core.tiles import HONOURS, TILES
from meldpath.models.hand.rival import Rival

BAR = -1  # The letter that no chow may cross. Every other letter is a count.


class Progress(NamedTuple):
    """All that matters about the tiles read so far."""

    ending: int  # Chows that need one more tile.
    begun: int  # Chows that need two more.
    paired: bool


START, FINISHED = Progress(0, 0, paired=False), Progress(0, 0, paired=True)


class AutomatonModel(Rival):
    """Reads the counts in order, with a bar after each numbered suit and each honour.

    Parameters
    ----------
    hand : Hand or str
    rules : mahjong.Rules

    Examples
    --------
    >>> AutomatonModel("2223m").waits()
    (Tile('1m'), Tile('3m'), Tile('4m'))
    """

    def add_winning(self) -> None:
        """CP-SAT's automata are deterministic, so a state is the set of every Progress possible."""
        states = [frozenset({START})]
        transitions = []
        for tail, state in enumerate(states):  # The list grows as it is read.
            for letter in [BAR, *range(self.most + 1)]:
                after = frozenset(new for old in state for new in self.steps(old, letter))
                if not after:
                    continue
                if after not in states:
                    states.append(after)
                transitions.append((tail, letter, states.index(after)))
        accepting = [number for number, state in enumerate(states) if FINISHED in state]
        self.cp.add_automaton(self.word(), 0, accepting, transitions).with_name("winning")

    def word(self) -> list[LinearExprT]:
        """The letters that the automaton reads."""
        letters: list[LinearExprT] = []
        for t in TILES:
            letters.append(self.count[t])
            if t.rank == 9 or t in HONOURS:
                letters.append(BAR)
        return letters

    def steps(self, progress: Progress, letter: int) -> Iterator[Progress]:
        """A rank serves the open chows first, and perhaps the pair. What is left makes pungs, and
        begins at most two chows, since three equal chows are also three pungs.
        """
        ending, begun, paired = progress
        if letter == BAR:
            if ending == begun == 0:
                yield progress
            return
        left = letter - ending - begun
        if left >= 0:
            yield Progress(begun, left % 3, paired)
        if left >= 2 and not paired:
            yield Progress(begun, (left - 2) % 3, paired=True)
