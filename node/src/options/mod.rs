//! What a game's creator may choose. The flags, `set`, a room's checks, the terminal's menu and the
//! page's form all come from one table, [`OPTIONS`].

#[cfg(test)]
mod page;
mod row;
mod settings;
mod table;

use broadside_proto::{SettingsError, v1::GameOptions};

pub use self::{
    row::{GameOption, Numbers, Scope, Values},
    settings::{battleship_settings, curuk_settings, estimate, of_settings, rules_and_grid, settings},
    table::{DEFAULT_CLOCK_SECONDS, DEFAULT_GRACE_SECONDS, OPTIONS},
};

/// Why no game has these options.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum OptionError {
    #[error("{what} is {choices}, not {typed}")]
    NoChoice { what: &'static str, choices: String, typed: String },
    #[error("{name} takes a number, not {typed}")]
    NoNumber { name: &'static str, typed: String },
    #[error(transparent)]
    Settings(#[from] SettingsError),
}

/// Every option, checked: as in `change`, or else as in `before`, or else its default.
pub fn changed(before: &GameOptions, change: &GameOptions) -> Result<GameOptions, OptionError> {
    let mut options = GameOptions::default();
    for option in OPTIONS {
        let value =
            option.get(change).or_else(|| option.get(before)).unwrap_or_else(|| option.default_value());
        if option.meaning(&value).is_none() {
            option.check(&value)?;
        }
        option.set(&mut options, &value)?;
    }
    Ok(options)
}

/// The same options, checked, with the default for each that is not set.
pub fn completed(options: &GameOptions) -> Result<GameOptions, OptionError> {
    changed(&GameOptions::default(), options)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_has_its_row() {
        let rooms = include_str!("../../../proto/broadside/v1/rooms.proto");
        let message = rooms.split_once("message GameOptions {").unwrap().1.split_once("\n}").unwrap().0;
        assert_eq!(message.matches("  optional ").count(), OPTIONS.len());
        for option in OPTIONS {
            assert!(message.contains(&format!(" {} =", option.name.replace('-', "_"))), "{}", option.name);
        }
    }

    #[test]
    fn every_choice_reaches_the_settings_and_is_read_back() {
        for option in OPTIONS.iter().filter(|option| option.scope != Scope::OpenSeats) {
            let mut seen = Vec::new();
            for value in option.choices().iter().filter(|value| option.meaning(value).is_none()) {
                let game = (option.scope == Scope::Curuk).then(|| "curuk".to_owned());
                let mut options = GameOptions { game, ..Default::default() };
                option.set(&mut options, value).unwrap();
                let made = settings(&options, 2).unwrap();
                assert!(!seen.contains(&made), "{} {value} changes nothing", option.name);
                assert_eq!(settings(&of_settings(made), 2), Ok(made));
                seen.push(made);
            }
        }
    }

    #[test]
    fn an_error_names_the_option_and_what_it_may_be() {
        let error = |options, players| settings(&options, players).unwrap_err().to_string();
        let usual = GameOptions::default;
        assert_eq!(error(usual(), 11), "the number of players must be 2 to 10, not 11");
        assert_eq!(
            error(GameOptions { side: Some(4), ..usual() }, 2),
            "the side of the grid must be 5 to 26, not 4"
        );
        assert_eq!(
            error(GameOptions { game: Some("Curuk".into()), ..usual() }, 3),
            "Curuk is for 2 players, not 3"
        );
        assert_eq!(
            error(GameOptions { game: Some("Go".into()), ..usual() }, 2),
            "the game is battleship or curuk, not \"Go\""
        );
    }
}
