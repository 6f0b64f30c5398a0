"""Builds Fourfall for other platforms from x86-64 Linux, and tests it where an emulator can."""
