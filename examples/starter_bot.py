"""A Battleship bot to start from: it hunts on a checkerboard and fires round its hits.

broadside arena --bots "exec:python3 examples/starter_bot.py,hard" --games 100
"""

import json
import random
import sys

Cell = tuple[int, int]  # column and row, from 0


def parse(name: str) -> Cell:
    return ord(name[0]) - ord("A"), int(name[1:]) - 1


def choose(untried: list[Cell], wounded: dict[tuple[str, str], list[Cell]]) -> Cell:
    """Your strategy goes here."""
    for hits in wounded.values():
        for column, row in untried:
            if any(abs(column - x) + abs(row - y) == 1 for x, y in hits):
                return column, row
    checkerboard = [cell for cell in untried if sum(cell) % 2 == 0]
    return random.choice(checkerboard or untried or [(0, 0)])


def main() -> None:
    untried: list[Cell] = []
    wounded: dict[tuple[str, str], list[Cell]] = {}  # our hits, by fleet and ship
    for line in sys.stdin:
        event = json.loads(line)
        if "joined" in event:
            joined = event["joined"]
            untried = [(x, y) for x in range(joined["side"]) for y in range(joined["side"])]
            random.seed(joined["game"] + joined["fleet"])  # so that a tournament can be repeated
        elif "roundOpened" in event:
            column, row = choose(untried, wounded)
            print(f"fire {chr(ord('A') + column)}{row + 1}", flush=True)
        elif "roundResolved" in event:
            result = event["roundResolved"]
            # Empty fields are left out: a round that we passed has no cell.
            shot = parse(result["cell"]) if "cell" in result else (-1, -1)
            untried = [cell for cell in untried if cell != shot]
            for victim in result.get("victims", []):
                wounded.setdefault((victim["fleet"], victim["ship"]), []).append(shot)
            for sinking in result.get("sinkings", []):
                wounded.pop((sinking["fleet"], sinking["ship"]), None)


if __name__ == "__main__":
    main()
