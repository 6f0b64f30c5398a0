"""The parts of `fourfall play`: the games so far, the screen, saving, and the turns."""
