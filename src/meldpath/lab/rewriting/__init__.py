"""Says a constraint in simpler ones. `clauses.py` has what each kind means, once for all tools."""
