"""The training of Quatro's network. It is a package so that its `train` has a name of its own."""
