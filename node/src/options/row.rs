//! One option: what it may be, and its value as the text that a person types.

use std::ops::RangeInclusive;

use broadside_proto::{SettingsError, quoted, v1::GameOptions};
use broadside_rules::battleship::Rules;

use super::OptionError;

/// A row of the table.
#[derive(Debug)]
pub struct GameOption {
    /// As `set` and the flag have it: the field's name, with hyphens.
    pub name: &'static str,
    /// Which games have it.
    pub scope: Scope,
    /// In the terminal's menu.
    pub label: &'static str,
    /// In an error.
    pub what: &'static str,
    /// Without it there is no flag, since the command itself decides.
    pub flag_help: Option<&'static str>,
    /// What it may be.
    pub values: Values,
}

/// The games that have an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Battleship and Curuk.
    BothGames,
    /// Battleship alone.
    Battleship,
    /// Curuk alone.
    Curuk,
    /// A game of Battleship with open seats, while it waits for its players.
    OpenSeats,
}

type Field<T> = fn(&mut GameOptions) -> &mut Option<T>;

/// An option's field, and what it may hold.
#[derive(Debug)]
pub enum Values {
    /// One of these. The first is the default.
    Words(Field<String>, &'static [&'static str]),
    /// A whole number.
    Number(Numbers),
    /// On, or by default off.
    Switch(Field<bool>),
}

/// The numbers that an option may be.
#[derive(Debug)]
pub struct Numbers {
    pub(super) field: Field<u32>,
    /// Its limits.
    pub range: RangeInclusive<u32>,
    pub(super) default: u32,
    /// A number that stands for these words. It may lie outside the range.
    pub(super) special: Option<(u32, &'static str)>,
    /// What a menu offers, where the range is too long.
    pub(super) shortlist: Option<&'static [u32]>,
}

impl GameOption {
    /// Its value, if it is set.
    pub fn get(&self, options: &GameOptions) -> Option<String> {
        let options = &mut options.clone();
        match &self.values {
            Values::Words(field, _) => field(options).take(),
            Values::Number(numbers) => (numbers.field)(options).map(|number| number.to_string()),
            Values::Switch(field) => field(options).map(|on| if on { "on" } else { "off" }.to_owned()),
        }
    }

    /// Reads a value in any letter case. Whether the option allows it is for [`changed`](super::changed).
    pub fn set(&self, options: &mut GameOptions, typed: &str) -> Result<(), OptionError> {
        let word = typed.trim().to_lowercase();
        match (&self.values, word.as_str()) {
            (Values::Words(field, _), _) => *field(options) = Some(word),
            (Values::Number(numbers), "auto" | "off" | "none") => *(numbers.field)(options) = Some(0),
            (Values::Number(numbers), digits) => {
                let no_number = |_| OptionError::NoNumber { name: self.name, typed: quoted(typed) };
                *(numbers.field)(options) = Some(digits.parse().map_err(no_number)?);
            }
            (Values::Switch(field), "on" | "true" | "yes") => *field(options) = Some(true),
            (Values::Switch(field), "off" | "false" | "no") => *field(options) = Some(false),
            (Values::Switch(_), _) => return Err(self.no_choice(typed)),
        }
        Ok(())
    }

    /// Whether the value is one of its words, or within its range.
    pub fn check(&self, value: &str) -> Result<(), OptionError> {
        match (&self.values, value.parse()) {
            (Values::Words(_, words), _)
                if !words.iter().any(|word| word.eq_ignore_ascii_case(value.trim())) =>
            {
                Err(self.no_choice(value))
            }
            (Values::Number(Numbers { range, .. }), Ok(value)) if !range.contains(&value) => {
                Err(SettingsError::OutOfRange { what: self.what, value, allowed: range.clone() }.into())
            }
            _ => Ok(()),
        }
    }

    /// Its value where none is set.
    pub fn default_value(&self) -> String {
        match &self.values {
            Values::Words(_, words) => words[0].to_owned(),
            Values::Number(numbers) => numbers.default.to_string(),
            Values::Switch(_) => "off".to_owned(),
        }
    }

    /// The words that this value stands for, such as "no limit" for 0.
    pub fn meaning(&self, value: &str) -> Option<&'static str> {
        let Values::Number(numbers) = &self.values else { return None };
        numbers.special.filter(|&(number, _)| value.parse() == Ok(number)).map(|(_, words)| words)
    }

    /// The values that a menu offers.
    pub fn choices(&self) -> Vec<String> {
        match &self.values {
            Values::Words(_, words) => words.iter().map(ToString::to_string).collect(),
            Values::Number(Numbers { shortlist: Some(list), .. }) => {
                list.iter().map(u32::to_string).collect()
            }
            Values::Number(Numbers { range, special, .. }) => {
                // Open seats cannot be closed.
                let special = special.filter(|_| self.scope != Scope::OpenSeats).map(|(number, _)| number);
                special.into_iter().chain(range.clone()).map(|number| number.to_string()).collect()
            }
            Values::Switch(_) => vec!["on".to_owned(), "off".to_owned()],
        }
    }

    /// Whether it has any effect on the game that these options make.
    pub fn applies_to(&self, options: &GameOptions) -> bool {
        let is_curuk = options.game() == "curuk";
        match self.scope {
            Scope::BothGames => true,
            Scope::Battleship => !is_curuk && (self.name, options.rules()) != ("shots", Rules::Storm.name()),
            Scope::Curuk => is_curuk,
            Scope::OpenSeats => !is_curuk && options.players() > 0,
        }
    }

    /// Whether it is a time, and no rule of play.
    pub fn is_time(&self) -> bool {
        self.name.ends_with("-seconds")
    }

    fn no_choice(&self, typed: &str) -> OptionError {
        let mut others = self.choices();
        let last = others.pop().unwrap_or_default();
        OptionError::NoChoice {
            what: self.what,
            choices: format!("{} or {last}", others.join(", ")),
            typed: quoted(typed),
        }
    }
}
