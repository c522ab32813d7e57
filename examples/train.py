"""Trains a small policy with NumPy alone, or plays the one that it saved.

python3 examples/train.py
broadside arena --bots "stay:python3 examples/train.py --play,easy" --alone --games 100

The policy scores each cell by the 5 x 5 cells round it. It starts with no knowledge, and learns from its
own shots which of them earn points. All that it is told is never to fire at a cell twice.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

import broadside

Floats = NDArray[np.float32]
FIRED, WOUNDED = broadside.PLANES.index("fired"), broadside.PLANES.index("wounded")
GAMES, REACH, RATE = 256, 2, 0.5
INPUTS = 2 * (2 * REACH + 1) ** 2


def features(planes: NDArray[np.uint8]) -> Floats:
    """By game and cell: which cells near it are untried, and which are hits on a ship afloat."""
    games, _, side, _ = planes.shape
    padded = np.zeros((games, 2, side + 2 * REACH, side + 2 * REACH), np.float32)
    padded[:, 0, REACH:-REACH, REACH:-REACH] = 1 - planes[:, FIRED]
    padded[:, 1, REACH:-REACH, REACH:-REACH] = planes[:, WOUNDED]
    windows = sliding_window_view(padded, (side, side), axis=(2, 3))
    return windows.reshape(games, INPUTS, side * side).transpose(0, 2, 1)


def scores(weights: Floats, inputs: Floats, planes: NDArray[np.uint8]) -> Floats:
    """The log odds of a hit."""
    return np.where(planes[:, FIRED].reshape(len(planes), -1), np.float32(-1e9), inputs @ weights)


def train(steps: int, seed: int) -> Floats:
    envs = broadside.VectorEnv(GAMES, bots={1: "idle"})
    rng, weights = np.random.default_rng(seed), np.zeros(INPUTS, np.float32)
    seen, _ = envs.reset(seed=seed)
    shots, finished = np.zeros(GAMES), []
    for step in range(1, steps + 1):
        planes = seen["observation"][:, 0]
        inputs = features(planes)
        odds = scores(weights, inputs, planes)
        cells = (odds + rng.gumbel(0, 0.2, odds.shape)).argmax(axis=1)  # The noise explores.
        seen, rewards, _, _, info = envs.step(cells[:, None])

        # One step of logistic regression, on the cells that it chose.
        chosen = inputs[np.arange(GAMES), cells]
        error = (rewards[:, 0] > 0) - 1 / (1 + np.exp(-chosen @ weights))
        weights += RATE * error @ chosen / GAMES

        shots += 1
        finished += shots[info["restarted"]].tolist()
        shots[info["restarted"]] = 0
        if step % 200 == 0:
            print(f"step {step}: {np.mean(finished):.1f} shots for a fleet", flush=True)
            finished = []
    return weights


def play(weights: Floats) -> None:
    def policy(seen: broadside.Observation) -> NDArray[np.intp]:
        planes = seen["observation"][None]
        shots = planes[0, broadside.PLANES.index("shots"), 0, 0]
        return np.argsort(-scores(weights, features(planes), planes)[0])[:shots]

    broadside.play(policy)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--play", action="store_true", help="be a bot, with the saved policy")
    parser.add_argument("--policy", type=Path, default="policy.npy", help="where it is saved")
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    if not flags.play:
        trained = train(flags.steps, flags.seed)
        with flags.policy.open("wb") as file:
            np.save(file, trained)
    elif flags.policy.exists():
        play(np.load(flags.policy))
    else:
        parser.error(f"there is no {flags.policy}: train first, without --play")
