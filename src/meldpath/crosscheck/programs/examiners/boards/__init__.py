"""Examines programs for the judge problems about boards."""
