"""A class's league from one command, with Python programs: interrupted, resumed, and run unbroken."""

import json
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from test_examples import BROADSIDE, EXAMPLES, PATIENCE

SWEEPER = """
import json, sys
for line in sys.stdin:
    event = json.loads(line)
    if event.get("joined", {}).get("placeFleet"):
        print("place carrier A8 h, battleship A7 h, cruiser F8 h, submarine F7 h, destroyer G6 h", flush=True)
    if "roundOpened" in event:
        row, column = divmod(event["roundOpened"]["round"] - 1, 8)
        print(f"fire {'ABCDEFGH'[column]}{row + 1}", flush=True)
"""
CRASHER = """
import sys
cells = ["A1", "B2", "C3"]
for line in sys.stdin:
    if "roundOpened" in line:
        print("fire", cells.pop(), flush=True)
"""
# It holds up the league in `broken` halfway, so that the interruption finds games still to play.
DAWDLER = """
import pathlib, time
results, held = pathlib.Path("broken/results.jsonl"), pathlib.Path("held")
if results.exists() and results.read_text().count("\\n") >= 70 and not held.exists():
    held.touch()
    time.sleep(600)
"""


class League(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        starter = (EXAMPLES / "starter_bot.py").read_text()
        programs = {"starter": starter, "placer": SWEEPER, "crasher": CRASHER, "dawdler": DAWDLER + SWEEPER}
        entries = ["easy", "medium", "hard"] * 2 + ["old=hard", "new=easy"]
        for name, source in programs.items():
            (self.folder / f"{name}.py").write_text(source)
            kind = "exec+place" if name == "placer" else "exec"
            entries.append(f"{name}={kind}:{shlex.join([sys.executable, '-S', f'{name}.py'])}")
        flags = ["--league", "--quick", "--games", "2", "--move-ms", "600000", "--json"]
        self.command = [str(Path(BROADSIDE).resolve()), "arena", "--bots", ",".join(entries), *flags]

    def play(self, *flags: str) -> str:
        return subprocess.check_output([*self.command, *flags], cwd=self.folder, text=True, timeout=PATIENCE)

    def test_an_interrupted_league_of_twelve_ends_as_an_unbroken_one(self) -> None:
        command = [*self.command, "--out", "broken"]
        first = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)
        self.addCleanup(first.kill)
        deadline = time.monotonic() + PATIENCE
        while not (self.folder / "held").exists():
            self.assertTrue(first.poll() is None and time.monotonic() < deadline)
            time.sleep(0.01)
        first.send_signal(signal.SIGINT)
        so_far = [json.loads(line) for line in first.communicate(timeout=PATIENCE)[0].splitlines()]
        self.assertEqual((first.returncode, len(so_far)), (1, 12))
        self.assertIn(sum(row["games"] for row in so_far) // 2, range(70, 132))

        resumed = self.play("--out", "broken")
        self.assertEqual(resumed, self.play("--out", "unbroken", "--threads", "3"))
        rows = {row["name"]: row for row in map(json.loads, resumed.splitlines())}
        self.assertEqual({row["games"] for row in rows.values()}, {22})
        self.assertEqual([name for name, row in rows.items() if row["forfeits"]], ["crasher"])
        self.assertRegex(rows["crasher"]["stderr"], r'crasher\.py", line 6')
        self.assertEqual(rows["medium"]["rating"], 1500)
        self.assertGreater(rows["starter"]["rating"], rows["easy"]["rating"])
