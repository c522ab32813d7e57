"""Battleship for 2 to 10 players, as an environment to train bots in."""

from typing import TYPE_CHECKING

from ._bot import play
from ._games import Observation
from ._native import PLANES
from ._vector import VectorEnv

if TYPE_CHECKING:
    from ._parallel import parallel_env
else:

    def __getattr__(name):
        # A bot starts sooner without PettingZoo.
        if name != "parallel_env":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._parallel import parallel_env

        return parallel_env


__all__ = ["PLANES", "Observation", "VectorEnv", "parallel_env", "play"]
