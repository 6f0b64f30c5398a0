"""Solving one position on a Dask cluster, by splitting it into subproblems."""
