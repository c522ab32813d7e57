"""Games in the environment, held against the referee that shares no code with the rules."""

import json
import random
import subprocess
from collections import defaultdict

import pytest
from games import CHECKOUT, TABLES, marked, name, plane, random_action, random_fleet

from broadside import parallel_env

REFEREE = CHECKOUT / "target" / "debug" / "examples" / "referee"


@pytest.mark.parametrize("side", [5, 7, 10])
@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_every_round_is_as_the_referee_tells_it(rules: str, players: int, side: int) -> None:
    env, rng = parallel_env(players, rules, side=side), random.Random(f"{rules}{players}{side}")
    fleets, names = [random_fleet(side, rng) for _ in range(players)], env.possible_agents
    seen, steps, salvos = env.reset(options={"fleets": fleets})[0], [], []
    while env.agents:
        picks = {agent: random_action(seen[agent], rng) for agent in env.agents}
        salvos.append([" ".join(name(n, side) for n in picks.get(agent, [])) or None for agent in names])
        steps.append(env.step(picks))
        seen = steps[-1][0]
    kind = {"classic": "battleship", "party": "volleys", "storm": "storm"}[rules]
    settings = {kind: {"side": side} | ({"shots": 2, "party": True} if rules == "party" else {})}
    game = json.dumps([settings, names, fleets, salvos])
    stories = json.loads(subprocess.check_output([REFEREE], input=game, text=True))["stories"]

    for agent, story in stories.items():
        known, wounds, rivals = defaultdict(set), defaultdict(set), set(names) - {agent}
        rounds = [event["roundResolved"] for event in story if "roundResolved" in event]
        for told, (seen, rewards, ends, _, _) in zip(rounds, steps, strict=True):
            known["rival_just_fired"] = {
                shot["cell"] for shot in told.get("shots", []) if shot["fleet"] != agent
            }
            known["rival_fired"] |= known["rival_just_fired"]
            for shot in told.get("volley", []):
                known["fired"].add(shot["cell"])
                known[shot["outcome"].removeprefix("OUTCOME_").lower()].add(shot["cell"])
                for victim in shot.get("victims", []):
                    wounds[victim["fleet"], victim["ship"]].add(shot["cell"])
            for sunk in told.get("sinkings", []):
                wounds.pop((sunk["fleet"], sunk["ship"]), None)
            known["wounded"] = set().union(*wounds.values())
            known["own_damage"] |= {damage["cell"] for damage in told.get("damage", [])}
            known["contact"] |= set(told.get("contacts", []))
            known["wreck"] |= {cell for wreck in told.get("wrecks", []) for cell in wreck["cells"]}
            for used in told.get("weapons", []):
                if (used["fleet"], used["weapon"]) == (agent, "WEAPON_SONAR"):
                    known["pinged"] |= set(used["cells"])
            known.pop("miss", None)
            rivals -= set(told.get("sunkFleets", []))

            assert rewards[agent] == told.get("points", 0)
            for called in ("hit", "too_late", "pinged", *known):
                assert marked(seen[agent], called) == known[called], called
            assert plane(seen[agent], "rivals")[0, 0] == len(rivals)
            is_out = rules == "classic" and agent in told.get("sunkFleets", [])
            assert ends[agent] == (is_out or told is rounds[-1])
            if is_out:
                break
