"""Some of a model's constraints, shown as the user wrote them."""

from collections.abc import Mapping, Sequence
from typing import Any

from meldpath.core.errors import counted, spelled_out
from meldpath.lab import latex, parts
from meldpath.lab.notation import LATEX, PLAIN, Notation
from meldpath.lab.parts import Domain
from meldpath.lab.trials import Trials
from meldpath.lab.writer import Writer

_MOST_NAMES = 5  # In one line of cures.
_LONGEST_EXPRESSION = 400


class Selection:
    """`constraints` are their indices, and `expressions` are their objects in a CPMpy model."""

    def __init__(self, trials: Trials, chosen: Sequence[int]) -> None:
        groups = [trials.groups[group] for group in sorted(chosen)]
        self.constraints = tuple(sorted({group.place for group in groups}))
        self.expressions: tuple[Any, ...] = tuple(
            group.expression for group in groups if group.expression is not None
        )
        self._count = len(groups)
        self._model = trials.model

    def __repr__(self) -> str:
        lines = [self._heading(), *("  " + line for line in self.lines())]
        return "\n".join(lines + self._remarks(PLAIN, "  "))

    def lines(self) -> list[str]:
        """Each constraint as a line of text."""
        if self.expressions:
            return [_cut(spelled_out(str(expression))) for expression in self.expressions]
        return list(map(Writer(self._model).constraint, self.constraints))

    def _repr_latex_(self) -> str | None:
        if self.expressions:
            return None  # They are code, and read best as text.
        writer = Writer(self._model, LATEX)
        involved = tuple(self._model.constraints[index] for index in self.constraints)
        mathematics = [
            *map(writer.constraint, self.constraints),
            *latex.domain_rows(writer, parts.variables_in(involved)),
        ]
        rows = [LATEX.words % self._heading(), *(r"\quad " + row for row in mathematics)]
        rows += self._remarks(LATEX, r"\quad ")
        return f"$$\n{latex.array(rows)}\n$$"

    def _heading(self) -> str:
        raise NotImplementedError

    def _remarks(self, notation: Notation, indent: str) -> list[str]:
        return []


def _cut(text: str) -> str:
    """The end of a long constraint is kept, as it holds the other side of a comparison."""
    half = _LONGEST_EXPRESSION // 2
    return text if len(text) <= _LONGEST_EXPRESSION else f"{text[:half]} ... {text[-half:]}"


class Conflict(Selection):
    """Constraints that cannot all hold. A notebook typesets them.

    Attributes
    ----------
    constraints : tuple of int
        Their indices, in the order of adding.
    expressions : tuple
        For a CPMpy model, the constraints themselves.
    minimal : bool
        Whether it is proved that without any one of them the rest can hold.
    variables : tuple of int
        The indices of variables of which a wider domain alone would end this conflict.
    wanted : dict
        For each of those, a value that would.
    """

    def __init__(
        self,
        trials: Trials,
        chosen: Sequence[int],
        wanted: Mapping[int, int],
        minimal: bool = True,
    ) -> None:
        super().__init__(trials, chosen)
        self.minimal = minimal
        self.wanted = dict(sorted(wanted.items()))
        self.variables = tuple(self.wanted)
        self._assumptions = tuple(trials.assumptions)
        self._has_hard, self._has_values = bool(trials.hard), bool(trials.fixed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Conflict) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self.constraints)

    def _key(self) -> tuple[Any, ...]:
        return self.constraints, self.wanted, self.minimal, self.lines()

    def _heading(self) -> str:
        if self._has_values:
            if not self._count:
                forbidders = "assumptions and the domains" if self._assumptions else "domains"
                return f"The {forbidders} of the variables forbid these values."
            return f"These values are forbidden by {counted(self._count, 'constraint')}:"
        if not self._count:
            if self._has_hard:
                return "The hard constraints cannot hold, even with no others."
            return "There is no solution, even with no constraints."
        beside = ", given the hard ones" if self._has_hard else ""
        if self._count == 1:
            which = "This constraint" if self.expressions else f"Constraint {self.constraints[0]}"
            return f"{which} cannot hold{beside}:"
        return f"These {counted(self._count, 'constraint')} cannot hold together{beside}:"

    def _remarks(self, notation: Notation, indent: str) -> list[str]:
        writer = Writer(self._model, notation)
        lines = []
        if not self.minimal:
            lines.append(notation.words % "Time ran out, so this conflict may not be minimal.")
        if self._assumptions:
            assumed = writer.literals(self._assumptions, "and")
            lines.append(writer.labelled("The model assumes", assumed))
        alike: dict[tuple[int, Domain], list[str]] = {}
        for variable in sorted(self.variables, key=lambda v: self.wanted[v] < 0):
            value, domain = self.wanted[variable], self._model.variables[variable].domain
            alike.setdefault((value, domain), []).append(writer.names[variable])
        if alike:
            lines.append(notation.words % "Any one of these values would end this conflict:")
        for (value, domain), names in alike.items():
            if len(names) > _MOST_NAMES:
                others = notation.words % f"one of {len(names) - _MOST_NAMES + 1:,} others"
                names[_MOST_NAMES - 1 :] = [others]
            cure = f"{writer.listed(names, notation.words % ' or ')} = {value}"
            lines.append(indent + cure + writer.labelled(", outside", writer.values(domain)))
        return lines
