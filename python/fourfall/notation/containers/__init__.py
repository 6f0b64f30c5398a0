"""The ways in which text and tables are stored. Libraries do the work; these add the limits."""
