"""Finds the rows and cells in a board's text, for `board_text`. In the order that it tries them:

json_rows                  JSON
code, code_cells           rows in brackets
bars                       a drawn table, which goes on as lines
lines                      a row on each line, and what parts its cells
headings                   titles, a size, a header and an index, which are dropped
doubts, decoration, blanks what may be read in two ways, which is refused
"""
