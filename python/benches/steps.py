"""Agent steps a CPU-second in classic duels with observations, beside OpenSpiel's Battleship.

pip install open-spiel && python3 python/benches/steps.py
"""

import random
import statistics
import time
from collections.abc import Iterator

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation

import broadside

SECONDS, RUNS = 1, 5


def open_spiel() -> Iterator[int]:
    """Its placing of ships counts as steps too. Its tensor goes into an array, which beats a list."""
    ships = {"ship_sizes": "[5;4;3;3;2]", "ship_values": "[1;1;1;1;1]"}
    game = pyspiel.load_game(
        "battleship",
        {"board_width": 10, "board_height": 10, "num_shots": 100, "allow_repeated_shots": False, **ships},
    )
    tensor = make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))
    while True:
        state = game.new_initial_state()
        while not state.is_terminal():
            tensor.set_from(state, state.current_player())
            state.apply_action(random.choice(state.legal_actions()))
            yield 1


def parallel_env() -> Iterator[int]:
    env = broadside.parallel_env()
    while True:
        env.reset()
        orders = {agent: random.sample(range(100), 100) for agent in env.agents}
        while env.agents:
            env.step({agent: orders[agent].pop() for agent in env.agents})
            yield 2


def vector_env() -> Iterator[int]:
    envs, rng = broadside.VectorEnv(1024), np.random.default_rng()
    envs.reset()
    while True:
        envs.step(rng.integers(100, size=(1024, 2)))
        yield 2048


def rate(stepper: Iterator[int]) -> float:
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        steps += sum(next(stepper) for _ in range(20))
    return steps / spent


if __name__ == "__main__":
    steppers = {"OpenSpiel": open_spiel(), "parallel_env": parallel_env(), "VectorEnv": vector_env()}
    runs = [[rate(stepper) for stepper in steppers.values()] for _ in range(RUNS)]
    medians = [statistics.median(rates) for rates in zip(*runs, strict=True)]
    for name, median in zip(steppers, medians, strict=True):
        print(f"{name:12} {median:12,.0f} steps a CPU-second {median / medians[0]:7.1f} x")
