//! A player's node: it keeps the fleet, judges the shots on it and audits the game.
