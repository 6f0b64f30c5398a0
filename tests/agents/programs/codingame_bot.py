"""A CodinGame bot: codingame_bot.py ROWS FAULT [LOG]. It steals if it may, or else plays its last
action. With a fault, it goes wrong when it is the first player."""

import os
import sys
import time

rows, fault, *log = sys.argv[1:]


def read():
    line = input()
    for path in log:
        with open(path, "a") as file:
            print(line, file=file)
    return line


me, _ = read().split()
while True:
    read()
    for _ in range(int(rows)):
        read()
    actions = [read() for _ in range(int(read()))]
    read()
    if fault == "none" or me == "1":
        print("STEAL" if "-2" in actions else actions[-1], "a message", flush=True)
    elif fault == "late":
        time.sleep(60)
    elif fault == "missing":
        os._exit(0)
    elif fault == "flood":
        while True:
            sys.stdout.write("x" * 1000)
    else:
        print(fault, flush=True)
