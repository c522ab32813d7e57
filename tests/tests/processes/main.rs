//! Battleship between real processes on loopback, held against the referee.

mod whole_games;
