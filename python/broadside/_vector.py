"""Many games in one call."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._games import Games, Observation, whole_numbers


class VectorEnv:
    """Steps many games at once, without the GIL. Arrays are by game and agent, and are yours to keep.

    The options are those of `parallel_env`. A game starts again in the step that leaves no agent playing,
    so that step's observation is the new game's first.
    """

    def __init__(
        self,
        num_envs: int,
        players: int = 2,
        rules: str = "classic",
        *,
        bots: Mapping[int, str] | None = None,
        side: int | None = None,
        shots: int | None = None,
    ) -> None:
        self._games = Games(num_envs, players, rules, bots or {}, side, shots)
        self.num_envs = num_envs
        self.agents = self._games.agents
        self.side = self._games.tables.side

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self._games.reset(seed, options)
        return self._observe(), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[
        Observation, NDArray[np.float32], NDArray[np.bool], NDArray[np.bool], dict[str, NDArray[np.bool]]
    ]:
        """Takes games x agents, or games x agents x shots. An agent that is out has an empty mask.

        Gives observations, rewards, terminations, truncations, and which games have `restarted`.
        """
        numbers = whole_numbers(actions)
        if numbers.ndim not in (2, 3):
            raise ValueError(
                f"give actions for {self.num_envs} games x {len(self.agents)} agents, not {numbers.shape}"
            )
        rewards, ended, restarted = self._games.tables.step(np.atleast_3d(numbers), True)
        return self._observe(), rewards, ended, np.zeros_like(ended), {"restarted": restarted}

    def _observe(self) -> Observation:
        planes, masks = self._games.tables.observe()
        return {"observation": planes, "action_mask": masks}
