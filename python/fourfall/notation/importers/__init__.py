"""The readers of other people's files, one to a module.

A reader of text defines an `IMPORTER` and is listed in `choosing`. Tables and JSON objects go on as
rows to `tables`, which gives them to the reader of games, of boards or of move logs.
"""
