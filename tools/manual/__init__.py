"""Builds the manual, as a site, from the pages, the lessons and the docstrings."""
