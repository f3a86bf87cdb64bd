"""Checks a Python function against our solvers, or against a reference."""
