"""The LP and free MPS formats, which write the same rows: one by row, and the other by column."""

from collections.abc import Iterable, Iterator

from meldpath.lab.export.common import identifiers, notes, renamings
from meldpath.lab.export.rows import Programme
from meldpath.lab.parts import Model

_TERMS_IN_A_LINE = 8
# Keywords in any case, and what could start a number: an exponent, "inf" or "nan".
_RESERVED = (
    r"(?i)(min|max)(imi[sz]e|imum)?|subject|such|st|bounds?|free|gen(erals?)?|bin(ary|aries)?"
    r"|int(egers?)?|semis?|sos\d?|end|obj(ective|sense)?|name|rows|columns|rhs|ranges|endata"
    r"|marker|e\d*|inf.*|nan.*"
)


def _names(programme: Programme) -> tuple[list[str], list[str]]:
    columns = identifiers([variable.name for variable in programme.variables], "v", _RESERVED)
    rows = identifiers([row.name for row in programme.rows], "c", _RESERVED)
    return columns, rows


def write(model: Model) -> Iterator[str]:
    programme = Programme(model)
    columns, rows = _names(programme)

    def total(terms: Iterable[tuple[int, float]]) -> str:
        words = [f"{factor:+} {columns[variable]} " for variable, factor in terms]
        starts = range(0, len(words), _TERMS_IN_A_LINE)
        return "\n   ".join("".join(words[i : i + _TERMS_IN_A_LINE]) for i in starts)

    yield from (f"\\ {note}" for note in [*notes(model), *renamings(model, columns)])
    yield "Maximize" if programme.maximise else "Minimize"
    yield f" Obj: {total(programme.objective.items())}"
    yield "Subject to"
    for name, row in zip(rows, programme.rows):
        yield f" {name}: {total(row.terms)} {row.sign} {row.bound}"
    yield "Bounds"
    for name, variable in zip(columns, programme.variables):
        yield f" {variable.domain[0][0]} <= {name} <= {variable.domain[-1][1]}"
    yield "Generals"
    yield from (f" {name}" for name in columns)
    yield "End"


def write_mps(model: Model) -> Iterator[str]:
    programme = Programme(model)
    columns, rows = _names(programme)
    # A column exists only by its entries, so each has one in the objective, if only a zero.
    entries = [[("Obj", programme.objective.get(index, 0))] for index in range(len(columns))]
    for name, row in zip(rows, programme.rows):
        for variable, factor in row.terms:
            entries[variable].append((name, factor))

    yield from (f"* {note}" for note in [*notes(model), *renamings(model, columns)])
    yield "NAME model"
    if programme.maximise:
        yield from ("OBJSENSE", " MAX")
    yield from ("ROWS", " N Obj")
    for name, row in zip(rows, programme.rows):
        letter = {"=": "E", "<=": "L", ">=": "G"}[row.sign]
        yield f" {letter} {name}"
    yield from ("COLUMNS", " MARKER 'MARKER' 'INTORG'")
    for column, its_entries in zip(columns, entries):
        yield from (f" {column} {name} {factor}" for name, factor in its_entries)
    yield from (" MARKER 'MARKER' 'INTEND'", "RHS")
    yield from (f" RHS {name} {row.bound}" for name, row in zip(rows, programme.rows))
    yield "BOUNDS"
    for column, bounded in zip(columns, programme.variables):
        yield f" LO BOUND {column} {bounded.domain[0][0]}"
        yield f" UP BOUND {column} {bounded.domain[-1][1]}"
    yield "ENDATA"
