//! The value of `--bots`.

use std::str::FromStr;

use anyhow::{anyhow, ensure};
use broadside_node::autopilot::Pilot;
use broadside_proto::{FleetName, quoted};

/// A bot in a tournament.
#[derive(Clone, Debug)]
pub struct BotEntry {
    /// Printable, and unique in its tournament.
    pub(crate) name: String,
    pub(crate) pilot: Pilot,
}

impl BotEntry {
    /// An entry without a name is called as its bot is, with a number if that name is taken.
    pub fn from_lists(lists: &[EntryList]) -> anyhow::Result<Vec<Self>> {
        let typed = || lists.iter().flat_map(|list| &list.0);
        let given: Vec<_> = typed().filter_map(|(name, _)| name.as_ref()).collect();
        for (index, name) in given.iter().enumerate() {
            ensure!(!given[..index].contains(name), "two entries are called {}", quoted(name.as_str()));
        }
        let mut entries: Vec<Self> = Vec::new();
        for (name, pilot) in typed() {
            let is_free = |name: &String| {
                given.iter().all(|given| given.as_str() != name)
                    && entries.iter().all(|entry| entry.name != *name)
            };
            let usual =
                [pilot.to_string()].into_iter().chain((2..).map(|number| format!("{pilot} {number}")));
            let name = name.iter().map(FleetName::to_string).chain(usual.filter(is_free)).next();
            entries.push(Self { name: name.expect("some number is free"), pilot: pilot.clone() });
        }
        Ok(entries)
    }

    pub(crate) fn is_program(&self) -> bool {
        matches!(self.pilot, Pilot::Program(_))
    }

    pub(crate) fn stays(&self) -> bool {
        matches!(&self.pilot, Pilot::Program(command) if command.stays())
    }
}

/// `[NAME=]BOT`, with commas between. A comma inside quotes belongs to its command.
#[derive(Clone, Debug)]
pub struct EntryList(Vec<(Option<FleetName>, Pilot)>);

impl FromStr for EntryList {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (mut in_command, mut open_quote) = (false, None);
        let entries = text.split(|character| {
            match (open_quote, character) {
                (None, ':') => in_command = true,
                (None, ',') => in_command = false,
                (None, '"' | '\'') if in_command => open_quote = Some(character),
                (Some(quote), _) if quote == character => open_quote = None,
                _ => {}
            }
            character == ',' && open_quote.is_none()
        });
        let entries = entries.map(|entry| read(entry).map_err(|error| anyhow!("{}: {error}", quoted(entry))));
        entries.collect::<Result<_, _>>().map(Self)
    }
}

/// An `=` after the colon of `exec:` belongs to the command.
fn read(entry: &str) -> anyhow::Result<(Option<FleetName>, Pilot)> {
    Ok(match entry.split_once('=').filter(|(name, _)| !name.contains(':')) {
        Some((name, bot)) => (Some(name.parse()?), bot.parse()?),
        None => (None, entry.parse()?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries(text: &str) -> anyhow::Result<Vec<String>> {
        let entries = BotEntry::from_lists(&[text.parse()?])?;
        Ok(entries.iter().map(|entry| format!("{} is {}", entry.name, entry.pilot)).collect())
    }

    #[test]
    fn a_comma_in_a_commands_quotes_separates_nothing() {
        let read = entries(r#"O'Neil=hard, b=exec:bot --weights '1,"2',easy"#).unwrap();
        assert_eq!(read, ["O'Neil is hard", r#"b is exec:bot --weights '1,"2'"#, "easy is easy"]);
    }

    #[test]
    fn an_equals_sign_after_exec_belongs_to_the_command() {
        let read = entries("exec:bot --n=1, ana = exec+place:bot --n=2").unwrap();
        assert_eq!(read, ["exec:bot --n=1 is exec:bot --n=1", "ana is exec+place:bot --n=2"]);
    }

    #[test]
    fn no_two_entries_have_one_name() {
        assert_eq!(
            entries("easy,easy,easy 2=hard").unwrap(),
            ["easy is easy", "easy 3 is easy", "easy 2 is hard"]
        );
        assert_eq!(entries("ana=easy,ANA=hard").unwrap_err().to_string(), "two entries are called \"ANA\"");
    }
}
