"""Reads boards as other programs and people write them, and gives their position text.

`cells` splits text into symbols, and `drawings` does so for a grid drawn over several lines.
`detection` finds their `style`: what the symbols and their order mean. `positions` settles who
began and who is to move. `Game` uses this for a drawn position, and `notation` for files of boards.
"""

# The orders in which the cells of a board may be written. Columns always run from the left.
CELL_ORDERS = ("rows-from-top", "rows-from-bottom", "columns-from-bottom", "columns-from-top")
