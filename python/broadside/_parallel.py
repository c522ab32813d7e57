"""One game, by PettingZoo's Parallel API."""

from collections.abc import Mapping
from string import ascii_uppercase
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import ArrayLike, NDArray
from pettingzoo import ParallelEnv

from ._games import Games, Observation, whole_numbers
from ._native import PLANES

# A later mark covers an earlier one.
OWN_MARKS = {"rival_fired": "o", "own_ship": "#", "own_damage": "X"}
RIVAL_MARKS = {"contact": "?", "fired": "o", "too_late": "-", "hit": "x", "wounded": "X"}


class Volleys(spaces.MultiDiscrete):
    """One mask serves every shot of a sample."""

    def sample(self, mask: Any = None, *args: Any, **kwargs: Any) -> NDArray[Any]:
        return super().sample((mask,) * len(self) if isinstance(mask, np.ndarray) else mask, *args, **kwargs)


class parallel_env(ParallelEnv[str, Observation, ArrayLike], EzPickle):
    """A game whose agents are `player_0` and so on, by seat. The reward is the round's points.

    `rules` is classic, party or storm. `bots` gives seats to easy, medium, hard, or idle, which never fires.
    `reset` takes the option `fleets`: the text of a fleet file for each seat.
    A copy or a pickle has the options, but no game in progress.
    """

    metadata = {"name": "broadside_v0", "render_modes": ["ansi", "human"]}  # noqa: RUF012

    def __init__(
        self,
        players: int = 2,
        rules: str = "classic",
        *,
        bots: Mapping[int, str] | None = None,
        side: int | None = None,
        shots: int | None = None,
        render_mode: str | None = "ansi",
    ) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode is ansi or human, not {render_mode!r}")
        EzPickle.__init__(self, players, rules, bots=bots, side=side, shots=shots, render_mode=render_mode)
        self.render_mode = render_mode
        self._games = Games(1, players, rules, bots or {}, side, shots)
        self._tables = tables = self._games.tables
        self._places = {agent: place for place, agent in enumerate(self._games.agents)}
        self.side = tables.side
        self.possible_agents = list(self._places)
        self.agents = []
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, (len(PLANES), self.side, self.side), np.uint8),
                action_mask=spaces.Box(0, 1, (tables.numbers,), np.int8),
            )
            for agent in self._places
        }
        self.action_spaces = {
            agent: spaces.Discrete(tables.numbers)
            if tables.width == 1
            else Volleys([tables.numbers] * tables.width)
            for agent in self._places
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, dict[str, Any]]]:
        self._games.reset(seed, options)
        self.agents = list(self._places)
        return self._observe(), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[
        dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, dict[str, Any]]
    ]:
        if not self.agents:
            raise RuntimeError("no game is in progress: call reset()")
        if not isinstance(actions, Mapping):
            raise TypeError(f"actions are a dict by agent, as in {{{self.agents[0]!r}: 17}}")
        if not actions.keys() <= self._places.keys():
            raise ValueError(f"actions are for {self.possible_agents}, not {list(actions)}")
        numbers = np.zeros((1, len(self._places), self._tables.width), np.int64)
        for agent in self.agents:
            if agent not in actions:
                raise ValueError(f"{agent} has no action")
            action, row = whole_numbers(actions[agent]), numbers[0, self._places[agent]]
            if action.ndim > 1 or not 1 <= len(action) <= len(row):
                raise ValueError(f"an action has 1 to {len(row)} numbers, not {action.tolist()}")
            row[:] = action[0]  # A repeat is dropped, so it fills a short volley.
            row[: len(action)] = action
        points, ended, _ = self._tables.step(numbers, False)
        observations, acted = self._observe(), self.agents
        rewards = {agent: points.item(self._places[agent]) for agent in acted}
        terminations = {agent: ended.item(self._places[agent]) for agent in acted}
        self.agents = [agent for agent in acted if not terminations[agent]]
        return (
            observations,
            rewards,
            terminations,
            dict.fromkeys(acted, False),
            {agent: {} for agent in acted},
        )

    def render(self) -> str | None:
        """Each agent's own fleet, and beside it what the agent has found."""
        games, lines = self._tables.observe()[0], []
        if not len(games):
            raise RuntimeError("call reset() before render()")
        for agent, planes in zip(self._places, games[0], strict=True):
            lines += [
                agent,
                *map("   ".join, zip(draw(planes, OWN_MARKS), draw(planes, RIVAL_MARKS), strict=True)),
            ]
        if self.render_mode != "human":
            return "\n".join(lines)
        print(*lines, sep="\n")
        return None

    def _observe(self) -> dict[str, Observation]:
        if self.render_mode == "human":
            self.render()
        planes, masks = self._tables.observe()
        return {
            agent: {
                "observation": planes[0, self._places[agent]],
                "action_mask": masks[0, self._places[agent]],
            }
            for agent in self.agents
        }


def draw(planes: NDArray[np.uint8], marks: Mapping[str, str]) -> list[str]:
    cells = np.full(planes.shape[1:], ".")
    for plane, mark in marks.items():
        cells[planes[PLANES.index(plane)] > 0] = mark
    rows = [f"{number:2} {' '.join(row)}" for number, row in enumerate(cells, 1)]
    return ["   " + " ".join(ascii_uppercase[: len(cells)]), *rows]
