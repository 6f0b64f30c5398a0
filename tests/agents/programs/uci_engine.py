"""A UCI engine for 7x6: uci_engine.py FAULT [LOG]. It plays in the leftmost column with room, and
learns other games from a variant file. With a fault, it goes wrong on the empty grid."""

import os
import sys
import time

fault, *log = sys.argv[1:]
variants, moves = ["chess"], []
for line in sys.stdin:
    for path in log:
        with open(path, "a") as file:
            file.write(line)
    command, *words = line.split()
    if command == "uci":
        print("id name Leftmost")
        print("option name VariantPath type string default <empty>" * (fault != "chess"))
        print("option name UCI_Variant type combo default chess var", " var ".join(variants))
        print("uciok")
    elif words[:2] == ["name", "VariantPath"]:
        with open(line.partition(" value ")[2].strip()) as file:
            variants.append(file.readline().strip("[]\n"))
    elif command == "isready":
        print("readyok")
    elif command == "position":
        moves = [word for word in words if word.startswith("P@")]
    elif command == "go" and (moves or fault == "none"):
        free = [f"P@{file}{rank}" for file in "abcdefg" for rank in "123456"]
        print("info depth 1 score cp 0")
        print("bestmove", next(move for move in free if move not in moves), "ponder P@g1")
    elif command == "go" and fault == "late":
        time.sleep(60)
    elif command == "go" and fault == "missing":
        os._exit(0)
    elif command == "go":
        print("bestmove", fault)
    sys.stdout.flush()
