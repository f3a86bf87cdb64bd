"""Finds the rows and cells in a board's text, by one rule: what the text holds may cause a
refusal, but never a different reading.

Three grammars turn text into cells. They, and `trimming`, look at form alone:

written     Exactly what `str(board)` writes, which nothing else is allowed to doubt.
brackets    JSON, or source code, in which the rows are the innermost brackets.
lines       A row on each line. `trimming` then drops what is no part of the grid.

`doubts` alone looks at which tiles the lines hold, and all that it can do is refuse them. Its
larger ones are in `margins` and `blanks`.
"""
