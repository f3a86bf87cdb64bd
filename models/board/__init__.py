"""Formulations of a Lianliankan board. models/README.md is the index."""
