"""The analysis board of `fourfall serve`: a local server, and the page in static/.

The page keeps the tree of moves, and knows no rules. The server keeps nothing about a page but its
searches: each request names a variant, a start and the moves from it.
"""
