"""A Battleship bot to start from: it hunts on a checkerboard, fires round its hits, and strikes in a storm.

broadside arena --bots "exec:python3 examples/starter_bot.py,hard" --rules storm --games 100
"""

import json
import random
import sys
from typing import Any

Cell = tuple[int, int]  # column and row, from 0


def parse(text: str) -> Cell:
    return ord(text[0]) - ord("A"), int(text[1:]) - 1


def name(cell: Cell) -> str:
    return f"{chr(ord('A') + cell[0])}{cell[1] + 1}"


def choose(turn: dict[str, Any], side: int, tried: set[Cell], hits: list[Cell]) -> str:
    """Your strategy goes here. `hits` are those on ships that are still afloat."""

    def promise(cell: Cell) -> float:
        x, y = cell
        if cell in tried:
            return 0
        beside_a_hit = any(abs(x - column) + abs(y - row) == 1 for column, row in hits)
        return 10 if beside_a_hit else 1 + (x + y) % 2

    def square(corner: Cell) -> float:
        return sum(promise((corner[0] + x, corner[1] + y)) for x in range(3) for y in range(3))

    cells = [(x, y) for x in range(side) for y in range(side)]
    random.shuffle(cells)
    # Points count three times in the last wave.
    if "WEAPON_STRIKE" in turn.get("weapons", []) and turn["worth"] == 3:
        return "strike " + name(max((cell for cell in cells if max(cell) + 3 <= side), key=square))
    cells.sort(key=promise, reverse=True)
    return "fire " + " ".join(map(name, cells[: turn.get("shots", 1)]))


def main() -> None:
    side = 0
    tried: set[Cell] = set()
    wounded: dict[tuple[str, str], list[Cell]] = {}  # our hits, by fleet and ship
    for line in sys.stdin:
        event = json.loads(line)
        if joined := event.get("joined"):  # Each game begins so.
            side, tried, wounded = joined["side"], set(), {}
            random.seed(joined["game"] + joined["fleet"])  # so that a tournament can be repeated
        elif turn := event.get("roundOpened"):
            hits = [cell for cells in wounded.values() for cell in cells]
            print(choose(turn, side, tried, hits), flush=True)
        elif result := event.get("roundResolved"):
            for shot in result.get("volley", []):  # Empty fields are left out.
                tried.add(parse(shot["cell"]))
                for victim in shot.get("victims", []):
                    wounded.setdefault((victim["fleet"], victim["ship"]), []).append(parse(shot["cell"]))
            for sinking in result.get("sinkings", []):
                wounded.pop((sinking["fleet"], sinking["ship"]), None)


if __name__ == "__main__":
    main()
