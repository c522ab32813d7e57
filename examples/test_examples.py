"""Runs the examples against the real binary. BROADSIDE names another than the debug build."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent
BROADSIDE = os.environ.get("BROADSIDE", str(EXAMPLES.parent / "target" / "debug" / "broadside"))
STARTER = "exec:" + shlex.join([sys.executable, str(EXAMPLES / "starter_bot.py")])
WATCHER = [sys.executable, str(EXAMPLES / "watcher.py")]
PLAYER = [sys.executable, str(EXAMPLES / "grpc_player.py")]
TWO_NODES = str(Path(BROADSIDE).parent / "examples" / "two_nodes")
PATIENCE = 120


class Examples(unittest.TestCase):
    def start(self, *command: str) -> subprocess.Popen[str]:
        process = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(process.kill)
        return process

    def first_line(self, process: subprocess.Popen[str]) -> str:
        assert process.stdout
        return str(process.stdout.readline())

    def coordinator(self) -> str:
        process = self.start(BROADSIDE, "coordinator", "--listen", "127.0.0.1:0", "--in-memory")
        return self.first_line(process).split()[-1]

    def node(self, address: str, *flags: str) -> subprocess.Popen[str]:
        data = self.enterContext(tempfile.TemporaryDirectory())
        return self.start(BROADSIDE, "node", "--coordinator", address, "--data", data, "--json", *flags)

    def test_the_starter_bot_beats_easy_the_same_way_every_time(self) -> None:
        arena = [BROADSIDE, "arena", "--bots", f"{STARTER},easy", "--games", "30", "--json"]
        arena += ["--move-ms", "600000"]
        first, second = (subprocess.check_output(arena, text=True, timeout=PATIENCE) for _ in range(2))
        starter = json.loads(first.splitlines()[0])
        self.assertEqual(starter["faults"], "")
        self.assertGreater(starter["top_scorer_share"], 0.8)
        self.assertEqual(first, second)

    def test_the_watcher_follows_a_game_of_the_starter_bot(self) -> None:
        address = self.coordinator()
        ana = self.node(address, "--name", "Ana", "--new", "2", "--side", "6", "--bot", STARTER)
        game = json.loads(self.first_line(ana))["joined"]["game"]
        watcher = self.start(*WATCHER, address, game)
        self.assertEqual(self.first_line(watcher), "Ana sits down.\n")

        bo = self.node(address, "--name", "Bo", "--game", game, "--bot", "hard")
        events = [json.loads(line) for line in bo.communicate(timeout=PATIENCE)[0].splitlines()]
        ana.communicate(timeout=PATIENCE)
        told = watcher.communicate(timeout=PATIENCE)[0].splitlines()
        self.assertEqual([process.returncode for process in (ana, bo, watcher)], [0, 0, 0])

        rounds = [event["roundResolved"] for event in events if "roundResolved" in event]
        self.assertGreaterEqual(len(rounds), 5)
        expected = [f"Round {r['round']}: Ana {r['shots'][0]['cell']}, Bo {r['cell']}" for r in rounds]
        self.assertEqual([line for line in told if line.startswith("Round")], expected)
        self.assertEqual(told[-1], "The game is over.")

    def test_the_grpc_player_plays_a_whole_game(self) -> None:
        data = self.enterContext(tempfile.TemporaryDirectory())
        play = [
            BROADSIDE,
            "play",
            "--name",
            "Ana",
            "--side",
            "6",
            "--grpc-listen",
            "127.0.0.1:0",
            "--data",
            data,
        ]
        node = self.enterContext(
            subprocess.Popen(play, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        )
        self.addCleanup(node.kill)
        assert node.stderr
        address = node.stderr.readline().split()[-1]
        told = subprocess.check_output([*PLAYER, address], text=True, timeout=PATIENCE)
        self.assertRegex(told, r"^Round 1: [A-F][1-6] OUTCOME_\w+\nRound 2: ")
        self.assertRegex(told, r"(?m)^Ana: \d+ points$")

    def test_the_rust_example_plays_a_whole_game(self) -> None:
        told = subprocess.check_output([TWO_NODES], text=True, timeout=PATIENCE)
        self.assertRegex(told, r"^Round 1: A1 ")
        self.assertEqual(told.count("points, Honest"), 2)

    def test_the_watcher_names_a_game_that_does_not_exist(self) -> None:
        command = [*WATCHER, self.coordinator(), "K7QM2X"]
        result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"^error: .*K7QM2X")
