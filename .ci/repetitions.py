"""Counts the games of a JSONL checkers log that go on after a position's third occurrence."""

import collections
import itertools
import json
import sys
from collections.abc import Iterator
from typing import Any


def goes_on(lines: Iterator[dict[str, Any]]) -> bool:
    setup = next(lines)["setup"]
    board = {abs(square): (side, square < 0) for side in ("red", "white") for square in setup[side]}
    seen = collections.Counter([(0, frozenset(board.items()))])
    is_repeated = False
    events = (line for line in lines if "event" in line and "ended" not in line["event"])
    for ply, instant in itertools.groupby(events, key=lambda line: line["time"]):
        if is_repeated:
            return True
        for line in instant:
            ((kind, fields),) = line["event"].items()
            if kind == "moved":
                board[fields["to"]] = board.pop(fields["from"])
            elif kind == "captured":
                del board[fields["square"]]
            elif kind == "promoted":
                board[fields["square"]] = (board[fields["square"]][0], True)
        position = (ply % 2, frozenset(board.items()))
        seen[position] += 1
        is_repeated = seen[position] == 3
    return False


log = (line for line in map(json.loads, sys.stdin) if "game" in line)
print(sum(goes_on(lines) for _, lines in itertools.groupby(log, key=lambda line: line["game"])))
