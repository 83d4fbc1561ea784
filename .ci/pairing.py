"""Applies random scripts of edits to slices of a real archive, and checks that `diff` gives them back.

Usage: pairing.py PROGRAM ARCHIVE [SCRIPTS]
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

SLICE = 120
MOVE = re.compile(r"\d+(?:[-x]\d+)+")

# The kind of change, and the game's numbers in A and in B.
Change = tuple[str, int | None, int | None]


@dataclass(frozen=True)
class Game:
    tags: tuple[str, ...]
    moves: tuple[str, ...]


def read_archive(program: str, archive: str) -> list[Game]:
    export = subprocess.run([program, "replay", archive, "--format", "pdn"], capture_output=True, check=True)
    games = []
    for text in export.stdout.decode().split("*\n\n")[:-1]:
        tags = re.findall(r"^\[.*\]$", text, re.MULTILINE)
        moves = MOVE.findall(re.sub(r"\{[^}]*\}|\[.*\]", "", text))
        games.append(Game(tuple(tags), tuple(moves)))
    return games


def edited(game: Game, chance: random.Random) -> Game:
    """The game with a move corrected, both names too, or its end cut off."""
    kind, moves = chance.randrange(3), list(game.moves)
    if kind == 0:
        return replace(game, moves=game.moves[: -chance.randint(1, 6)])
    moves[chance.randrange(len(moves))] = "1-32"
    tags = [re.sub(r'^\[(Black|White) "', r"\g<0>Dr ", tag) if kind == 1 else tag for tag in game.tags]
    return Game(tuple(tags), tuple(moves))


def distinct(games: list[Game]) -> list[Game]:
    """Leaves out short games and near copies. Nobody could tell which of those a script had touched."""
    by_opening = {game.moves[:16]: game for game in games if len(game.moves) >= 24}
    return list(by_opening.values())


def apply_script(a: list[Game], spare: list[Game], chance: random.Random) -> tuple[list[Game], set[Change]]:
    rows: list[tuple[str, int | None, Game]] = []
    script: set[Change] = set()
    for number, game in enumerate(a, 1):
        roll = chance.random()
        if roll < 0.08:
            script.add(("removed", number, None))
        else:
            rows.append(("changed", number, edited(game, chance)) if roll < 0.25 else ("equal", number, game))
        if chance.random() < 0.08:
            rows.append(("added", None, spare.pop()))
    # A move is long, so that it cannot be taken for a move of the games that it passes.
    for start, end in [(0, len(rows) // 2), (len(rows) // 2, len(rows))]:
        change, in_a, game = rows.pop(start + chance.randrange(10))
        rows.insert(end - 1 - chance.randrange(10), ("moved" if change == "equal" else change, in_a, game))
    script |= {(change, in_a, in_b) for in_b, (change, in_a, _) in enumerate(rows, 1) if change != "equal"}
    return [game for _, _, game in rows], script


def diff(program: str, a: list[Game], b: list[Game]) -> set[Change]:
    with tempfile.TemporaryDirectory() as folder:
        for name, games in [("a", a), ("b", b)]:
            text = "".join(f"{' '.join(game.tags)}\n1. {' '.join(game.moves)} *\n" for game in games)
            Path(folder, name).write_text(text, encoding="utf-8")
        command = [program, "diff", "--format", "json", f"{folder}/a", f"{folder}/b"]
        run = subprocess.run(command, capture_output=True, check=False)
    if run.returncode != 1:
        sys.exit(f"diff exited with {run.returncode}: {run.stderr.decode()}")
    lines = map(json.loads, run.stdout.splitlines())
    return {(line["change"], line["game_a"], line["game_b"]) for line in lines}


def main() -> None:
    program, archive = sys.argv[1:3]
    games, scripts = read_archive(program, archive), int(sys.argv[3]) if len(sys.argv) > 3 else 150
    wrong = 0
    for seed in range(scripts):
        chance = random.Random(seed)
        start = chance.randrange(len(games) - 4 * SLICE)
        pool = distinct(games[start : start + 4 * SLICE])
        tags = [None, ('[Event "?"]', '[Black "?"]', '[White "?"]'), ()][seed % 3]
        pool = [game if tags is None else replace(game, tags=tags) for game in pool]
        size = min(SLICE, 2 * len(pool) // 3)
        b, script = apply_script(pool[:size], pool[size:], chance)
        found = diff(program, pool[:size], b)
        if found != script:
            wrong += 1
            print(f"seed {seed}: missed {script - found}, and invented {found - script}")
    print(f"{scripts - wrong} of {scripts} scripts came back.")
    sys.exit(wrong > 0)


main()
