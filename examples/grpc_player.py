"""Plays a seat through its node's gRPC service, knowing nothing but the .proto files.

pip install grpcio grpcio-tools
broadside play --grpc-listen 127.0.0.1:7470
python3 examples/grpc_player.py 127.0.0.1:7470
"""

import argparse
import random
import sys
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import grpc

PROTO_FOLDER = Path(__file__).resolve().parent.parent / "proto"


def play(address: str) -> None:
    # grpcio-tools compiles the .proto files that it finds on the module path.
    sys.path.append(str(PROTO_FOLDER))
    compiled: Any = grpc.protos_and_services("broadside/v1/node.proto")
    player: Any = grpc.protos("broadside/v1/player.proto")
    messages, services = compiled
    with grpc.insecure_channel(address) as channel:
        node = services.NodeStub(channel)
        node.Place(player.Fleet())
        for event in node.Events(messages.EventsRequest()):
            if event.HasField("game_over"):
                for standing in event.game_over.standings:
                    print(f"{standing.fleet}: {standing.score} points")
                return
            if not event.HasField("round_opened"):
                continue
            # The stream starts at the game's beginning, so this round may be long over.
            state = node.GetState(messages.GetStateRequest())
            if state.may_act:
                shots = messages.FireRequest(cells=[aim(state)], round=state.round, wait=True)
                for shot in node.Fire(shots).result.volley:
                    print(f"Round {state.round}: {shot.cell} {player.Outcome.Name(shot.outcome)}", flush=True)


def aim(state: Any) -> str:
    """Any cell that this seat has not fired at."""
    cells = [f"{column}{row + 1}" for column in ascii_uppercase[: state.side] for row in range(state.side)]
    tried = {shot.cell for shot in state.shots}
    return random.choice([cell for cell in cells if cell not in tried] or cells)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a seat of Battleship.")
    parser.add_argument("address", help="the node, as its --grpc-listen has it")
    try:
        play(parser.parse_args().address)
    except grpc.RpcError as error:
        sys.exit(f"error: {error.details()}")


if __name__ == "__main__":
    main()
