"""The parts of `fourfall play`: seats, the games so far, the screen, advice, saving and turns."""
