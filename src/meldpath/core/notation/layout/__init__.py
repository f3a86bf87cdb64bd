"""Finds the rows and cells in a board's text. `board_text` takes these steps, in this order.

Text with brackets:

json_rows          JSON goes to the reader of lists.
code, code_cells   Otherwise the rows are the innermost brackets.

Any other text has a row on each line:

bars               Take the frame and the rules off a drawn table.
lines              Find what parts the cells, and cut the lines there.
headings           Drop what cannot be a row: titles, a size, a header with its index.
doubts             Refuse what may be read in two ways, unless a size line settles it.

The doubts look at a `table`. The larger ones are in `blanks`, `margins` and `punctuation`.
"""
