//! Actions as numbers: the cells row by row, and in a storm the same again for each way to aim a weapon.

use broadside_rules::battleship::{
    Action, AimedWeapon, Arsenal, Cell, GameOptions, Grid, Orientation, Turn, Volley, Weapon,
};

const AIMS: [(Weapon, Orientation); 4] = [
    (Weapon::Strike, Orientation::Horizontal),
    (Weapon::Broadside, Orientation::Horizontal),
    (Weapon::Broadside, Orientation::Vertical),
    (Weapon::Sonar, Orientation::Horizontal),
];

/// The numbers of one kind of game.
#[derive(Clone, Copy)]
pub struct Actions {
    pub grid: Grid,
    pub options: GameOptions,
}

impl Actions {
    pub fn side(self) -> usize {
        self.grid.side() as usize
    }

    pub fn cells(self) -> usize {
        self.side().pow(2)
    }

    pub fn count(self) -> usize {
        self.cells() * if self.options.is_storm() { 1 + AIMS.len() } else { 1 }
    }

    /// The shots of the game's longest volley.
    pub fn width(self) -> usize {
        self.options.turn(self.options.max_rounds(self.grid), Arsenal::default()).shots
    }

    pub fn check(self, numbers: &[i64]) -> Result<(), String> {
        if !(1..=self.width()).contains(&numbers.len()) {
            return Err(format!("an action has 1 to {} numbers, not {}", self.width(), numbers.len()));
        }
        match numbers.iter().find(|number| !(0..self.count() as i64).contains(number)) {
            Some(number) => Err(format!("an action's number is 0 to {}, not {number}", self.count() - 1)),
            None => Ok(()),
        }
    }

    /// Numbers that are [checked](Self::check) always give a move, so that no sample can forfeit a game. A
    /// weapon that is not first or not allowed is a shot at its cell. Repeats and spare shots are dropped.
    pub fn read(self, numbers: &[i64], turn: Turn) -> Action {
        if let Some(aimed) = self.weapon(numbers[0] as usize, turn) {
            return Action::Weapon(aimed);
        }
        let cells = numbers.iter().map(|&number| self.cell(number as usize));
        Action::Volley(
            cells.fold(Volley::EMPTY, |volley, cell| volley.and(cell, turn.shots).unwrap_or(volley)),
        )
    }

    /// Appends 1 for each number that the turn allows, and otherwise 0.
    pub fn write_mask(self, turn: Option<Turn>, mask: &mut Vec<i8>) {
        let Some(turn) = turn else { return mask.resize(mask.len() + self.count(), 0) };
        mask.resize(mask.len() + self.cells(), 1);
        mask.extend((self.cells()..self.count()).map(|number| i8::from(self.weapon(number, turn).is_some())));
    }

    fn cell(self, number: usize) -> Cell {
        let (number, side) = (number as u32, self.grid.side());
        self.grid.cell(number % side, number / side % side).expect("both are less than the side")
    }

    fn weapon(self, number: usize, turn: Turn) -> Option<AimedWeapon> {
        let (weapon, way) = AIMS[number.checked_sub(self.cells())? / self.cells()];
        turn.weapons.has(weapon).then(|| AimedWeapon::new(weapon, self.cell(number), way, self.grid))?
    }
}
