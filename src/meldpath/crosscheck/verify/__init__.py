"""Checks our own backends against each other."""
