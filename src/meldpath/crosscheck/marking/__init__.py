"""Holds what a function returned against the right answer. marker.py is the way in."""
