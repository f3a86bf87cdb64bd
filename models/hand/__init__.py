"""Formulations of a mahjong hand. models/README.md is the index."""
