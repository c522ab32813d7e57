//! Curuk between real processes on loopback, and against a peer that breaks the rules.

mod at_home;
mod clocks;
mod foul_play;
mod pair;
mod rival;
mod whole_games;
