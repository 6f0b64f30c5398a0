"""Proofs: winning strategies in files, which anyone can check with the rules alone."""

from fourfall.proofs.checking import verify
from fourfall.proofs.lines import Proof
from fourfall.proofs.writing import write

__all__ = ["Proof", "verify", "write"]
