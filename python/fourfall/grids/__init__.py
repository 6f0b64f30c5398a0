"""Reads boards as other programs and people write them, and gives their position text.

`cells` splits text into symbols, `drawings` does so for a grid drawn over several lines, `style`
finds out what the symbols and their order mean, and `positions` settles who began and who is to
move. `Game` uses this for a drawn position, and `notation` for files of boards.
"""
