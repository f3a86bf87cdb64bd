"""Examines programs for the judge problems about hands."""
