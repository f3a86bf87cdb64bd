"""Reads and writes hands and boards, as docs/input.md describes."""
