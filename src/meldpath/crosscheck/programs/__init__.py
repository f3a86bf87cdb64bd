"""Checks any program on a judge's format: runs it, compares, shrinks and diagnoses."""
