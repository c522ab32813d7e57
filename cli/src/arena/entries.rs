//! The value of `--bots`.

use std::str::FromStr;

use anyhow::anyhow;
use broadside_node::autopilot::Pilot;
use broadside_proto::quoted;

/// Bots with commas between them. A comma inside quotes belongs to its command.
#[derive(Clone, Debug)]
pub(super) struct Entries(pub(super) Vec<Pilot>);

impl FromStr for Entries {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let mut open_quote = None;
        let entries = text.split(|character| {
            match (open_quote, character) {
                (None, '"' | '\'') => open_quote = Some(character),
                (Some(quote), _) if quote == character => open_quote = None,
                _ => {}
            }
            character == ',' && open_quote.is_none()
        });
        let pilots =
            entries.map(|entry| entry.parse().map_err(|error| anyhow!("{}: {error}", quoted(entry))));
        pilots.collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_in_quotes_separates_nothing() {
        let Entries(pilots) = r#"hard, exec:bot --weights '1,"2',easy"#.parse().unwrap();
        let names: Vec<_> = pilots.iter().map(Pilot::to_string).collect();
        assert_eq!(names, ["hard", r#"exec:bot --weights '1,"2'"#, "easy"]);
    }
}
