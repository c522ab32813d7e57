"""What the tests share: fleets and actions as the manual spells them."""

import random
import sys
from pathlib import Path

import numpy as np

from broadside import PLANES, Observation

CHECKOUT = Path(__file__).resolve().parents[2]
COMMAND = Path(sys.executable).with_name("broadside")
SHIPS = {"carrier": 5, "battleship": 4, "cruiser": 3, "submarine": 3, "destroyer": 2}
AIMS = ["{}", "strike {}", "broadside {} h", "broadside {} v", "sonar {}"]
TABLES = [(rules, players) for rules in ("classic", "party", "storm") for players in (2, 3, 10)]


def name(number: int, side: int) -> str:
    aim, cell = divmod(number, side * side)
    return AIMS[aim].format(f"{chr(65 + cell % side)}{cell // side + 1}")


def random_fleet(side: int, rng: random.Random) -> str:
    lines = []
    for ship, length in SHIPS.items():
        along, across, way = rng.randrange(side - length + 1), rng.randrange(side), rng.choice("hv")
        lines.append(
            f"{ship} {name(across * side + along if way == 'h' else along * side + across, side)} {way}"
        )
    return "\n".join(lines)


def plane(seen: Observation, called: str) -> np.ndarray:
    found: np.ndarray = seen["observation"][PLANES.index(called)]
    return found


def marked(seen: Observation, called: str) -> set[str]:
    return {name(int(cell), len(plane(seen, called))) for cell in np.flatnonzero(plane(seen, called))}


def random_action(seen: Observation, rng: random.Random) -> list[int]:
    cells, shots = plane(seen, "shots").size, int(plane(seen, "shots")[0, 0])
    weapons = np.flatnonzero(seen["action_mask"][cells:]).tolist()
    return (
        [cells + rng.choice(weapons)] if weapons and rng.random() < 0.3 else rng.sample(range(cells), shots)
    )


def frozen(seen: Observation) -> bytes:
    return seen["observation"].tobytes() + seen["action_mask"].tobytes()
