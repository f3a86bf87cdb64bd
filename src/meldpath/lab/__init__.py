"""Tools for any CP-SAT model: solve, explain, typeset, trace, compare and export."""
