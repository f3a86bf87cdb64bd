"""Typesets a whole model: objective, constraints, domains, and advice to the search."""

import re
from collections.abc import Iterable, Iterator, Sequence

from meldpath.core.errors import counted
from meldpath.lab import parts
from meldpath.lab.notation import LATEX
from meldpath.lab.parts import Constraint, Domain
from meldpath.lab.writer import Writer

_SHOWN_AT_END = 10  # Never folded, because this is where a student's own constraints are.
_LONGEST_RUN = 6  # A longer run of like constraints is cut to its first few.
_SHOWN_OF_RUN = 4
_MOST_ROWS = 70
_MOST_DOMAINS = 20

# KaTeX gives up after expanding 1,000 macros, and each of these costs it up to five. A long
# formula has them spelled in its primitives, which MathJax knows too.
_MOST_MACROS = 150
_NOT_EQUAL = r"\mathrel{{=}\mkern-11.5mu/\mkern2.5mu}"
_NOT_IN = r"\mathrel{{\in}\mkern-10.5mu/\mkern1.5mu}"
_PRIMITIVES = {
    r"\,": r"\mkern3mu ",
    r"\;": r"\mkern5mu ",
    r"\quad": r"\mkern18mu ",
    r"\qquad": r"\mkern36mu ",
    r"\dots": r"\ldots",
    r"\ne": _NOT_EQUAL,
    "≠": _NOT_EQUAL,
    r"\notin": _NOT_IN,
    "∉": _NOT_IN,
}
_MACRO = re.compile("|".join(map(re.escape, _PRIMITIVES)))


def model_rows(writer: Writer, heading: str) -> list[str]:
    """A short writer folds what is long, and says how much it has left out."""
    model = writer.model
    rows = [LATEX.words % heading]
    if model.name:
        rows.insert(0, writer.notation.name(model.name))
    if model.objective:
        goal = writer.linear(model.objective.terms, model.objective.constant)
        rows.append(_labelled("maximise" if model.objective.maximise else "minimise", goal))
    rows += constraint_rows(writer, range(len(model.constraints)))
    if model.assumptions:
        rows.append(_labelled("assume", writer.literals(model.assumptions, "and")))
    rows += domain_rows(writer, range(len(model.variables)))
    return [*rows, *_advice(writer)]


def array(rows: Iterable[str]) -> str:
    """The rows as one formula for a notebook, where MathJax or KaTeX sets it."""
    # Without the braces, a row that starts with "[" would be an argument of the line break.
    formula = " \\\\\n".join("{}" + row for row in rows)
    # In a name, KaTeX refuses a mathematical sign as text, and an accent that stands alone.
    formula = re.sub(r"\\text({[©®·\u2000-\u2bff]})", r"\1", formula)
    formula = re.sub(r"\\text{([\u0300-\u036f])}", lambda m: f"[U{ord(m[1]):04X}]", formula)
    if len(_MACRO.findall(formula)) > _MOST_MACROS:
        formula = _MACRO.sub(lambda macro: _PRIMITIVES[macro[0]], formula)
    return "\\begin{array}{l}\n" + formula + "\n\\end{array}"


def constraint_rows(writer: Writer, indices: Sequence[int]) -> list[str]:
    early = indices[:-_SHOWN_AT_END] if writer.short else []
    rows: list[str] = []
    done = 0
    for run in _runs(writer, early):
        if len(rows) > _MOST_ROWS:
            rows.append(_omitted(counted(len(early) - done, "more constraint")))
            break
        done += len(run)
        if len(run) <= _LONGEST_RUN:
            rows += map(writer.constraint, run)
        else:
            rows += map(writer.constraint, run[:_SHOWN_OF_RUN])
            rows.append(_rest_of_run(writer, run[_SHOWN_OF_RUN:]))
    return rows + [writer.constraint(index) for index in indices[len(early) :]]


def _runs(writer: Writer, indices: Iterable[int]) -> Iterator[list[int]]:
    """A run has one kind of constraint, and no family of variables that its first one lacks."""
    run: list[int] = []
    shape_of_run, families_of_run = None, set[str]()
    for index in indices:
        constraint = writer.model.constraints[index]
        shape, families = _shape(constraint), _families(writer, constraint)
        if shape != shape_of_run or not families <= families_of_run:
            if run:
                yield run
            run, shape_of_run, families_of_run = [], shape, families
        run.append(index)
    if run:
        yield run


def _shape(constraint: Constraint) -> str:
    """What sort of constraint it is, in words that can follow "12 more"."""
    statement = constraint.statement
    words = f"{constraint.kind.replace('_', '-')} constraints"
    if isinstance(statement, parts.Linear):
        sign, _ = parts.as_comparison(statement.domain)
        words = {
            "=": "equations",
            "<=": "upper bounds",
            ">=": "lower bounds",
            "!=": "disequations",
            "in": "ranges",
        }[sign]
    elif isinstance(statement, parts.Table):
        words = "forbidden tables" if statement.forbidden else "allowed tables"
    elif isinstance(statement, parts.Arithmetic):
        words = f"{statement.operator} constraints"
    return f"conditional {words}" if constraint.only_if else words


def _families(writer: Writer, part: object) -> set[str]:
    return {writer.stems[variable] for variable in parts.variables_in(part)}


def _rest_of_run(writer: Writer, indices: Sequence[int]) -> str:
    hidden = tuple(writer.model.constraints[index] for index in indices)
    families = writer.listed(map(writer.stem, sorted(_families(writer, hidden))))
    words = f"{len(hidden):,} more {_shape(hidden[0])}"
    return _omitted(f"{words} on ") + families if families else _omitted(words)


def domain_rows(writer: Writer, variables: Iterable[int]) -> list[str]:
    """One row for each domain. When folding, a whole family is written as one."""
    groups: dict[Domain, dict[str, list[int]]] = {}
    for variable in variables:
        families = groups.setdefault(writer.model.variables[variable].domain, {})
        families.setdefault(writer.stems[variable], []).append(variable)
    rows = []
    for domain, families in groups.items():
        names = []
        for stem, members in families.items():
            if writer.short and writer.is_family(members):
                names.append(f"{writer.stem(stem)}_i")
            else:
                names += [writer.names[member] for member in members]
        rows.append(rf"{writer.listed(names)} \in {writer.values(domain)}")
    if writer.short and len(rows) > _MOST_DOMAINS:
        rows[_MOST_DOMAINS:] = [_omitted(counted(len(rows) - _MOST_DOMAINS, "more domain"))]
    return rows


def _advice(writer: Writer) -> Iterator[str]:
    hints = [f"{writer.names[variable]} = {value}" for variable, value in writer.model.hints]
    if hints:
        yield _labelled("hint", writer.listed(hints))
    for strategy in writer.model.strategies:
        orders = f"{strategy.variable_order}, {strategy.value_order}".lower().replace("_", " ")
        yield _labelled(f"search ({orders})", writer.listed(map(writer.sum, strategy.items)))


def _labelled(label: str, mathematics: str) -> str:
    return rf"\text{{{label}}}\quad {mathematics}"


def _omitted(words: str) -> str:
    return rf"\quad\vdots\quad\text{{{words}}}"
