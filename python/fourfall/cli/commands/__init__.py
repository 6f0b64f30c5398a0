"""One module for each command, named as the command is. `cli/app.py` lists them."""
