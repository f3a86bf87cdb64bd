"""Builds a user's program and runs it within limits."""
