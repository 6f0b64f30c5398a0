"""Seats: players that run in processes of their own, with a clock.

`kinds` turns a seat's name into a player. `hosted`, `codingame` and `uci` each speak one protocol
over `processes`, and `pool` shares the players among games that run side by side.
"""
