"""The two environments, as a user calls them."""

import pickle
import random
from typing import Any

import numpy as np
import pytest
from games import TABLES, frozen, marked, random_action
from pettingzoo.test.parallel_test import parallel_api_test
from pettingzoo.test.seed_test import parallel_seed_test

from broadside import VectorEnv, parallel_env

FLEET = "carrier A1 h\nbattleship A2 h\ncruiser A3 h\nsubmarine A4 h\ndestroyer {} h"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("bots", [{}, {0: "hard"}])
@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_pettingzoo_accepts_it(rules: str, players: int, bots: dict[int, str]) -> None:
    parallel_api_test(parallel_env(players, rules, bots=bots), num_cycles=1100)
    parallel_seed_test(lambda: parallel_env(players, rules, bots=bots))


@pytest.mark.parametrize(
    ("rules", "telling", "called"),
    [("classic", 99, "hit"), ("party", 99, "hit"), ("storm", 99, "hit"), ("storm", 455, "contact")],
)
def test_a_hidden_fleet_shows_only_to_a_shot_or_a_ping(rules: str, telling: int, called: str) -> None:
    envs = [parallel_env(3, rules, side=10) for _ in range(2)]
    first, second = (
        env.reset(options={"fleets": [FLEET.format("A5"), FLEET.format(place), FLEET.format("A5")]})[0]
        for env, place in zip(envs, ["I10", "A10"], strict=True)
    )
    assert frozen(first["player_0"]) == frozen(second["player_0"])
    assert frozen(first["player_1"]) != frozen(second["player_1"])
    # Meanwhile player_2 hits the destroyer in only one of the games, which player_0 must not learn.
    for own, other in [(0, 98), (20, 70), (21, 71), (22, 72), (55, 73)]:
        a, b = (env.step({"player_0": own, "player_1": 60, "player_2": other}) for env in envs)
        assert frozen(a[0]["player_0"]) == frozen(b[0]["player_0"])
        assert [part["player_0"] for part in a[1:]] == [part["player_0"] for part in b[1:]]
        assert frozen(a[0]["player_2"]) != frozen(b[0]["player_2"])
    first, second = (env.step({"player_0": telling, "player_1": 60, "player_2": 60})[0] for env in envs)
    assert marked(first["player_0"], called) ^ marked(second["player_0"], called) == {"J10"}


@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_the_first_of_many_games_is_the_single_one(rules: str, players: int) -> None:
    env = parallel_env(players, rules, bots={1: "medium"}, side=6)
    envs = VectorEnv(3, players, rules, bots={1: "medium"}, side=6)
    (seen, _), (many, _), rng = env.reset(seed=4), envs.reset(seed=4), random.Random(1)
    start = many["observation"].copy()
    assert not np.array_equal(start[0], start[1])
    while env.agents:
        picks = {agent: random_action(seen[agent], rng) for agent in env.agents}
        actions = np.zeros((3, players - 1, max(map(len, picks.values()))), int)
        for place, agent in enumerate(envs.agents):
            if agent in picks:
                assert env.observation_space(agent).contains(seen[agent])
                assert np.array_equal(many["observation"][0, place], seen[agent]["observation"])
                assert np.array_equal(many["action_mask"][0, place], seen[agent]["action_mask"])
                actions[:, place] = np.resize(picks[agent], actions.shape[2])
            else:
                assert not many["action_mask"][0, place].any()
        seen, points, ends, _, _ = env.step(picks)
        many, rewards, ended, _, info = envs.step(np.asfortranarray(actions))
        assert rewards[0].tolist() == [points.get(agent, 0) for agent in envs.agents]
        assert ended[0].tolist() == [ends.get(agent, False) for agent in envs.agents]
        assert info["restarted"][0] == (not env.agents)
    assert not many["observation"][0, :, 0].any()
    assert not np.array_equal(many["observation"][0], start[0])


def test_a_seed_decides_the_later_games_too() -> None:
    env = parallel_env()
    deals = [frozen(env.reset(seed)[0]["player_0"]) for seed in (1, None, 2, 1, None)]
    assert deals[:2] == deals[3:] and len(set(deals)) == 3


def test_a_pickle_for_a_worker_deals_the_same_games() -> None:
    env = parallel_env(3, "storm", bots={1: "hard"}, side=7)
    copy = pickle.loads(pickle.dumps(env))
    assert copy.possible_agents == ["player_0", "player_2"]
    assert frozen(copy.reset(seed=1)[0]["player_2"]) == frozen(env.reset(seed=1)[0]["player_2"])


def test_a_weapon_that_is_masked_is_a_shot_at_its_cell() -> None:
    env = parallel_env(rules="storm", bots={1: "idle"})
    seen = env.reset(seed=1)[0]["player_0"]
    assert seen["action_mask"].reshape(5, 100).sum(axis=1).tolist() == [100, 64, 60, 60, 36]
    for number, fired in [(199, 1), (100, 10), (155, 11)]:
        seen = env.step({"player_0": [number, 90, 91]})[0]["player_0"]
        assert len(marked(seen, "fired")) == fired
    assert not seen["action_mask"][100:200].any()


def test_render_shows_both_waters() -> None:
    env = parallel_env(bots={1: "idle"}, side=5)
    env.reset(options={"fleets": [FLEET.format("A5")] * 2})
    env.step({"player_0": 1})
    assert str(env.render()).splitlines()[:3] == [
        "player_0",
        "   A B C D E      A B C D E",
        " 1 # # # # #    1 . X . . .",
    ]


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"players": 1}, "2 to 10"),
        ({"players": 11}, "2 to 10"),
        ({"rules": "chess"}, "classic, party or storm"),
        ({"side": 4}, "5 to 26"),
        ({"side": -1}, "side cannot be -1"),
        ({"shots": 2**32}, "shots cannot be"),
        ({"rules": "storm", "shots": 2}, "waves"),
        ({"bots": {2: "easy"}}, "seats from 0 to 1"),
        ({"bots": {0: "best"}}, "easy, medium"),
        ({"bots": {0: "easy", 1: "easy"}}, "leave one"),
    ],
)
def test_bad_options_are_named(options: dict[str, Any], error: str) -> None:
    with pytest.raises(ValueError, match=error):
        parallel_env(**options)


def test_a_bad_step_changes_nothing() -> None:
    env, envs = parallel_env(), VectorEnv(2)
    with pytest.raises(RuntimeError, match="reset"):
        env.step({})
    with pytest.raises(RuntimeError, match="reset"):
        envs.step([[0, 0], [0, 0]])
    env.reset()
    envs.reset()
    bad: Any
    for bad in (100, -1, 1.5, "B7", [], [1, 2], None):
        with pytest.raises((ValueError, TypeError), match="action"):
            env.step({"player_0": 5, "player_1": bad})
    for bad in ({"player_0": 5}, {"player_0": 5, "player_1": 5, "player_2": 5}, [5, 5]):
        with pytest.raises((ValueError, TypeError), match="action"):
            env.step(bad)
    for bad in (
        [[5, 5], [5, 100]],
        [5, 5],
        [[5, 5]],
        np.ones((2, 2)),
        np.ones((2, 2, 0), int),
        np.ones((2, 2, 2), int),
    ):
        with pytest.raises((ValueError, TypeError), match="action"):
            envs.step(bad)
    assert marked(env.step({"player_0": 0, "player_1": 0})[0]["player_0"], "fired") == {"A1"}
    assert envs.step([[0, 0], [0, 0]])[0]["observation"][:, :, 0].sum() == 4
