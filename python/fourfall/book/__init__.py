"""Building, merging and checking opening books."""

from fourfall.book.building import build, build_shard, merge
from fourfall.book.checking import verify
from fourfall.book_file import Book

__all__ = ["Book", "build", "build_shard", "merge", "verify"]
