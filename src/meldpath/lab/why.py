"""Why a model has no solution: a few of its constraints that cannot hold together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from meldpath.core.arguments import Deadline
from meldpath.core.errors import counted
from meldpath.lab import latex, parts
from meldpath.lab.given import AnyModel, given
from meldpath.lab.notation import LATEX, PLAIN, Notation
from meldpath.lab.parts import Domain, Literal, Model
from meldpath.lab.trials import Trials
from meldpath.lab.writer import Writer

T = TypeVar("T")

_MOST_TRIED_ALONE = 300
_MOST_NAMES = 5  # In one line of cures.
_BOOLEAN = ((0, 1),)


@dataclass(frozen=True, repr=False)
class Conflict:
    """Constraints that cannot all hold, though without any one of them the rest can.

    `constraints` are their indices. `variables` are the indices of those variables of which a wider
    domain alone would end this conflict, and `wanted` has for each a value that would.
    """

    constraints: tuple[int, ...]
    variables: tuple[int, ...]
    wanted: dict[int, int] = field(hash=False)
    _model: Model
    _shown: tuple[int, ...]  # They differ from `constraints` only for a CPMpy model.
    _assumptions: tuple[Literal, ...]

    def __repr__(self) -> str:
        writer = Writer(self._model)
        constraints = [writer.constraint(index) for index in self._shown]
        lines = [self._heading(), *("  " + line for line in constraints)]
        return "\n".join(lines + self._remarks(PLAIN, "  "))

    def _repr_latex_(self) -> str:
        writer = Writer(self._model, LATEX)
        involved = tuple(self._model.constraints[index] for index in self._shown)
        mathematics = [
            *(writer.constraint(index) for index in self._shown),
            *latex.domain_rows(writer, parts.variables_in(involved)),
        ]
        rows = [LATEX.words % self._heading(), *(r"\quad " + row for row in mathematics)]
        rows += self._remarks(LATEX, r"\quad ")
        return f"$$\n{latex.array(rows)}\n$$"

    def _heading(self) -> str:
        if not self.constraints:
            return "There is no solution, even with no constraints."
        if len(self.constraints) == 1:
            return f"Constraint {self.constraints[0]} cannot hold:"
        return f"These {counted(len(self.constraints), 'constraint')} cannot hold together:"

    def _remarks(self, notation: Notation, indent: str) -> list[str]:
        writer = Writer(self._model, notation)
        lines = []
        if self._assumptions:
            assumed = writer.literals(self._assumptions, "and")
            lines.append(writer.labelled("The model assumes", assumed))
        alike: dict[tuple[int, Domain], list[str]] = {}
        for variable in sorted(self.variables, key=lambda v: self.wanted[v] < 0):
            value, domain = self.wanted[variable], self._model.variables[variable].domain
            if value >= 0 or domain != _BOOLEAN:  # Nobody meant a Boolean to be negative.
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


def why(cp: AnyModel, *, time_limit: float | None = None) -> Conflict | None:
    """Explains why a model has no solution. An objective is ignored.

    Parameters
    ----------
    cp : CpModel, anything with a `.cp`, CPMpy Model, or a pair (model, variables)
    time_limit : seconds, optional

    Returns
    -------
    A minimal Conflict, or None if the model has a solution.

    Examples
    --------
    >>> from ortools.sat.python.cp_model import CpModel
    >>> cp = CpModel()
    >>> x, y = cp.new_int_var(0, 3, "x"), cp.new_int_var(0, 4, "y")
    >>> _ = cp.add(x != y), cp.add(x + y == 9).with_name("total")
    >>> why(cp)
    Constraint 1 cannot hold:
      total: x + y = 9
    Any one of these values would end this conflict:
      x = 5, outside {0, ..., 3}
      y = 6, outside {0, ..., 4}
    """
    trials = Trials(given(cp), Deadline(time_limit))
    model = trials.model
    everything = list(range(len(trials.groups)))
    for index, variable in enumerate(model.variables):
        if not variable.domain:  # CP-SAT would refuse the model.
            return Conflict((), (index,), {index: 0}, model, (), ())
    if trials.can_hold(everything, model.assumptions):
        return None

    def constraints_hold(chosen: Sequence[int]) -> bool:
        return trials.can_hold(chosen, model.assumptions)

    # A model can have many minimal conflicts. One of a single constraint is the most telling.
    suspects = everything
    if len(everything) <= _MOST_TRIED_ALONE:
        suspects = next(([i] for i in everything if not constraints_hold([i])), everything)
    constraints = minimal(suspects, constraints_hold)
    assumptions = minimal(model.assumptions, lambda chosen: trials.can_hold(constraints, chosen))
    wanted = trials.cures(constraints, assumptions)
    shown = tuple(trials.members(constraints))
    return Conflict(tuple(constraints), tuple(wanted), wanted, model, shown, tuple(assumptions))


def minimal(suspects: Sequence[T], can_hold: Callable[[Sequence[T]], bool]) -> list[T]:
    """A minimal conflict among suspects that conflict, by halving (Junker's QuickXplain)."""

    def needed(background: list[T], candidates: list[T], has_grown: bool) -> list[T]:
        """A minimal part of the candidates that conflicts with the background."""
        if has_grown and not can_hold(background):
            return []
        if len(candidates) <= 1:
            return candidates
        middle = len(candidates) // 2
        first, second = candidates[:middle], candidates[middle:]
        of_second = needed(background + first, second, has_grown=True)
        of_first = needed(background + of_second, first, has_grown=bool(of_second))
        return of_first + of_second

    return needed([], list(suspects), has_grown=True)
