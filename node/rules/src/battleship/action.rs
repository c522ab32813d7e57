//! What a player may do in a round, and what they do.

use std::fmt;

use super::{AimedWeapon, Arsenal, Cell, CellError, Grid, Orientation, Volley, Weapon};

/// What one player may do in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// From 1.
    pub round: u32,
    /// The most shots of a volley.
    pub shots: usize,
    /// Every point of the round counts this many times.
    pub worth: u32,
    /// What may be used in place of a volley.
    pub weapons: Arsenal,
}

/// A player's part in a salvo. `Display` gives `B7 C7` or `strike B7`, which is its only spelling in a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// The empty one is a pass.
    Volley(Volley),
    /// Under the storm rules.
    Weapon(AimedWeapon),
}

/// Why a text is no action for a turn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActionError {
    /// It has something that is no cell of the grid.
    #[error(transparent)]
    Cell(#[from] CellError),
    /// This cell comes twice.
    #[error("a volley cannot fire at {0} twice")]
    Repeated(Cell),
    /// It has more than this many shots.
    #[error("this round allows {0} shot{plural}", plural = if *.0 == 1 { "" } else { "s" })]
    TooMany(usize),
    /// The words after this weapon's name do not aim it.
    #[error(
        "a {0} needs its top-left cell{direction}, as in \"{0} B2{example}\"",
        direction = if .0.turns() { ", and h or v" } else { "" },
        example = if .0.turns() { " h" } else { "" }
    )]
    Unaimed(Weapon),
    /// Not all of the weapon's cells lie on the grid.
    #[error("a {weapon} with its top-left cell on {corner} sticks out of the {grid} grid")]
    #[allow(missing_docs, reason = "the message says it")]
    SticksOut { weapon: Weapon, corner: Cell, grid: Grid },
    /// The player does not have this weapon.
    #[error("you have no {0}: it is used, or has sunk with your {ship}, or this game is no storm", ship = .0.ship())]
    NoWeapon(Weapon),
}

impl Action {
    /// Nothing at all.
    pub const PASS: Self = Self::Volley(Volley::EMPTY);

    /// Reads cells with spaces or commas between them, or a weapon and its top-left cell.
    pub fn parse(text: &str, grid: Grid, turn: Turn) -> Result<Self, ActionError> {
        let words = text.split(|character: char| character.is_whitespace() || character == ',');
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let (first, aim) = words.split_first().ok_or_else(|| CellError::Malformed(text.to_owned()))?;
        match Weapon::called(first) {
            Some(weapon) if turn.weapons.has(weapon) => parse_aim(weapon, aim, grid).map(Self::Weapon),
            Some(weapon) => Err(ActionError::NoWeapon(weapon)),
            None => {
                let cells: Result<Vec<_>, _> = words.iter().map(|word| grid.parse_cell(word)).collect();
                Volley::new(cells?, turn.shots).map(Self::Volley)
            }
        }
    }

    /// What a text in a log stands for. One that the rules forbid, or in another spelling, is a pass.
    pub fn from_log(text: &str, grid: Grid, turn: Turn) -> Self {
        Self::parse(text, grid, turn).ok().filter(|action| action.to_string() == text).unwrap_or(Self::PASS)
    }

    /// The shots that it fires. A sonar has none.
    pub fn shots(self) -> Volley {
        match self {
            Self::Volley(volley) => volley,
            Self::Weapon(_) if self.sonar().is_some() => Volley::EMPTY,
            Self::Weapon(aimed) => {
                Volley::new(aimed.cells(), Volley::LONGEST).expect("a strike is the largest")
            }
        }
    }

    /// The weapon that it uses.
    pub fn weapon(self) -> Option<AimedWeapon> {
        if let Self::Weapon(aimed) = self { Some(aimed) } else { None }
    }

    /// The same, if that is the sonar.
    pub fn sonar(self) -> Option<AimedWeapon> {
        self.weapon().filter(|aimed| aimed.weapon() == Weapon::Sonar)
    }
}

fn parse_aim(weapon: Weapon, words: &[&str], grid: Grid) -> Result<AimedWeapon, ActionError> {
    let (corner, orientation) = match *words {
        [corner] if !weapon.turns() => (corner, Some(Orientation::Horizontal)),
        [corner, direction] if weapon.turns() => (corner, Orientation::called(direction)),
        _ => return Err(ActionError::Unaimed(weapon)),
    };
    let (corner, orientation) = (grid.parse_cell(corner)?, orientation.ok_or(ActionError::Unaimed(weapon))?);
    AimedWeapon::new(weapon, corner, orientation, grid).ok_or(ActionError::SticksOut { weapon, corner, grid })
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Volley(volley) => volley.fmt(formatter),
            Self::Weapon(aimed) => aimed.fmt(formatter),
        }
    }
}
