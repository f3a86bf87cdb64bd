"""Riichi scoring: what a hand is worth, and how far it is from each yaku."""
