"""The parts of `fourfall solve`: its options, its batches, and their values."""
