"""Seeded hands and boards on which solvers go wrong, and ways to make them smaller."""
