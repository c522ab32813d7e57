"""Policies and starters as programs, played by the command that the wheel installed."""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
from games import CHECKOUT, COMMAND, frozen, marked

from broadside import Observation, parallel_env
from broadside._native import Follower

EXAMPLES = CHECKOUT / "examples"
RECORDER = """
import json, random, sys
import broadside
from games import frozen, random_action

rng, notes = random.Random(sys.argv[1]), open(sys.argv[1], "w")

def policy(seen):
    action = random_action(seen, rng)
    print("this is no command")
    print(json.dumps([frozen(seen).hex(), action]), file=notes, flush=True)
    return action

broadside.play(policy)
"""


def arena(*entries: str, flags: str) -> Any:
    command = [
        str(COMMAND),
        "arena",
        "--json",
        "--move-ms",
        "60000",
        "--bots",
        ",".join(entries),
        *flags.split(),
    ]
    rows = [json.loads(line) for line in subprocess.check_output(command, timeout=300).splitlines()]
    assert [row["faults"] for row in rows] == [""] * len(entries)
    return rows[0]


def program(*words: str | Path) -> str:
    return "exec:" + shlex.join(map(str, words))


@pytest.fixture(autouse=True)
def elsewhere(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent))


def events(file: str, kind: str) -> list[Any]:
    return [event[kind] for event in map(json.loads, Path(file).read_text().splitlines()) if kind in event]


def overheard(file: str, *words: str | Path) -> str:
    return program("sh", "-c", f"tee -a {file} | {shlex.join(map(str, words))}")


@pytest.mark.parametrize("rules", ["classic", "party", "storm"])
def test_a_policy_sees_in_the_arena_what_it_sees_in_the_environment(rules: str) -> None:
    Path("bot.py").write_text(RECORDER)
    entries = [overheard(f"{bot}.in", sys.executable, "bot.py", bot) for bot in "abc"]
    arena(*entries, flags=f"--games 1 --side 6 --rules {rules}")
    bots = sorted("abc", key=lambda bot: events(f"{bot}.in", "joined")[0]["seat"])
    fleets = [
        "\n".join(
            f"{ship['ship'][5:].lower()} {ship['cell']} {'v' if ship.get('vertical') else 'h'}"
            for ship in events(f"{bot}.in", "placed")[0]["ships"]
        )
        for bot in bots
    ]
    env = parallel_env(3, rules, side=6)
    seen = env.reset(options={"fleets": fleets})[0]
    notes = {f"player_{seat}": Path(bot).read_text().splitlines() for seat, bot in enumerate(bots)}
    while env.agents:
        actions = {}
        for agent in env.agents:
            given, actions[agent] = json.loads(notes[agent].pop(0))
            assert given == frozen(seen[agent]).hex()
        seen = env.step(actions)[0]
    assert not any(notes.values())


def test_a_policy_learns_of_fog_and_forfeits_and_forgets_them_in_the_next_game() -> None:
    arena(
        overheard("in", sys.executable, EXAMPLES / "starter_bot.py"),
        "easy",
        "easy",
        flags="--games 1 --rules storm",
    )
    start = [{kind: events("in", kind)[0]} for kind in ("joined", "placed", "started")]
    own = start[0]["joined"]["fleet"]
    late = next(fleet for fleet in start[2]["started"]["fleets"] if fleet != own)
    follower = Follower()

    def after(*told: Any) -> Observation:
        assert all(follower.tell(json.dumps(event)) is None for event in told)
        seen = follower.tell('{"roundOpened":{"round":2}}')
        assert seen
        return {"observation": seen[0], "action_mask": seen[1]}

    fresh = after({"room": {"code": "K7QM2X"}}, *start)
    missed = {"round": 1, "volley": [{"cell": "E4", "outcome": "OUTCOME_MISS"}], "inFog": [late]}
    assert (
        marked(after({"roundResolved": missed | {"shots": [{"fleet": own, "cell": "E4"}]}}), "hit") == set()
    )
    hit = {"cell": "E4", "outcome": "OUTCOME_HIT", "victims": [{"fleet": late, "ship": "SHIP_CRUISER"}]}
    assert marked(
        after({"fogLifted": {"fleet": late, "rounds": [{"round": 1, "volley": [hit]}]}}), "wounded"
    ) == {"E4"}
    seen = after({"notice": {"kind": "NOTICE_KIND_FORFEITED", "fleet": late}})
    assert (marked(seen, "hit"), marked(seen, "wounded")) == ({"E4"}, set())
    assert frozen(after(*start)) == frozen(fresh)


@pytest.mark.parametrize("starter", [(sys.executable, "starter_bot.py"), ("node", "starter_bot.mjs")])
def test_a_starter_fires_whole_volleys_and_strikes_in_game_after_game(starter: tuple[str, str]) -> None:
    words = [starter[0], str(EXAMPLES / starter[1])]
    assert arena(program(*words), "easy", flags="--games 10")["top_scorer_share"] > 0.8
    arena(overheard("in", *words), "easy", flags="--games 3 --rules storm --threads 1")
    fired = [shot["cell"] for shot in events("in", "fired")]
    assert any(command.startswith("strike") for command in fired)
    for turn, command in zip(events("in", "roundOpened"), fired, strict=True):
        assert command.startswith("strike") or len(command.split()) == turn["shots"]
    # One process answers the three games as three did.
    answers = subprocess.check_output(words, input=Path("in").read_text(), text=True)
    assert [line.removeprefix("fire ") for line in answers.splitlines()] == fired


def test_a_brief_training_needs_fewer_than_70_shots() -> None:
    subprocess.run([sys.executable, EXAMPLES / "train.py", "--steps", "400"], check=True)
    trained = program(sys.executable, EXAMPLES / "train.py", "--play")
    assert arena(trained, flags="--alone --games 20")["mean_shots"] < 70
    assert arena(trained, "easy", flags="--games 2 --rules storm")["mean_score"] > 0
