"""Says in one model that a constraint of another is broken, for every kind of constraint."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, product
from typing import Any

from meldpath.lab import parts
from meldpath.lab.parts import Constraint, Linear, Literal, Sum, total
from meldpath.lab.rewriting.builder import Clause, Condition
from meldpath.lab.rewriting.clauses import clauses, degrees
from meldpath.lab.rewriting.into_cp import CpBuilder

_MOST_FACTS = 20_000  # From one constraint. An all-different has a clause for each pair.


class Breaker(CpBuilder):
    facts: frozenset[object] = frozenset()

    def know(self, constraints: Iterable[Constraint]) -> None:
        """These hold in `cp`. Two models of one problem say many things alike. CP-SAT can take very
        long to see that one of those cannot be broken, and to look it up takes no time.
        """
        facts: set[object] = set()
        for _, _, only_if, statement in constraints:
            facts.add((only_if, statement))
            if isinstance(statement, parts.Simple | parts.AllDifferent | parts.NoOverlap):
                for clause in islice(clauses(self, statement), _MOST_FACTS):
                    facts.add((only_if, self._standard(clause)))
        self.facts = frozenset(facts)

    def _standard(self, clause: Clause) -> frozenset[object]:
        """The same for any order of the terms, and whichever side of its sign each is on."""
        forms: set[object] = {x for x in clause if isinstance(x, Literal)}
        for expression, domain in (x for x in clause if isinstance(x, Linear)):
            sign = -1 if expression.terms and min(expression.terms)[1] < 0 else 1
            spans = parts.within(domain, *self.bounds(expression))
            ends = sorted(sign * (end - expression.constant) for span in spans for end in span)
            forms.add((frozenset(total([expression], [sign]).terms), tuple(ends)))
        return frozenset(forms)

    def failures(self, constraint: Constraint) -> list[Literal]:
        """Literals of which one can be true just when the constraint does not hold."""
        _, _, only_if, statement = constraint
        if (only_if, statement) in self.facts:
            return []
        needs: list[Clause]  # Three kinds have an opposite that is better than their clauses'.
        match statement:
            case parts.Table(items, rows, forbidden):
                cp = self.cp
                add = cp.add_allowed_assignments if forbidden else cp.add_forbidden_assignments
                needs = [[~self._switch(add(self._variables(items), rows))]]
            case parts.Automaton():
                needs = self._never_rejected(statement)
            case parts.Circuit():
                needs = [*degrees(statement), [~x for x in self._subtour(statement)]]
            case _:
                needs = list(clauses(self, statement))
        doubtful = [need for need in needs if (only_if, self._standard(need)) not in self.facts]
        return [self._implying([*only_if, *(~x for x in need)]) for need in doubtful]

    def _implying(self, conditions: Iterable[Condition]) -> Literal:
        literal = self.new_literal()
        for condition in conditions:
            self.require(~literal, condition)
        return literal

    def moments(self, times: Sequence[Sum]) -> Sequence[Sum]:
        """To fail at one moment is enough, so the solver may choose it."""
        ends = [end for time in times for end in self.bounds(time)]
        return [self.new_integer(min(ends), max(ends))] if ends else []

    def _switch(self, constraint: Any) -> Literal:
        literal = self.new_literal()
        constraint.only_enforce_if(self.cp.get_bool_var_from_proto_index(literal.variable))
        return literal

    def _variables(self, items: Iterable[Sum]) -> list[Any]:
        """Some of CP-SAT's constraints do not take sums."""
        return [self.expression(self.variable_for(item)) for item in items]

    def _never_rejected(self, automaton: parts.Automaton) -> list[Clause]:
        """Each letter is known; and, with a dead state for each missing transition, the word does
        not end in a state that rejects.
        """
        word, start, accepting, transitions = automaton
        following = {(state, letter): to for state, letter, to in transitions}
        letters = sorted({letter for _, letter in following})
        states = sorted({start, *accepting, *following.values(), *(q for q, _ in following)})
        states.append(dead := states[-1] + 1)
        complete = [(*pair, following.get(pair, dead)) for pair in product(states, letters)]
        rejecting = sorted(set(states).difference(accepting))
        rejects = self.cp.add_automaton(self._variables(word), start, rejecting, complete)
        known = tuple((letter, letter) for letter in letters)
        return [*([Linear(letter, known)] for letter in word), [~self._switch(rejects)]]

    def _subtour(self, circuit: parts.Circuit) -> list[Condition]:
        """No arc leaves some set of nodes, though it has a stop and so has the rest."""
        loops = defaultdict(list)
        for tail, head, taken in circuit.arcs:
            if tail == head:
                loops[tail].append(~taken)
        inside = {node: self.new_literal() for node in [0, *circuit.nodes()]}
        stops_inside = [self.all_of([inside[n], *loops[n]]) for n in circuit.nodes()]
        stops_outside = [self.all_of([~inside[n], *loops[n]]) for n in circuit.nodes()]
        rest = [~inside[0]] if circuit.multiple else stops_outside
        closed = [total([inside[a], taken, ~inside[b]]) <= 2 for a, b, taken in circuit.arcs]
        return [~total(stops_inside).equals(0), ~total(rest).equals(0), *closed]

    def translated(self, part: Any, values: Mapping[int, Sum]) -> Any:
        """A part of the other model, where `values` has an expression for each of its variables."""
        if isinstance(part, Sum):
            variables, factors = [values[x] for x, _ in part.terms], [k for _, k in part.terms]
            return total(variables, factors) + part.constant
        if isinstance(part, Literal):
            is_true = self.truth(values[part.variable].equals(1))
            return ~is_true if part.negated else is_true
        if isinstance(part, parts.Table):  # Its rows are only numbers, and can be very many.
            return part._replace(items=self.translated(part.items, values))
        if isinstance(part, tuple):
            rebuilt = getattr(part, "_make", tuple)
            return rebuilt(self.translated(member, values) for member in part)
        return part
