//! `broadside_bots`.

use std::{
    error::Error,
    fmt::{Debug, Display},
    str::FromStr,
};

use broadside_bots::*;
use broadside_rules::{
    battleship::{Cell, Fleet, Grid, Sighting},
    curuk::{Move, Position, Rules},
};
use rand::Rng;

traits! { battleship::Chart => Send + Sync + Clone + Debug }
const _: fn(battleship::Seat) -> battleship::Chart = battleship::Chart::new;
const _: fn(&mut battleship::Chart, &Sighting) = battleship::Chart::observe;
const _: fn(&mut battleship::Chart, usize) = battleship::Chart::forget_fleet;
const _: fn(&battleship::Chart) -> Vec<f32> = battleship::Chart::heat_map;

fields! { battleship::Seat => grid: Grid, players: usize, index: usize }
traits! { battleship::Seat => Send + Sync + Copy + Debug + Eq }

fn battleship_deploy(level: Level, grid: Grid, rng: &mut impl Rng) -> Fleet {
    battleship::deploy(level, grid, rng)
}

traits! { battleship::Bot => Send + Sync + Clone + Debug }
const _: fn(Level, battleship::Seat, u64) -> battleship::Bot = battleship::Bot::new;
const _: fn(&mut battleship::Bot, &Sighting) = battleship::Bot::observe;
const _: fn(&mut battleship::Bot, usize) = battleship::Bot::observe_forfeit;
const _: fn(&mut battleship::Bot) -> Cell = battleship::Bot::aim;

fn curuk_choose(level: Level, rules: Rules, position: Position, rng: &mut impl Rng) -> Option<Move> {
    curuk::choose(level, rules, position, rng)
}

variants! { Level => Easy, Medium, Hard }
traits! { Level => Send + Sync + Copy + Debug + Ord + std::hash::Hash + FromStr + Display }
const _: [Level; 3] = Level::ALL;
const _: fn(Level) -> &'static str = Level::name;

traits! { LevelError => Send + Sync + Copy + Eq + Error }
