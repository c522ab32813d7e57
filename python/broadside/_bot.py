"""A policy as a program for the arena, a node or a room."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout

from numpy.typing import ArrayLike

from ._games import Observation, whole_numbers
from ._native import Follower


def play(policy: Callable[[Observation], ArrayLike]) -> None:
    """Plays every game that comes on stdin, with the observations and actions of `parallel_env`.

    What the policy prints goes to stderr, where a replay shows it.
    """
    follower, commands = Follower(), sys.stdout
    with redirect_stdout(sys.stderr):
        # As bytes, since names are UTF-8 whatever the system's encoding is.
        for line in sys.stdin.buffer:
            if seen := follower.tell(line.decode()):
                action = policy({"observation": seen[0], "action_mask": seen[1]})
                commands.write(follower.command(whole_numbers(action).ravel().tolist()) + "\n")
                commands.flush()
