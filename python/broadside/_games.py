"""What the environments and the bot share."""

import operator
import random
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Tables


class Observation(TypedDict):
    observation: NDArray[np.uint8]  # by plane, row and column
    action_mask: NDArray[np.int8]  # 1 for each number that the rules allow now


class Games:
    """Games of one kind, with their seats and their seeds."""

    def __init__(
        self,
        games: int,
        players: int,
        rules: str,
        bots: Mapping[int, str],
        side: int | None,
        shots: int | None,
    ) -> None:
        if games < 1:
            raise ValueError(f"the number of games must be at least 1, not {games}")
        if not isinstance(bots, Mapping) or any(seat not in range(players) for seat in bots):
            raise ValueError(f"bots maps seats from 0 to {players - 1} to levels, as in {{1: 'hard'}}")
        for name, number in {"side": side, "shots": shots}.items():
            # The rules say what is wrong with any number that can reach them.
            if number is not None and not 0 <= number < 2**32:
                raise ValueError(f"{name} cannot be {number}")
        self.tables = Tables(games, [bots.get(seat) for seat in range(players)], rules, side, shots)
        self.agents = [f"player_{seat}" for seat in range(players) if bots.get(seat) is None]
        self._seeds = random.Random()

    def reset(self, seed: int | None, options: Mapping[str, Any] | None) -> None:
        if seed is not None:
            self._seeds.seed(operator.index(seed))
        fleets: Sequence[str] | None = (options or {}).get("fleets")
        self.tables.reset(self._seeds.getrandbits(64), fleets)


def whole_numbers(actions: ArrayLike) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"actions are whole numbers, not {array.dtype}")
    return np.ascontiguousarray(array, np.int64)
