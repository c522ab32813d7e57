"""Follows a game of Battleship over gRPC, knowing nothing but the .proto files.

pip install grpcio grpcio-tools
python3 examples/watcher.py localhost:7465 K7QM2X
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import grpc

PROTO_FOLDER = Path(__file__).resolve().parent.parent / "proto"


def describe(entry: Any) -> Iterator[str]:
    """Tells one entry of the public log. A watcher sees where the shots go, never what they hit."""
    match entry.WhichOneof("kind"):
        case "seated":
            yield f"{entry.fleet} sits down."
        case "started":
            yield "The game starts."
        case "salvo":
            shots = ", ".join(f"{shot.fleet} {shot.cell}" for shot in entry.salvo.shots)
            yield f"Round {entry.salvo.round}: {shots}"
        case "reports":
            yield from (f"{seat.fleet} is sunk." for seat in entry.reports.seats if not seat.afloat)
        case "forfeited":
            yield f"{entry.fleet} forfeits."
        case "opened":
            # A player wrote this text, so it is shown escaped.
            yield f"{entry.fleet} had {entry.opened.ships.splitlines()}"
        case "closed":
            yield "The game is over."


def watch(address: str, game: str) -> None:
    # grpcio-tools compiles the .proto files that it finds on the module path.
    sys.path.append(str(PROTO_FOLDER))
    compiled: Any = grpc.protos_and_services("broadside/v1/coordinator.proto")
    messages, services = compiled
    with grpc.insecure_channel(address) as channel:
        for update in services.CoordinatorStub(channel).Watch(messages.WatchRequest(game=game)):
            if update.HasField("entry"):
                for line in describe(update.entry):
                    print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Follow a game of Battleship.")
    parser.add_argument("address", help="the coordinator, as host:port")
    parser.add_argument("game", help="the game's code")
    arguments = parser.parse_args()
    try:
        watch(arguments.address, arguments.game)
    except grpc.RpcError as error:
        sys.exit(f"error: {error.details()}")


if __name__ == "__main__":
    main()
