"""Typesets any CpModel from its proto, so that what is shown is what is solved."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from ortools.sat.python.cp_model import CpModel

_HUGE = 2**62
_SHOWN_AT_END = 10  # Never folded, because this is where a student's own constraints are.
_MOST_ROWS = 70
_TERMS_IN_A_ROW = 8
_ESCAPES = {c: "\\" + c for c in "#$%&_{} "} | {
    "\\": r"{\backslash}",
    "^": r"{\wedge}",
    "~": r"{\sim}",
}
_OTHER_KINDS = (
    "table element inverse automaton circuit routes reservoir interval no_overlap no_overlap_2d "
    "cumulative"
)


def typeset(cp: CpModel, heading: str, fold: bool) -> str:
    """One LaTeX array. `fold` cuts a long run of like constraints down to its first few."""
    writer = _Writer(cp)
    constraints = list(cp.proto.constraints)
    early = max(0, len(constraints) - _SHOWN_AT_END) if fold else 0
    rows: list[str] = []
    for _, alike in groupby(constraints[:early], writer.shape):
        run = list(alike)
        if len(rows) > _MOST_ROWS:
            rows.append(r"\quad\vdots")
            break
        rows += map(writer.constraint, run if len(run) <= 6 else run[:4])
        if len(run) > 6:
            rows.append(rf"\quad\vdots\quad\text{{{len(run) - 4:,} more like these}}")
    rows += map(writer.constraint, constraints[early:])
    domains = list(writer.domains())
    if fold and len(domains) > 20:
        domains[20:] = [r"\quad\vdots"]
    lines = [rf"\text{{{heading}}}", *writer.objective(), *rows, *domains]
    return "\\begin{array}{l}\n" + " \\\\\n".join("{}" + line for line in lines) + "\n\\end{array}"


def escape(name: str) -> str:
    """A user's text as upright mathematics, in which nothing is a command."""
    characters = (
        _ESCAPES.get(c) or (c if c.isalnum() else f"{{{c}}}") if c.isascii() else rf"\text{{{c}}}"
        for c in name
        if c.isprintable()
    )
    return rf"\mathrm{{{''.join(characters)}}}"


class _Writer:
    def __init__(self, cp: CpModel) -> None:
        self.proto = cp.proto
        self.names = [_split(v.name or f"v[{i}]") for i, v in enumerate(self.proto.variables)]
        self.family_size = Counter(stem for stem, _ in self.names)

    def variable(self, i: int) -> str:
        if i < 0:
            return rf"\lnot {self.variable(~i)}"
        stem, index = self.names[i]
        return escape(stem) + (f"_{{{escape(index)}}}" if index else "")

    def terms(self, variables: Iterable[int], factors: Iterable[int]) -> list[tuple[int, str]]:
        """A whole family with one factor becomes a sum over the family."""
        terms = []
        pairs = sorted(zip(variables, factors))
        for (stem, factor), alike in groupby(pairs, lambda p: (self.names[p[0]][0], p[1])):
            members = [i for i, _ in alike]
            if len(members) == self.family_size[stem] > 3:
                terms.append((factor, rf"\sum_i {escape(stem)}_i"))
            else:
                terms += [(factor, self.variable(i)) for i in members]
        return terms

    def expression(self, expression: Any) -> str:
        return _sum(self.terms(expression.vars, expression.coeffs), int(expression.offset))

    def objective(self) -> list[str]:
        if not self.proto.has_objective():
            return []
        goal = self.proto.objective
        sign = -1 if goal.scaling_factor < 0 else 1
        terms = self.terms(goal.vars, (sign * factor for factor in goal.coeffs))
        verb = "maximise" if sign < 0 else "minimise"
        return [rf"\text{{{verb}}}\quad {_sum(terms, sign * round(goal.offset))}"]

    def shape(self, c: Any) -> object:
        """Equal for the constraints that one loop adds."""
        if not c.has_linear():
            return c.has_bool_and() or c.has_bool_or(), c.has_exactly_one()
        variables, domain = list(c.linear.vars), list(c.linear.domain)
        stem = self.names[min(variables)][0] if variables else ""
        size = len(variables) > 1, len(variables) > 12
        return stem, size, domain[0] <= -_HUGE, domain[-1] >= _HUGE, len(c.enforcement_literal)

    def constraint(self, c: Any) -> str:
        condition = self.joined(c.enforcement_literal, r" \land ")
        return (rf"{condition} \;\Rightarrow\; " if condition else "") + self.statement(c)

    def joined(self, literals: Iterable[int], operator: str) -> str:
        return _wrapped([self.variable(i) for i in literals], operator)

    def statement(self, c: Any) -> str:
        if c.has_linear():
            return _relation(self.terms(c.linear.vars, c.linear.coeffs), list(c.linear.domain))
        for kind, operator, empty in (
            ("or", "lor", "bot"),
            ("and", "land", "top"),
            ("xor", "oplus", "bot"),
        ):
            if getattr(c, f"has_bool_{kind}")():
                return (
                    self.joined(getattr(c, f"bool_{kind}").literals, rf" \{operator} ")
                    or rf"\{empty}"
                )
        if c.has_exactly_one():
            return (self.joined(c.exactly_one.literals, " + ") or "0") + " = 1"
        if c.has_at_most_one():
            return (self.joined(c.at_most_one.literals, " + ") or "0") + r" \le 1"
        if c.has_all_diff():
            return self.call("AllDifferent", c.all_diff.exprs)
        for kind, name in (
            ("lin_max", "max"),
            ("int_prod", "product"),
            ("int_div", "div"),
            ("int_mod", "mod"),
        ):
            if getattr(c, f"has_{kind}")():
                part = getattr(c, kind)
                return f"{self.expression(part.target)} = {self.call(name, part.exprs)}"
        kind = next((k for k in _OTHER_KINDS.split() if getattr(c, f"has_{k}")()), "constraint")
        mentioned = dict.fromkeys(map(int, re.findall(r"\b(?:vars|literals): (-?\d+)", str(c))))
        return rf"{escape(kind)}({self.joined(mentioned, ', ')})"

    def call(self, name: str, arguments: Iterable[Any]) -> str:
        return rf"\mathrm{{{name}}}({_wrapped([self.expression(e) for e in arguments], ', ')})"

    def domains(self) -> Iterator[str]:
        described = [
            (self.names[i][0], list(v.domain), i) for i, v in enumerate(self.proto.variables)
        ]
        families: dict[tuple[str, str], list[int]] = {}
        for stem, domain, i in described:
            families.setdefault((stem, _values(domain)), []).append(i)
        by_values: dict[str, list[str]] = {}
        for (stem, values), members in families.items():
            whole = len(members) == self.family_size[stem] > 3
            names = [f"{escape(stem)}_i"] if whole else map(self.variable, members)
            by_values.setdefault(values, []).extend(names)
        return (rf"{_wrapped(names, ', ')} \in {values}" for values, names in by_values.items())


def _split(name: str) -> tuple[str, str]:
    """`pung[1m]`, `pung_1m` and `pung1` each have a stem and an index."""
    match = re.fullmatch(r"(.+?)\[(.+)\]|([A-Za-z_]+?)_?([0-9].*)", name)
    return (match[1] or match[3], match[2] or match[4]) if match else (name, "")


def _wrapped(items: Sequence[str], operator: str) -> str:
    rows = range(0, len(items), _TERMS_IN_A_ROW)
    newline = operator + "{} \\\\\n{}\\qquad "
    return newline.join(operator.join(items[at : at + _TERMS_IN_A_ROW]) for at in rows)


def _sum(terms: Iterable[tuple[int, str]], constant: int = 0) -> str:
    parts = [
        ("- " if factor < 0 else "+ ") + (name if abs(factor) == 1 else rf"{abs(factor)}\,{name}")
        for factor, name in terms
    ]
    if constant or not parts:
        parts.insert(len(parts), f"{'-' if constant < 0 else '+'} {abs(constant)}")
    return _wrapped(parts, " ").removeprefix("+ ")


def _relation(terms: list[tuple[int, str]], domain: list[int]) -> str:
    low, high = domain[0], domain[-1]
    left = [(factor, name) for factor, name in terms if factor > 0]
    right = [(-factor, name) for factor, name in terms if factor < 0]
    if len(domain) == 4 and low <= -_HUGE and high >= _HUGE and domain[2] - domain[1] == 2:
        sign, bound = r"\ne", domain[1] + 1
    elif len(domain) == 2 and (low == high or low <= -_HUGE or high >= _HUGE):
        sign, bound = (
            ("=", low) if low == high else (r"\le", high) if low <= -_HUGE else (r"\ge", low)
        )
    else:
        return rf"{_sum(terms)} \in {_values(domain)}"
    return f"{_sum(left)} {sign} {_sum(right, bound)}"


def _values(domain: list[int]) -> str:
    ends = [r"-\infty" if n <= -_HUGE else r"\infty" if n >= _HUGE else str(n) for n in domain]
    spans = [
        low if low == high else f"{low}, {high}" if gap == 1 else rf"{low}, \dots, {high}"
        for low, high, gap in zip(
            ends[::2], ends[1::2], map(int.__sub__, domain[1::2], domain[::2])
        )
    ]
    return rf"\{{{', '.join(spans)}\}}"
